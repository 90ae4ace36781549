from io import BytesIO
from pathlib import Path
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from django.conf import settings as settings_of_django
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from flows_editor.bots import import_and_deploy
from flows_editor.models import FlowVersion
from flows_editor.reading import draft_files
from runtime.bot import knowledge_files
from runtime.conversations.turns import toolbox
from runtime.indexing import jobs
from runtime.indexing.tasks import index_knowledge
from runtime.knowledge import indexer
from runtime.knowledge.index import Index, Word
from runtime.knowledge.reading import Unreadable
from tests.support.documents import SCAN, docx, pdf

BOT = "/bots/bot"
URL = f"/api/editor{BOT}/knowledge"


@pytest.fixture
def upload(admin_client, deployed):
    def call(name, content=b"Tea is served at five.", status=200, **headers):
        sent = {"name": name, "file": SimpleUploadedFile("upload", content)}
        response = admin_client.post(URL, sent, headers=headers)
        assert response.status_code == status, response.content
        return response.json()

    yield call
    toolbox().library.storage.remove("bot")


@pytest.fixture
def read(monkeypatch):
    """Works off the jobs, and returns how many files that has read."""
    names, passages_of = [], indexer.passages_of
    monkeypatch.setattr(indexer, "passages_of", lambda name, content: names.append(name) or passages_of(name, content))

    def work():
        names.clear()
        while pending := jobs.pending_indexes():
            assert index_knowledge.apply(pending[0]).get()
        return len(names)

    return work


@pytest.fixture
def states(api):
    return lambda: {file["name"]: file["error"] or file["state"] for file in api("get", f"{BOT}/knowledge")["files"]}


@pytest.fixture
def found(api):
    return lambda text: [passage["text"] for passage in api("post", f"{BOT}/knowledge/search", text=text)["found"]]


def test_a_file_is_read_once_whatever_its_name(api, upload, read, states, found):
    upload("Menü/tea.docx", content := docx("# Tea", "Served at five."))
    assert states() == {"Menü/tea.docx": "waiting"}
    assert "tea.docx: it is still being read" in api("post", f"{BOT}/deployments", 422, note="")["detail"]
    assert (read(), states(), found("tea")) == (1, {"Menü/tea.docx": "ready"}, ["Served at five."])

    assert upload("MENU\u0308/Tea.docx", content) == {"name": "Menü/tea.docx"}
    assert api("post", f"{BOT}/knowledge/move", old="Menü", new="a/b/") == {"name": "a/b"}
    assert (read(), states()) == (0, {"a/b/tea.docx": "ready"})
    assert api("get", f"{BOT}/knowledge/passages", name="a/b/tea.docx")[0]["heading"] == "Tea"


def test_an_import_that_has_indexed_its_files_leaves_no_job(upload, states):
    digest = knowledge_files.digest_of(content := b"Tea is served at five.")
    import_and_deploy("bot", draft_files("bot") | {"knowledge/tea.txt": digest}, "ada", contents={digest: content})
    assert (jobs.pending_indexes(), states()) == ([], {"tea.txt": "ready"})


def test_an_unreadable_file_keeps_the_draft_from_being_deployed_until_it_goes(api, upload, read, states):
    upload("scan.pdf", pdf(SCAN))
    read()
    assert "OCR" in states()["scan.pdf"]
    assert api("post", f"{BOT}/deployments", 422, note="")["problems"][0]["file"] == "knowledge/scan.pdf"
    api("delete", f"{BOT}/knowledge?name=scan.pdf", 204)
    assert api("post", f"{BOT}/deployments", note="")["number"] == 2


def test_deployed_and_restored_versions_need_no_second_reading(api, upload, read, found):
    for text in (b"Tea at four.", b"Tea at five."):
        upload("tea.txt", text)
        read()
        api("post", f"{BOT}/deployments", note="")
    upload("tea.txt", b"Tea at six.")
    read()
    assert [change["path"] for change in api("get", f"{BOT}/undeployed")["changes"]] == ["knowledge/tea.txt"]
    api("post", f"{BOT}/deployments/2/restore", 204)
    assert (read(), found("tea")) == (0, ["Tea at four."])
    api("post", f"{BOT}/history/restore", 204, path="knowledge/tea.txt", number=3)
    read()
    assert found("tea") == ["Tea at six."]


def test_a_version_that_was_never_deployed_leaves_the_index(api, upload, read):
    def indexed():
        read()
        with toolbox().library.storage.opened("bot", "en") as index:
            return [index.count(Word(word), range(1000)) for word in ("red", "blue")]

    upload("a.txt", b"Red")
    assert indexed() == [1, 0]
    upload("a.txt", b"Blue")
    assert indexed() == [0, 1]
    upload("a.txt", b"Red")
    upload("a.txt", b"Blue")
    assert indexed() == [0, 1]
    api("delete", f"{BOT}/knowledge?name=a.txt", 204)
    assert indexed() == [0, 0]


def test_a_full_disk_is_not_blamed_on_the_file_and_an_upload_tries_again(upload, read, states, monkeypatch):
    upload("a.txt")
    with monkeypatch.context() as patch:
        patch.setattr(Index, "add", Mock(side_effect=OSError))
        assert all(index_knowledge.apply(("bot", "en")).failed() for _ in range(indexer.MAX_ATTEMPTS))
        patch.setattr(Index, "add", Mock(side_effect=Unreadable("No luck")))
        assert (read(), states()) == (1, {"a.txt": "No luck"})
    upload("a.txt")
    assert (read(), states()) == (1, {"a.txt": "ready"})


def test_another_language_or_a_lost_index_is_indexed_anew(api, upload, read, found):
    upload("a.txt", "Die Häuser stehen leer.".encode())
    read()
    settings = api("get", f"{BOT}/draft")["settings"]
    edit = {"base": settings["version"], "content": settings["content"] | {"language": "de"}}
    assert "knowledge/a.txt" not in api("patch", f"{BOT}/draft", settings=edit)["latest"]
    assert (read(), found("Haus")) == (1, ["Die Häuser stehen leer."])
    jobs.find_gaps()
    assert read() == 0
    for mishap in (Path.unlink, lambda file: file.write_text("damaged" * 1000)):
        for file in settings_of_django.HOME_DIR.glob("knowledge/*/de.sqlite3"):
            mishap(file)
        if connection.vendor == "postgresql":
            toolbox().library.storage.remove("bot")
        jobs.find_gaps()
        assert (read(), found("Haus")) == (1, ["Die Häuser stehen leer."])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("old.doc", ".docx"),
        ("../up.txt", "begin with a dot"),
        ("/top.txt", "cannot be empty"),
        ("a\\b.txt", "backslash"),
        ("ü" * 200 + ".txt", "too long"),
        ("tea.txt/inside.txt", "a file and a folder"),
    ],
)
def test_a_name_that_cannot_be_is_refused(upload, states, name, cause):
    upload("tea.txt")
    assert cause in upload(name, status=422)["detail"]
    assert list(states()) == ["tea.txt"]


def test_a_move_replaces_nothing(api, upload, states):
    upload("a.txt")
    upload("b.txt", b"Other")
    for new, cause in (("B.TXT", "such a file already"), ("a.pdf", "keep the ending .txt")):
        assert cause in api("post", f"{BOT}/knowledge/move", 422, old="a.txt", new=new)["detail"]
    api("post", f"{BOT}/knowledge/move", old="a.txt", new="A.txt")
    assert list(states()) == ["A.txt", "b.txt"]


def test_the_limits_are_stated(upload, monkeypatch):
    monkeypatch.setattr(knowledge_files, "MAX_FILES", 1)
    assert "at most 50 MB" in upload("big.txt", b"x" * (knowledge_files.MAX_FILE_BYTES + 1), 422)["detail"]
    upload("a.txt")
    upload("a.txt", b"Replaced")
    assert "at most 1 knowledge files" in upload("b.txt", status=422)["detail"]


def test_a_page_is_only_ever_downloaded(admin_client, upload):
    upload("page.html", b"<script>alert(1)</script>")
    response = admin_client.get(f"{URL}/file?name=page.html")
    assert (response.content, response["Content-Type"]) == (b"<script>alert(1)</script>", "application/octet-stream")
    assert response["Content-Disposition"].startswith("attachment")


def test_a_zip_carries_the_files_byte_for_byte(admin_client, upload):
    upload("Preise/ä.csv", content := "Was;Preis\r\nTee;2 €\r\n".encode("cp1252"))
    exported = admin_client.get(f"/api/editor{BOT}/archive").content
    assert ZipFile(BytesIO(exported)).read("bot/knowledge/Preise/ä.csv") == content
    admin_client.post("/api/editor/archives", {"file": SimpleUploadedFile("bot.zip", exported)})
    assert draft_files("bot-2") == draft_files("bot")
    assert admin_client.get("/api/editor/bots/bot-2/knowledge/file", {"name": "Preise/ä.csv"}).content == content


@pytest.mark.django_db(transaction=True)
def test_deleting_a_bot_deletes_its_index(api, upload, read):
    upload("a.txt")
    read()
    api("delete", BOT, 204)
    with toolbox().library.storage.opened("bot", "en") as index:
        assert index.documents() == {}


def test_a_file_restored_in_the_admin_is_indexed(admin_client, api, upload, read, states):
    upload("a.txt")
    api("delete", f"{BOT}/knowledge?name=a.txt", 204)
    read()
    version = FlowVersion.objects.get(path="knowledge/a.txt", number=1)
    admin_client.post(f"/admin/flows_editor/flowversion/{version.pk}/change/", {"button": "restore"})
    assert (read(), states()) == (1, {"a.txt": "ready"})
