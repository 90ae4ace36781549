from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from talkloom import asgi
from talkloom.teams.models import Invitation
from tests.support.clients import PASSWORD


def token_of(link):
    return link["path"].removeprefix("/join#")


def new_account(name):
    return {"username": name, "password": PASSWORD}


def test_a_link_makes_one_account_with_its_role(person):
    token = token_of(person("pia", bot="publisher")("post", "/bots/bot/team/invitations", role="agent", note="Bea"))
    assert token not in str(Invitation.objects.values())
    bea = person()
    offer = bea("post", "/join/preview", token=token)
    assert (offer["bot"], offer["role"], offer["inviter"]) == ("bot", "agent", "pia")
    assert offer["bot_name"] == "Test"
    assert "taken" in bea("post", "/join", 422, token=token, credentials=new_account("PIA"))["detail"]
    assert "short" in bea("post", "/join", 422, token=token, credentials={"username": "b", "password": "x"})["detail"]
    bea("post", "/join", 422, token=token)
    login = bea("post", "/join", token=token, credentials=new_account("bea"))
    assert (login["username"], login["administrator"], login["roles"]) == ("bea", False, {"bot": "agent"})
    assert [bot["id"] for bot in bea("get", "/bots")] == ["bot"]
    person()("post", "/join", 403, token=token, credentials=new_account("eve"))
    assert not User.objects.filter(username="eve").exists()


def test_a_signed_in_person_accepts_and_never_loses_by_it(person, ada):
    bea = person("bea", bot="author")

    def accept(path, **body):
        return bea("post", "/join", token=token_of(ada("post", path, **body)))

    assert accept("/bots/bot/team/invitations", role="viewer")["roles"] == {"bot": "author"}
    assert accept("/bots/other/team/invitations", role="agent")["roles"] == {"bot": "author", "other": "agent"}
    assert accept("/invitations")["administrator"]
    assert bea.client.get("/admin/").status_code == 200


@pytest.mark.parametrize("end", ["expiry", "revocation", "demotion", "removal", "deactivation", "deletion", "no bot"])
def test_a_link_ends(person, ada, end):
    pia = person("pia", bot="publisher")
    token = token_of(pia("post", "/bots/bot/team/invitations", role="publisher"))
    [invitation] = pia("get", "/bots/bot/team")["invitations"]
    {
        "expiry": lambda: Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1)),
        "revocation": lambda: pia("delete", f"/bots/bot/team/invitations/{invitation['id']}"),
        "demotion": lambda: ada("put", f"/bots/bot/team/members/{pia.user.id}", role="author"),
        "removal": lambda: ada("delete", f"/bots/bot/team/members/{pia.user.id}"),
        "deactivation": lambda: ada("patch", f"/people/{pia.user.id}", active=False),
        "deletion": lambda: ada("delete", f"/people/{pia.user.id}"),
        "no bot": lambda: ada("delete", "/bots/bot"),
    }[end]()
    person()("post", "/join", 403, token=token, credentials=new_account("pia2"))
    assert ada("get", "/people")["invitations"] == []


def test_a_publisher_reaches_nothing_outside_their_bot(person, ada):
    pia, neighbour = person("pia", bot="publisher"), person("neighbour", other="publisher")
    neighbour("post", "/bots/other/team/invitations", role="viewer")
    pia("delete", f"/bots/bot/team/invitations/{Invitation.objects.get().id}", 404)
    pia("put", f"/bots/bot/team/members/{neighbour.user.id}", 404, role="viewer")
    pia("post", "/bots/bot/team/invitations", 422, role="administrator")
    assert [member["username"] for member in pia("get", "/bots/bot/team")["members"]] == ["ada", "pia"]
    hidden = pia("get", "/bots/other/draft", 404)
    ada("delete", "/bots/other")
    assert hidden == ada("get", "/bots/other/draft", 404) == pia("get", "/bots/other/draft", 404)


def test_an_import_needs_the_role_in_the_bot_that_it_replaces(person, ada):
    archive = ada.client.get("/api/editor/bots/bot/archive").content
    bea, pia = person("bea", bot="author", other="viewer"), person("pia", bot="publisher")

    def upload(who, query):
        return who.client.post(f"/api/editor/archives{query}", {"file": SimpleUploadedFile("bot.zip", archive)})

    statuses = [upload(who, query).status_code for who in (bea, pia) for query in ("?into=bot", "?into=other", "")]
    assert statuses == [200, 403, 403, 200, 404, 200]
    pia("post", "/bots", name="Mine")
    assert pia("get", "/session")["roles"] == dict.fromkeys(["bot", "bot-2", "mine"], "publisher")


def test_only_administrators_see_where_a_model_runs(person, ada):
    ada("post", "/model/connections", name="main", base_url="http://model.invalid/v1", model="small")
    [shown] = person("bea", bot="author")("get", "/model")["connections"]
    assert (shown["name"], shown["model"], shown["base_url"]) == ("main", "small", "")
    assert ada("get", "/model")["connected"]["base_url"] == "http://model.invalid/v1"


def test_the_last_administrator_stays(person, ada):
    other = person("other", administrator=True)
    ada("patch", f"/people/{other.user.id}", active=False)
    other("get", "/people", 401)
    for method, change in [("patch", {"administrator": False}), ("patch", {"active": False}), ("delete", {})]:
        assert "last administrator" in ada(method, f"/people/{ada.user.id}", 422, **change)["detail"]
    ada("patch", f"/people/{other.user.id}", active=True)
    ada("patch", f"/people/{ada.user.id}", administrator=False)
    ada("get", "/people", 403)


def test_a_new_password_ends_the_other_logins(person):
    here, there = person("bea"), person()
    there("post", "/session", **new_account("bea"))
    here("put", "/password", 400, old="wrong", new="another long password")
    here("put", "/password", 422, old=PASSWORD, new="short")
    here("put", "/password", old=PASSWORD, new="another long password")
    assert [browser("get", "/session")["username"] for browser in (here, there)] == ["bea", None]
    there("post", "/session", username="bea", password="another long password")


def test_only_the_newest_reset_link_sets_the_password(person, ada):
    bea, chosen = person("bea"), {"username": "ada", "password": "another long password"}
    older, newer = (token_of(ada("post", f"/people/{bea.user.id}/reset-link")) for _ in range(2))
    person()("post", "/join", 403, token=older, credentials=chosen)
    ada("post", "/join", 422, token=newer)
    assert person()("post", "/join", token=newer, credentials=chosen)["username"] == "bea"
    bea("get", "/bots", 401)
    person()("post", "/session", **chosen | {"username": "bea"})


@pytest.mark.django_db(transaction=True)
async def test_an_open_socket_ends_with_the_role(person, ada):
    bea = await sync_to_async(person)("bea", bot="author")
    cookie = f"talkloom_session={bea.client.cookies['talkloom_session'].value}".encode()
    headers = [(b"host", b"localhost"), (b"origin", b"http://localhost"), (b"cookie", cookie)]
    socket = WebsocketCommunicator(asgi.application, "/ws/bots/bot/dev-chats/one", headers)
    await socket.connect(timeout=30)
    await socket.send_json_to({})
    assert (await socket.receive_json_from(timeout=30))["type"] == "refused"
    await sync_to_async(ada)("put", f"/bots/bot/team/members/{bea.user.id}", role="agent")
    await socket.send_json_to({"type": "open"})
    assert (await socket.receive_output(timeout=30))["type"] == "websocket.close"
    await socket.disconnect(timeout=30)
