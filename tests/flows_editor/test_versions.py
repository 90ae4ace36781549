from flows_editor.reading import draft_files
from tests.support.bots import flow, text

BOT = "/bots/bot"


def save(api, shelf, name, base, content):
    api("patch", f"{BOT}/draft", **{shelf: {name: {"base": base, "content": content}}})


def test_a_deleted_script_stays_in_the_history_and_comes_back(api):
    code = draft_files("bot")["scripts/a.py"]
    save(api, "scripts", "a.py", 1, None)
    assert [file["path"] for file in api("get", f"{BOT}/history") if file["deleted"]] == ["scripts/a.py"]
    compared = api("get", f"{BOT}/history/version?path=scripts/a.py&number=1")
    assert (compared["to_draft"]["before"], compared["to_draft"]["after"]) == (None, code)

    api("post", f"{BOT}/history/restore", 204, path="scripts/a.py", number=1)
    versions = api("get", f"{BOT}/history/versions?path=scripts/a.py")["versions"]
    assert [(v["author"], v["latest"]) for v in versions] == [("admin", True), ("admin", False), ("ada", False)]
    assert draft_files("bot")["scripts/a.py"] == code
    assert "no version 9" in api("post", f"{BOT}/history/restore", 404, path="scripts/a.py", number=9)["detail"]


def test_a_long_history_comes_in_pages(api):
    for base in range(1, 56):
        save(api, "scripts", "a.py", base, f"x = {base}")
    first = api("get", f"{BOT}/history/versions?path=scripts/a.py")
    rest = api("get", f"{BOT}/history/versions?path=scripts/a.py&before={first['versions'][-1]['number']}")
    assert [version["number"] for version in first["versions"] + rest["versions"]] == list(range(56, 0, -1))
    assert (first["has_more"], rest["has_more"]) == (True, False)


def test_changes_name_the_nodes_and_tell_a_mere_move(api):
    other = api("get", f"{BOT}/draft")["flows"]["other"]["content"]
    other["nodes"][0]["position"] = {"x": 8, "y": 8}
    save(api, "flows", "other", 1, other)
    go = api("get", f"{BOT}/draft")["flows"]["go"]["content"]
    removed, changed = (node["id"] for node in go["nodes"])
    go["nodes"] = [go["nodes"][1] | {"text": "second"}, {"id": "new", "type": "response", "text": "third"}]
    save(api, "flows", "go", 1, go)
    assert [change["nodes"] for change in api("get", f"{BOT}/undeployed")["changes"]] == [
        {"added": ["new"], "changed": [changed], "removed": [removed], "only_moved": False},
        {"added": [], "changed": [], "removed": [], "only_moved": True},
    ]


def test_only_the_reviewed_draft_is_deployed(api):
    reviewed = api("get", f"{BOT}/undeployed")["digest"]
    save(api, "flows", "go", 1, flow(text("slipped in")))
    assert "has changed" in api("post", f"{BOT}/deployments", 409, digest=reviewed)["detail"]
    assert api("post", f"{BOT}/deployments", digest=api("get", f"{BOT}/undeployed")["digest"])["number"] == 2


def test_rolling_back_leaves_the_draft_and_restoring_leaves_what_is_live(api, deployed):
    save(api, "flows", "new", None, flow(text("new")))
    api("post", f"{BOT}/deployments")
    assert [change["path"] for change in api("get", f"{BOT}/deployments/2/changes?since=1")] == ["flows/new.yaml"]

    api("post", f"{BOT}/deployments/1/restore", 204)
    assert (draft_files("bot"), api("get", f"{BOT}/undeployed")["live_deployment"]) == (deployed.files, 2)
    api("post", f"{BOT}/deployments/2/restore", 204)
    api("post", f"{BOT}/deployments/1/roll-back", 204)
    assert [change["path"] for change in api("get", f"{BOT}/undeployed")["changes"]] == ["flows/new.yaml"]
