from runtime.conversations.models import Deployment
from talkloom.teams.models import AuditEntry


def lines(page):
    return [(entry["actor"], entry["action"], entry["bot"], entry["subject"]) for entry in reversed(page["entries"])]


def test_the_editor_and_the_admin_leave_the_same_lines(ada):
    AuditEntry.objects.all().delete()
    in_admin = f"/admin/conversations/deployment/{Deployment.objects.get(bot='bot').id}/change/"
    ada("post", "/bots/bot/deployments")
    ada("post", "/bots/bot/deployments/1/roll-back")
    ada.client.post(in_admin, {"button": "roll_back"})
    ada("post", "/bots/bot/deployments/1/restore")
    ada.client.post(in_admin, {"button": "restore"})
    ada("post", "/bots/bot/history/restore", path="bot.yaml", number=1)
    ada("put", "/bots/bot/server-values", kind="secret", name="TOKEN", value="a value that nobody may see")
    ada("post", "/model/connections", name="main", base_url="http://model.invalid", model="m", api_key="nor this")
    ada.client.get("/api/editor/bots/bot/archive")
    key = ada("post", "/bots/bot/keys", name="Shop")["key"]
    ada("delete", "/bots/bot")
    assert lines(ada("get", "/audit")) == [
        ("ada", "bot.deployed", "bot", "#2"),
        *[("ada", "bot.rolled_back", "bot", "#1")] * 2,
        *[("ada", "draft.restored", "bot", "#1")] * 2,
        ("ada", "draft.restored", "bot", "bot.yaml #1"),
        ("ada", "secret.set", "bot", "TOKEN"),
        ("ada", "connection.created", "", "main"),
        ("ada", "bot.exported", "bot", ""),
        ("ada", "key.created", "bot", f"Shop ({key[:9]}…)"),
        ("ada", "key.revoked", "bot", f"Shop ({key[:9]}…)"),
        ("ada", "bot.deleted", "bot", ""),
    ]


def test_a_publisher_sees_their_bot_and_not_an_earlier_one_with_its_id(person, ada):
    pia = person("pia", bot="publisher")
    ada("delete", "/bots/other")
    pia("post", "/bots", name="other")
    token = pia("post", "/bots/other/team/invitations", role="agent", note="Bea")["path"].partition("#")[2]
    person("bea")("post", "/join", token=token)
    page = pia("get", "/bots/other/audit")
    assert lines(page) == [
        ("pia", "bot.created", "other", ""),
        ("pia", "role.given", "other", "pia: publisher"),
        ("pia", "invitation.created", "other", "Bea: agent"),
        ("bea", "invitation.accepted", "other", "Bea: agent"),
        ("pia", "role.given", "other", "bea: agent"),
    ]
    assert (page["choices"]["actors"], page["choices"]["bots"]) == (["bea", "pia"], ["other"])
    assert pia("get", "/bots/other/audit", of_bot="bot")["entries"] == []


def test_filters_and_pages(ada):
    AuditEntry.objects.bulk_create(
        AuditEntry(actor=f"p{number % 2}", action="key.created", subject=str(number)) for number in range(120)
    )
    first = ada("get", "/audit", actor="p1", action="key.created")
    second = ada("get", "/audit", actor="p1", before=first["entries"][-1]["id"])
    assert [int(entry["subject"]) for entry in first["entries"] + second["entries"]] == list(range(119, 0, -2))
    assert (first["has_more"], second["has_more"]) == (True, False)
    assert ada("get", "/audit", until="2020-01-01T00:00:00Z")["entries"] == []
    assert ada("get", "/audit", until="2020-01-01T00:00:00-22:42")["entries"] == []
    for odd in ({"actor": "\0"}, {"until": "0001-01-01T00:00:00+10:00"}):
        ada("get", "/audit", 422, **odd)
