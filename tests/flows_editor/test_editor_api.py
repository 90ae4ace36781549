import pytest

from flows_editor.drafts import draft_files
from flows_editor.models import FlowVersion
from runtime.conversations.connections import current_connection
from runtime.conversations.models import ModelConnection
from scripts_store.models import ScriptVersion
from tests.support.bots import flow, form, text

DRAFT = "/bots/bot/draft"


@pytest.fixture
def api(admin_client, deployed):
    def call(method, path, status=200, **body):
        response = getattr(admin_client, method)(f"/api/editor{path}", body, content_type="application/json")
        assert response.status_code == status, response.content
        return response.content and response.json()

    return call


def edit(base, content):
    return {"base": base, "content": content}


def test_a_save_adds_a_version_with_its_author_to_each_changed_file(api):
    unchanged = api("get", DRAFT)["flows"]["other"]["content"]
    flows = {"go": edit(1, flow(text("second"))), "other": edit(1, unchanged)}
    saved = api("patch", DRAFT, flows=flows, scripts={"a.py": edit(1, None), "new/b.py": edit(None, "x = 1")})
    assert saved["versions"] == {"flows/go.yaml": 2, "flows/other.yaml": 1, "scripts/a.py": None, "scripts/new/b.py": 1}
    undeployed = ["flows/go.yaml", "scripts/a.py", "scripts/new/b.py"]
    assert saved["status"] == {"problems": [], "live_deployment": 1, "undeployed": undeployed}
    history = FlowVersion.objects.filter(path="flows/go.yaml").order_by("number")
    assert [(v.author, "second" in v.content) for v in history] == [("ada", False), ("admin", True)]
    assert ScriptVersion.objects.filter(path="scripts/a.py").count() == 2


def test_a_broken_draft_saves_and_reads_back_but_is_not_deployed(api):
    broken = flow(form({"": "choice"}, id="", next="gone", validator={"script": "a.py"}), examples=None)
    problems = api("patch", DRAFT, flows={"go": edit(1, broken)}, scripts={"a.py": edit(1, "def (:")})["status"][
        "problems"
    ]
    assert ("scripts/a.py", 1) in [(problem["file"], problem["line"]) for problem in problems]
    assert ["fields", 0, "name"] in [problem["location"] for problem in problems]
    assert api("get", DRAFT)["flows"]["go"] == {"version": 2, "content": broken}
    assert api("post", "/bots/bot/deployments", 422)["problems"] == problems
    assert [deployment["number"] for deployment in api("get", "/bots/bot/deployments")] == [1]


def test_a_stale_save_changes_nothing_and_a_repeated_one_is_no_conflict(api):
    for _ in range(2):
        assert api("patch", DRAFT, scripts={"a.py": edit(1, "theirs = 1")})["versions"] == {"scripts/a.py": 2}
    before = draft_files("bot")
    conflict = api("patch", DRAFT, 409, scripts={"a.py": edit(1, "mine = 1")}, flows={"go": edit(1, None)})
    assert conflict["stale"] == [{"path": "scripts/a.py", "version": 2, "author": "admin"}]
    assert api("patch", DRAFT, 409, flows={"go": edit(None, flow(text("same name")))})
    assert draft_files("bot") == before


def test_a_deleted_file_can_be_made_again(api):
    api("patch", DRAFT, scripts={"a.py": edit(1, None)})
    assert api("patch", DRAFT, scripts={"a.py": edit(None, "")})["versions"] == {"scripts/a.py": 3}


@pytest.mark.parametrize("edits", [{"scripts": {"../a.py": edit(None, "")}}, {"flows": {"a/b": edit(None, {})}}])
def test_a_path_outside_the_format_is_refused(api, edits):
    assert "letters, digits" in api("patch", DRAFT, 422, **edits)["detail"]


def test_a_new_bot_can_be_deployed_as_it_is_and_deleted(api):
    assert [api("post", "/bots", name="Käse & Co", language="de")["id"] for _ in range(2)] == ["kase-co", "kase-co-2"]
    assert api("post", "/bots/kase-co/deployments", note="go")["live"] is True
    api("delete", "/bots/kase-co", 204)
    assert [(bot["id"], bot["flow_count"], bot["live_deployment"]) for bot in api("get", "/bots")] == [
        ("kase-co-2", 1, None),
        ("bot", 2, 1),
    ]
    assert api("get", "/bots/kase-co/draft", 404) == {"detail": "There is no bot 'kase-co'."}


def test_the_catalog_says_which_modes_a_node_supports(api):
    catalog = api("get", "/catalog")
    modes = catalog["modes"]
    assert catalog["defaults"] == {"max_attempts": 5, "timeout": 10}
    assert (modes["response"], modes["form"]) == (["default", "stream", "advanced_stream"], ["default", "stream"])


def test_a_model_key_is_write_only_encrypted_and_stays_with_its_server(api, model_server):
    assert api("get", "/model") == {"connected": None}
    status = api("put", "/model", base_url=f" {model_server.url}/chat/completions", model="a", api_key="sk-secret\n")
    assert status["connected"] == {
        "base_url": model_server.url,
        "model": "a",
        "has_key": True,
        "from_environment": False,
    }
    assert "sk-secret" not in ModelConnection.objects.get().encrypted_key

    assert api("post", "/model/test", base_url=model_server.url, model="b")["calls_tools"] is True
    assert model_server.headers[-1]["Authorization"] == "Bearer sk-secret"
    api("put", "/model", base_url=f"{model_server.url}/elsewhere", model="a")
    assert current_connection().api_key == ""
    assert api("delete", "/model") == {"connected": None}


@pytest.mark.parametrize("url", ["localhost/v1", "file:///v1", "http://[", "http://a:port", "http://me:key@localhost"])
def test_an_unusable_model_url_is_refused(api, url):
    assert "URL" in api("put", "/model", 422, base_url=url, model="a")["detail"]
