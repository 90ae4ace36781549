from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from flows_editor.reading import draft_files
from runtime.conversations.models import Bot

FILES = {
    "bot.yaml": "# Mine\nformat: 1\nname: Käse\n",
    "flows/grüßen.yaml": "nodes:\n  - {id: a, type: response, text: Grüß Gott}\n",
    "scripts/deep/a.py": "x = 1\n",
}


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(data := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def upload(admin_client):
    def call(data, query="", status=200):
        response = admin_client.post(f"/api/editor/archives{query}", {"file": SimpleUploadedFile("My Shop.zip", data)})
        assert response.status_code == status, response.content
        return response.json()

    return call


def test_an_export_imports_as_the_same_bot_under_a_free_id(admin_client, upload, deployed):
    exported = admin_client.get("/api/editor/bots/bot/archive?deployment=1")
    assert exported["Content-Disposition"] == 'attachment; filename="bot-1.zip"'
    assert upload(exported.content) == {"bot": "bot-2", "left_out": []}
    assert draft_files("bot-2") == deployed.files


@pytest.mark.parametrize(
    ("files", "bot"),
    [
        (FILES, "my-shop"),
        ({f"repo-main/bots/Laden/{name}": text for name, text in FILES.items()}, "Laden"),
        ({f"shop/{name}".replace("/", "\\"): "\ufeff" + t.replace("\n", "\r\n") for name, t in FILES.items()}, "shop"),
        (
            {f"./shop/{name}".replace("ü", "u\u0308").replace("yaml", "YML"): text for name, text in FILES.items()}
            | {"shop/": "", "shop/.DS_Store": b"\xff", "__MACOSX/shop/._bot.yaml": b"\xff"},
            "shop",
        ),
    ],
    ids=["flat", "deep", "windows", "mac"],
)
def test_a_zip_as_people_make_it_gives_the_same_bot(upload, files, bot):
    assert upload(zipped(files)) == {"bot": bot, "left_out": []}
    assert draft_files(bot) == FILES


def test_an_import_into_a_bot_replaces_its_draft_and_names_what_it_left_out(upload, deployed):
    files = {f"shop/{name}": text for name, text in FILES.items()} | {"shop/notes.txt": "", "README": ""}
    assert upload(zipped(files), "?into=bot") == {"bot": "bot", "left_out": ["notes.txt", "README"]}
    assert (draft_files("bot"), Bot.objects.get().live) == (FILES, deployed)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"format: 1", "no zip file"),
        (lambda: zipped(FILES)[:-30], "no zip file"),
        (lambda: zipped({"a.txt": ""}), "no bot.yaml"),
        (lambda: zipped({"a/bot.yaml": "", "b/bot.yaml": ""}), "several bots (a, b)"),
        (lambda: zipped(FILES | {"scripts/../../a.py": ""}), "leads out"),
        (lambda: zipped(FILES | {"scripts/big.py": " " * 33 * 2**20}), "at most 32 MB"),
        (lambda: zipped(FILES | dict.fromkeys(map(str, range(15_000)), "")), "at most 15000 files"),
        (lambda: zipped(FILES, ZIP_BZIP2), "choose Deflate"),
        (lambda: zipped(FILES | {"scripts/b.py": "ä".encode("latin-1")}), "scripts/b.py: the file is not UTF-8"),
        (lambda: zipped(FILES | {"flows/a.yaml": "nodez: []"}), "flows/a.yaml: nodez: unknown key"),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause_and_changes_nothing(upload, deployed, make, cause):
    data = make()
    for query in ("", "?into=bot"):
        assert cause in upload(data, query, 422)["detail"]
    assert (Bot.objects.count(), draft_files("bot")) == (1, deployed.files)


def test_a_text_file_with_nul_is_refused(upload):
    refusal = upload(zipped(FILES | {"scripts/a.py": "x = '\0'"}), status=422)["detail"]
    assert (refusal, Bot.objects.count()) == ("scripts/a.py: the file holds a NUL character", 0)
