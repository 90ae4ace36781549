from datetime import timedelta

import pytest
from django.utils import timezone

from flows_editor.bots import delete_bot
from flows_editor.drafts import replace_draft
from flows_editor.models import FlowVersion
from flows_editor.reading import draft_files
from scripts_store.models import ScriptVersion
from tests.support.bots import flow, form, text

DRAFT = "/bots/bot/draft"


def edit(base, content):
    return {"base": base, "content": content}


def test_a_save_adds_a_version_with_its_author_to_each_changed_file(api):
    unchanged = api("get", DRAFT)["flows"]["other"]["content"]
    flows = {"go": edit(1, flow(text("second"))), "other": edit(1, unchanged)}
    saved = api("patch", DRAFT, flows=flows, scripts={"a.py": edit(1, None), "new/b.py": edit(None, "x = 1")})
    assert saved["versions"] == {"flows/go.yaml": 2, "flows/other.yaml": 1, "scripts/a.py": None, "scripts/new/b.py": 1}
    assert (saved["status"]["problems"], saved["status"]["live_deployment"]) == ([], 1)
    history = FlowVersion.objects.filter(path="flows/go.yaml").order_by("number")
    assert [(v.author, "second" in v.content) for v in history] == [("ada", False), ("admin", True)]
    assert ScriptVersion.objects.filter(path="scripts/a.py").count() == 2


def test_a_broken_draft_saves_and_reads_back_but_is_not_deployed(api):
    broken = flow(form({"": "choice"}, id="", next="gone", validator={"script": "a.py"}), examples=None)
    problems = api("patch", DRAFT, flows={"go": edit(1, broken)}, scripts={"a.py": edit(1, "def (:")})["status"][
        "problems"
    ]
    assert ("scripts/a.py", 1) in [(problem["file"], problem.get("line")) for problem in problems]
    assert ["fields", 0, "name"] in [problem.get("location") for problem in problems]
    assert api("get", DRAFT)["flows"]["go"] == {"version": 2, "content": broken}
    assert api("post", "/bots/bot/deployments", 422)["problems"][0]["message"] == problems[0]["message"]
    assert [deployment["number"] for deployment in api("get", "/bots/bot/deployments")] == [1]


def test_a_stale_edit_goes_into_the_history_alone_and_holds_up_no_other_file(api):
    for _ in range(2):
        assert api("patch", DRAFT, scripts={"a.py": edit(1, "theirs = 1")})["versions"] == {"scripts/a.py": 2}
    saved = api("patch", DRAFT, scripts={"a.py": edit(1, "mine = 1")}, flows={"other": edit(1, None)})
    (stale,) = saved["stale"]
    assert (stale["version"], stale["author"], stale["content"]) == (2, "admin", "theirs = 1")
    assert saved["versions"] == {"flows/other.yaml": None}
    assert (draft_files("bot")["scripts/a.py"], history()) == ("theirs = 1", ["theirs = 1", "mine = 1"])

    (stale,) = api("patch", DRAFT, flows={"go": edit(None, flow(text("same name")))})["stale"]
    assert stale["content"] == api("get", DRAFT)["flows"]["go"]["content"]


def test_a_deleted_file_can_be_made_again(api):
    api("patch", DRAFT, scripts={"a.py": edit(1, None)})
    assert api("patch", DRAFT, scripts={"a.py": edit(None, "")})["versions"] == {"scripts/a.py": 3}


@pytest.mark.parametrize(
    ("shelf", "name", "content", "cause"),
    [
        ("scripts", "../a.py", "", "letters, digits"),
        ("scripts", "long.py", "#" * 1_000_001, "longer than"),
        ("flows", "a/b", {}, "letters, digits"),
        ("flows", "odd", flow(form({"n": {"max_length": 1.5}})), "max_length"),
    ],
    ids=["outside", "long", "nested", "shape"],
)
def test_a_file_that_no_bot_can_hold_is_refused_alone(api, shelf, name, content, cause):
    settings = edit(1, {"format": 1, "name": "Renamed"})
    saved = api("patch", DRAFT, settings=settings, **{shelf: {name: edit(None, content)}})
    assert (cause in saved["refused"][0]["message"], saved["versions"]) == (True, {"bot.yaml": 2})
    assert name not in api("get", DRAFT)[shelf]


@pytest.fixture
def autosave(api):
    def call(tab, step, base, code):
        return api("patch", DRAFT, tab=tab, step=step, autosave=True, scripts={"a.py": edit(base, code)})

    return call


def history():
    return [version.content for version in ScriptVersion.objects.filter(number__gt=1).order_by("number")]


def test_a_burst_of_autosaves_shares_a_version_until_it_is_saved_deployed_or_old(api, autosave):
    autosave("A", 1, 1, "x = 1")
    autosave("A", 2, 2, "x = 12")
    api("patch", DRAFT, tab="A", step=2)
    autosave("A", 3, 3, "x = 3")
    api("post", "/bots/bot/deployments", 422)
    autosave("A", 4, 4, "x = 4")
    ScriptVersion.objects.filter(latest=True).update(provisional_since=timezone.now() - timedelta(minutes=3))
    autosave("A", 5, 5, "x = 5")
    autosave("B", 1, 6, "x = 6")
    assert history() == ["x = 12", "x = 3", "x = 4", "x = 5", "x = 6"]


@pytest.mark.parametrize("after", ["x = 1", None])
def test_an_autosave_that_removes_something_leaves_it_in_the_history(autosave, after):
    written = "x = 1\nraise ValueError('This took a while to word, and is not to be lost.')"
    autosave("A", 1, 1, written)
    autosave("A", 2, 2, after)
    assert history() == [written, after]


def test_a_tab_never_conflicts_with_itself_and_its_late_save_changes_nothing(autosave):
    autosave("A", 1, 1, "first")
    assert autosave("A", 3, 1, "third")["versions"] == {"scripts/a.py": 3}
    assert autosave("A", 2, 1, "second")["stale"] == []
    assert history() == ["third"]


def test_a_late_save_does_not_bring_back_what_was_undone(autosave):
    original = draft_files("bot")["scripts/a.py"]
    autosave("A", 2, 1, original)
    autosave("A", 1, 1, "undone since")
    assert draft_files("bot")["scripts/a.py"] == original


def test_a_repeated_save_gives_no_licence_to_overwrite_what_came_after_it(autosave):
    autosave("A", 1, 1, "mine")
    autosave("B", 1, 2, "theirs, built on mine")
    repeated = autosave("A", 1, 1, "mine")
    assert (repeated["stale"], repeated["versions"]["scripts/a.py"], repeated["latest"]["scripts/a.py"]) == ([], 2, 3)
    assert autosave("A", 2, 2, "mine, again")["stale"][0]["their_text"] == "theirs, built on mine"


def test_typing_on_during_a_conflict_keeps_one_version_aside(autosave):
    autosave("B", 1, 1, "theirs")
    for step, code in enumerate(["m", "mine", "mine"]):
        autosave("A", step, 1, code)
    autosave("A", 4, 2, "both")
    assert history() == ["theirs", "mine", "both"]


def test_typing_on_shares_a_version_but_deleting_bit_by_bit_does_not(autosave):
    typed = "\n".join(f"line_{number} = 'something of some worth'" for number in range(6))
    texts = [typed[:length] for length in range(5, len(typed), 5)] + [typed]
    for step, code in enumerate(texts):
        autosave("A", step, 1, code)
    assert history() == [typed]
    for step, lines in enumerate(range(5, -1, -1), len(texts)):
        autosave("A", step, 1, "\n".join(typed.splitlines()[:lines]))
    assert typed.rpartition("\n")[0] in history()


def test_a_repeated_save_does_not_bring_back_a_file_that_someone_has_deleted(api):
    made = {"tab": "A", "step": 1, "scripts": {"b.py": edit(None, "x = 1")}}
    api("patch", DRAFT, **made)
    api("patch", DRAFT, scripts={"b.py": edit(1, None)})
    assert "scripts/b.py" not in api("patch", DRAFT, **made)["latest"]


def test_an_edit_of_a_deleted_bot_does_not_overwrite_a_new_one_with_its_id(api, deployed):
    created_at = api("get", DRAFT)["status"]["bot_created_at"]
    delete_bot("bot", "ada")
    replace_draft("bot", deployed.files, "bob")
    assert api("patch", DRAFT, bot_created_at=created_at, scripts={"a.py": edit(1, "old")})["stale"]
    assert draft_files("bot") == deployed.files


def test_yaml_that_cannot_be_edited_in_place_is_written_anew(api, deployed):
    odd = "nodes:\n- id: a\n  type: response\n  text: !!set x\n"
    replace_draft("bot", deployed.files | {"flows/odd.yaml": odd}, "bob")
    content = {"nodes": [{"id": "a", "type": "response", "text": "y"}]}
    api("patch", DRAFT, flows={"odd": edit(1, content)})
    assert api("get", DRAFT)["flows"]["odd"]["content"] == content
