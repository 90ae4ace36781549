import pytest

from tests.support.bots import action, bot_files, flow, processor, run
from tests.support.clients import Author, http
from tests.support.product import Server

ONCE = {"script": "a.py", "role": {"kind": "action"}}


@pytest.fixture(scope="module")
def author(tmp_path_factory, shared_model_server):
    scripts = {"a.py": action("await api.utter(await api.a_call_llm([]))"), "b.py": processor("stream", "(")}
    with Server(tmp_path_factory.mktemp("trials"), **shared_model_server.environment) as server:
        (author := Author(server)).import_bot("bot", bot_files({"go": flow(run("a.py"))}, scripts))
        yield author


def post(author, route, **body):
    return author.send("POST", f"/bots/bot/trials/{route}", json=body)


def test_a_trial_calls_no_model_though_one_is_connected_and_stores_nothing(author, model_server):
    assert post(author, "once", **ONCE, model_reply="Hi").json()["report"]["said"] == [{"text": "Hi", "buttons": []}]
    assert "calls no model" in post(author, "once", **ONCE).json()["report"]["failure"]["message"]
    assert (model_server.requests, author.call("GET", "/bots/bot/dev-chats/trial")["turns"]) == ([], [])


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("once", {**ONCE, "script": "gone.py"}, 404, "gone.py does not exist"),
        ("rows", {**ONCE, "rows": []}, 422, "not action"),
        ("rows", {**ONCE, "rows": [], "role": {"kind": "form_validator", "node": "x"}}, 422, "form x no longer exists"),
        ("once", {**ONCE, "slots": {f"s{number}": "" for number in range(101)}}, 422, "at most 100"),
        ("reply", {"script": "b.py", "role": {"kind": "stream"}, "sample": "x"}, 422, "b.py:5: syntax error"),
        ("reply", {**ONCE, "role": {"kind": "agent"}, "sample": "x"}, 422, "must define `class agent"),
    ],
)
def test_a_trial_that_cannot_run_says_why(author, route, body, status, cause):
    response = post(author, route, **body)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text


def test_only_an_author_runs_a_trial(author):
    assert http.post(f"{author.server.url}/api/editor/bots/bot/trials/once", json=ONCE).status_code in (401, 403)


def test_starting_points_are_in_the_authors_language(author):
    def read(path, language):
        cookies = "; ".join(f"{name}={value}" for name, value in author.session.cookies.items())
        return author.session.get(path, headers={"Cookie": f"{cookies}; talkloom_language={language}"}).text

    assert ["Postleitzahl" in read("/gallery", language) for language in ("de", "en")] == [True, False]
    assert ["Von einer KI" in read("/catalog", language) for language in ("en", "de")] == [False, True]
