import pytest

from flows_editor.bots import import_and_deploy
from flows_editor.models import FlowVersion
from flows_editor.reading import draft_files
from runtime.conversations.models import Bot
from scripts_store.models import ScriptVersion
from tests.support.bots import bot_files, flow, text


@pytest.fixture
def history(deployed):
    import_and_deploy("bot", bot_files({"go": flow(text("<b>second</b>"))}, {"a.py": "x = 2"}), "bob")
    return {
        "conversations/deployment": deployed,
        "flows_editor/flowversion": FlowVersion.objects.get(path="flows/go.yaml", number=1),
        "scripts_store/scriptversion": ScriptVersion.objects.get(number=1),
    }


def page(history, kind):
    return f"/admin/{kind}/{history[kind].pk}/change/"


def test_history_is_listed_and_cannot_be_edited_or_deleted(admin_client, history):
    for kind, entry in history.items():
        listing = admin_client.get(f"/admin/{kind}/?bot__id__exact=bot").text
        assert (page(history, kind)[:-1] in listing, "bob" in listing) == (True, True)
        assert admin_client.get(f"/admin/{kind}/add/").status_code == 403
        assert admin_client.post(f"/admin/{kind}/{entry.pk}/delete/", {"post": "yes"}).status_code == 403
        assert admin_client.post(page(history, kind), {"author": "eve", "content": ""}).status_code == 403


@pytest.mark.parametrize("kind", ["conversations/deployment", "flows_editor/flowversion"])
def test_a_diff_shows_both_sides_as_text(admin_client, history, kind):
    lines = admin_client.get(page(history, kind)).text.split("<span ")
    assert any(line.startswith('class="removed"') and "&lt;b&gt;second" in line for line in lines)
    assert any(line.startswith('class="added"') and "first" in line for line in lines)


@pytest.mark.parametrize("kind", ["flows_editor/flowversion", "scripts_store/scriptversion"])
def test_restoring_a_version_adds_a_new_one(admin_client, history, kind):
    old = history[kind]
    admin_client.post(page(history, kind), {"button": "restore"})
    latest = type(old).objects.get(path=old.path, latest=True)
    assert (latest.number, latest.author, latest.content) == (3, "admin", old.content)


def test_rolling_back_and_restoring_a_deployment_each_leave_the_other_side_alone(admin_client, history, deployed):
    draft, url = draft_files("bot"), page(history, "conversations/deployment")
    admin_client.post(url, {"button": "roll_back"})
    assert (Bot.objects.get().live, draft_files("bot")) == (deployed, draft)
    admin_client.post(url, {"button": "restore"})
    assert draft_files("bot") == deployed.files
