import json

import pytest
from asgiref.sync import async_to_sync
from django.test import override_settings

from flows_editor.bots import delete_bot, import_and_deploy
from flows_editor.reading import draft_files
from runtime.bot.checks import runnable_bot
from runtime.conversations.models import Secret, Variable
from runtime.conversations.stored_values import set_value, values_of, with_values
from runtime.engine.server_values import MAX_OF_A_KIND, NotSet
from tests.support.bots import action, bot_files, flow, run, text

PATH = "/bots/bot/server-values"
KEY = "sk-Zq7Kx9Wv-0123"
FILES = bot_files({"go": flow(run("a.py"), text("{{ variables.SHOP }}"))}, {"a.py": action("api.secret('KEY')")})


def test_a_secret_is_write_only_encrypted_and_outside_the_bots_files(api):
    import_and_deploy("bot", FILES, "ada")
    secret, variable = api("get", PATH)
    assert (secret["name"], secret["state"], secret["is_live"]) == ("KEY", "missing", True)
    assert secret["uses"] == [{"file": "scripts/a.py", "node": None, "location": [], "line": 5}]
    assert variable["uses"] == [{"file": "flows/go.yaml", "node": "step1", "location": ["text"], "line": None}]

    api("put", PATH, kind="secret", name="KEY", value=f"{KEY}\n")
    listed = api("put", PATH, kind="variable", name="SHOP", value="staging")
    assert [(entry["state"], entry["value"]) for entry in listed] == [("set", None), ("set", "staging")]
    deployment = import_and_deploy("bot", FILES, "ada")
    assert KEY not in json.dumps([listed, list(Secret.objects.values_list("encrypted_value"))])
    assert draft_files("bot") == deployment.files == FILES
    assert values_of("bot").secrets == {"KEY": KEY}

    assert api("delete", f"{PATH}/secret/KEY")[0]["state"] == "missing"
    set_value("bot", "secret", "KEY", KEY, "ada")
    delete_bot("bot", "ada")
    assert (Secret.objects.count(), Variable.objects.count()) == (0, 0)


def test_a_secret_saved_under_another_key_says_so(api):
    with override_settings(SECRET_KEY="another"):
        set_value("bot", "secret", "KEY", KEY, "ada")
    assert api("get", PATH)[0]["state"] == "lost"
    with pytest.raises(NotSet, match="KEY was saved under another TALKLOOM_SECRET_KEY"):
        values_of("bot").read("secret", "KEY")
    assert api("put", PATH, kind="secret", name="KEY", value=KEY)[0]["state"] == "set"


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [("a-b", KEY, "letters"), ("A" * 65, KEY, "up to 64"), ("A", " short   ", "at least 8"), ("A", KEY * 501, "8,000")],
    ids=range(4),
)
def test_limits(api, name, value, cause):
    detail = api("put", PATH, 422, kind="secret", name=name, value=value)["detail"]
    assert (cause in detail, KEY in detail) == (True, False)


def test_a_full_bot_can_still_replace_a_value(api):
    for number in range(MAX_OF_A_KIND):
        set_value("bot", "variable", f"V{number}", "", "ada")
    assert "at most 50" in api("put", PATH, 422, kind="variable", name="MORE", value="")["detail"]
    assert api("put", PATH, kind="variable", name="V0", value="new")[0]["value"] == "new"


def test_a_bot_that_names_none_costs_no_query(deployed, django_assert_num_queries):
    services = object()
    with django_assert_num_queries(0):
        assert async_to_sync(with_values)(services, runnable_bot("bot", deployed.files)) is services
