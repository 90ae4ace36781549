import pytest

STEPS = [{"user": "/other", "bot": ["other"]}]


@pytest.fixture
def save_tests(api):
    def save(**tests):
        api("patch", "/bots/bot/draft", tests={name: {"base": None, "content": test} for name, test in tests.items()})

    return save


def test_all_tests_run_or_those_that_are_named(api, save_tests):
    save_tests(right={"steps": STEPS}, wrong={"steps": [{"user": "/other", "bot": []}]})
    run = api("post", "/bots/bot/test-runs", tests=None)
    assert [(test["file"], test["passed"]) for test in run["tests"]] == [
        ("tests/right.yaml", True),
        ("tests/wrong.yaml", False),
    ]
    assert run["coverage"]["visited"] == [{"flow": "other", "node": "step0"}]
    assert api("post", "/bots/bot/test-runs", tests=["right"])["passed"]
    assert api("post", "/bots/bot/test-runs", 404, tests=["gone"]) == {"detail": "There is no test 'gone'."}


def test_a_broken_draft_runs_no_test_but_has_them_checked(api, save_tests, admin_client):
    half_done = {"now": "soon", "steps": [{"user": "", "slots": {"a": "{b: "}, "stand_ins": {"x": {"data": "[1]"}}}]}
    save_tests(half=half_done)
    api(
        "patch",
        "/bots/bot/draft",
        flows={"new": {"base": None, "content": {"nodes": [{"id": "a", "type": "action", "script": "gone.py"}]}}},
    )
    assert api("get", "/bots/bot/draft")["tests"]["half"]["content"] == half_done
    assert "problems are mended" in api("post", "/bots/bot/test-runs", 422, tests=None)["detail"]
    admin_client.cookies["talkloom_language"] = "de"
    problems = api("get", "/bots/bot/test-checks")["problems"]
    assert [problem["location"] for problem in problems] == [
        ["now"],
        ["steps", 0, "user"],
        ["steps", 0, "stand_ins", "x"],
    ]
    assert "ist kein Datum" in problems[0]["message"]


def test_an_empty_chat_makes_no_test(api):
    assert "Talk to the bot first" in api("get", "/bots/bot/dev-chats/none/test", 422)["detail"]
