import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.apps import apps
from django.db import connection, models
from django.db.models.signals import post_init
from django.utils import timezone

from flows_editor.bots import delete_bot
from runtime.conversations.keys import create_key
from runtime.conversations.models import Conversation, Turn
from runtime.conversations.store import Address, copy_beginning
from runtime.conversations.turns import Message, start_turn
from runtime.engine.ports import Listener
from runtime.transcripts import erasing, retention
from runtime.transcripts.models import Submission, Summary
from talkloom.teams.models import AuditEntry
from tests.support.bots import bot_files, flow, form, text
from tests.support.clients import ApiConversation, Author, http
from tests.support.product import Installation

MARKER = "zyxwombat"


@sync_to_async
def tables_with(word):
    with connection.cursor() as cursor:

        def holds(table):
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            return word in repr(cursor.fetchall()).lower()

        return set(filter(holds, connection.introspection.table_names()))


async def say_it_everywhere(live, name, user=None):
    said = await live.say(name, MARKER, "/order", MARKER, MARKER + "pin", "/fail", "/person", MARKER, user=user)
    assert name in await live.names(q=MARKER)
    return said


def test_whatever_refers_to_a_conversation_goes_with_it():
    owners = [Conversation]
    for owner in owners:
        for relation in owner._meta.get_fields(include_hidden=True):
            if relation.auto_created and not relation.concrete:
                assert (relation.on_delete, relation.field.db_constraint) == (models.CASCADE, True), relation.field
                owners += {relation.related_model} - set(owners)
    fields = [field for model in apps.get_models() if model not in owners for field in model._meta.fields]
    assert [field for field in fields if field.name.startswith(("conversation", "turn_"))] == []
    assert {Turn, Summary, Submission} < set(owners)


async def test_no_table_keeps_a_trace_of_an_erased_conversation_or_user(live):
    await live.deploy("elsewhere")
    await live.say("kept", "/order", "tea", "1234", user="other")
    one = await say_it_everywhere(live, f"{MARKER}-1")
    for name in ("a", "b"):
        await say_it_everywhere(live, name, user=MARKER)
    await live.get(f"/conversations/{one}/export")
    await live.get("/user-data", user=MARKER)
    assert {"conversations_turn", "transcripts_words", "transcripts_submission"} < await tables_with(MARKER)

    assert await live.call("delete", f"/conversations/{one}") == {"count": 1}
    assert await live.call("delete", "/user-data", user=MARKER) == {"count": 2}
    assert await tables_with(MARKER) == set()
    assert await live.names() == await live.names(q="tea") == ["kept"]
    assert await AuditEntry.objects.filter(action__endswith="erased").acount() == 2

    await live.say("a", "hi", bot="elsewhere", user="other")
    assert await live.call("delete", "/user-data", user="other") == {"count": 1}
    assert await Summary.objects.filter(bot="elsewhere").aexists()


@pytest.mark.parametrize("earlier", [[], ["hello"]])
async def test_an_erasure_waits_for_a_running_turn_and_takes_that_too(live, earlier, monkeypatch):
    for erase, what in [(erasing.erase_conversation, "one"), (erasing.erase_user, "u1")]:
        for message in earlier:
            await live.say("one", message, user="u1")
        running, go_on = asyncio.Event(), asyncio.Event()

        async def hold(running=running, go_on=go_on):
            running.set()
            await go_on.wait()

        with monkeypatch.context() as patch:
            patch.setattr("runtime.conversations.turns.current_model", hold)
            turn = start_turn(Address("bot", "live", "one"), Message(MARKER, user={"id": "u1"}), Listener())
            await asyncio.wait_for(running.wait(), 60)
        erasure = asyncio.create_task(erase("bot", what))
        assert len(await live.names()) == len(earlier)
        go_on.set()
        await turn
        assert await erasure
        assert await tables_with(MARKER) == set()


async def test_an_export_holds_every_turn_and_no_sensitive_value(live):
    path = f"/conversations/{await live.say('one', '/order', 'tea', 'secretpin', '/fail', user='u/1')}"
    await live.say("two", '/order{"pin": "secretpin"}', user="u/1")
    [one] = json.loads(await live.get(f"{path}/export"))["conversations"]
    assert one["submissions"][0]["values"] == {"item": "tea", "pin": "••••"}
    assert [turn["state"]["slots"].get("item") for turn in one["turns"]] == [None, "tea", "tea", "tea"]
    whole = (await live.get("/user-data", user="u/1")).decode()
    assert [found["name"] for found in json.loads(whole)["conversations"]] == ["one", "two"]
    assert ("FailureEvent" in whole, "secretpin" in whole, "salt" in whole) == (True, False, False)


async def test_programs_export_and_erase_within_their_keys_scope(live):
    await live.deploy("elsewhere")
    await live.say("one", "/fail", user="u/1")
    await live.say("two", "hi")

    async def call(method, path, **terms):
        headers = {"Authorization": f"Bearer {await sync_to_async(create_key)('ada', **terms)}"}
        return await getattr(live.client, method)(f"/api/v1/bots/bot/{path}", headers=headers)

    for request in [("get", "users/u/1"), ("delete", "users/u/1"), ("delete", "conversations/two")]:
        for terms in ({"bots": ["elsewhere"]}, {"reads_transcripts": False}):
            assert (await call(*request, **terms)).status_code == 403
    [one] = json.loads(b"".join([part async for part in await call("get", "users/u/1")]))["conversations"]
    assert [event["type"] for event in one["turns"][0]["events"]] == ["UserMessageEvent", "BotMessageEvent"]
    assert "state" not in one["turns"][0]
    assert (await call("delete", "users/u/1")).json() == {"conversations": 1}
    assert [(await call("delete", "conversations/two")).status_code for _ in range(2)] == [200, 404]
    assert await live.names() == []


async def test_retention_deletes_what_it_announced_and_spares_handovers(live, monkeypatch):
    monkeypatch.setattr(erasing, "AT_ONCE", 1)
    await live.deploy("elsewhere")
    await live.say("old", "/order", MARKER, "1234")
    for name, message in {"older": "hi", "waiting": "/person", "revived": "hi"}.items():
        await live.say(name, message)
    await live.say("foreign", "hi", bot="elsewhere")
    await Summary.objects.aupdate(last_at=timezone.now() - timedelta(days=31))
    await live.say("revived", "again")
    assert await live.names(q=MARKER) == ["old"]

    await retention.sweep()
    assert await live.get("/retention/preview", days=30) == {"conversations": 2, "submissions": 1}
    assert await live.get("/retention/preview", days=32) == {"conversations": 0, "submissions": 0}
    await live.client.put("/api/editor/bots/bot/retention", {"days": 30}, content_type="application/json")
    assert await live.get("/retention") == {"days": 30}
    await retention.sweep()
    assert {found.name async for found in Conversation.objects.all()} == {"waiting", "revived", "foreign"}
    assert await tables_with(MARKER) == set()


async def test_retention_takes_a_copy_that_never_had_a_turn_of_its_own(live):
    for name, message in {"old": MARKER, "new": "hi"}.items():
        await live.say(name, message)
        await sync_to_async(copy_beginning)(Address("bot", "live", name), 1, f"{name}.copy")
    long_ago = timezone.now() - timedelta(days=31)
    await Summary.objects.filter(conversation__name="old").aupdate(last_at=long_ago)
    await Turn.objects.filter(conversation__name__startswith="old").aupdate(created_at=long_ago)
    await sync_to_async(retention.keep_for)("bot", 30)
    await retention.sweep()
    assert {found.name async for found in Conversation.objects.all()} == {"new", "new.copy"}


async def test_deleting_a_bot_loads_few_conversations_at_once_and_clears_the_index(live, monkeypatch):
    monkeypatch.setattr(erasing, "AT_ONCE", 2)
    for name in "edcba":
        await live.say(name, MARKER)
    assert len(await live.names(q=MARKER)) == 5
    left_when_loaded, ids = [], []

    def loaded(instance, **_):
        left_when_loaded.append(Conversation.objects.count())
        ids.append(instance.id)

    post_init.connect(loaded, Conversation)
    await sync_to_async(delete_bot)("bot", "ada")
    post_init.disconnect(loaded, Conversation)
    assert left_when_loaded == [5, 5, 3, 3, 1]
    assert max(ids[:2]) < min(ids[2:4]) < ids[4], "neighbours in the file go together"
    assert await tables_with(MARKER) == set()


def test_the_files_of_sqlite_keep_no_trace_and_a_backup_restores_the_search(start_server, tmp_path):
    server = start_server()
    author = Author(server)
    author.import_bot("bot", bot_files({"go": flow(form({"item": "text"}), text("{{ item }}"))}), deploy=True)
    key = author.new_key()
    chats = [ApiConversation(server, key, "bot") for _ in range(12)]
    for said in ("/go", "{word}", "{word} " * 900):
        for chat in chats:
            chat.send(said.format(word=MARKER if chat is chats[5] else "harmless"))
        found = author.call("GET", f"/bots/bot/conversations?q={MARKER}")["conversations"]

    def files_with_marker():
        return [
            path.name for path in (server.folder / "home").glob("*.sqlite3*") if MARKER.encode() in path.read_bytes()
        ]

    assert ([row["name"] for row in found], bool(files_with_marker())) == ([chats[5].name], True)
    http.delete(chats[5].url, headers=chats[5].headers).raise_for_status()
    assert files_with_marker() == []

    server.run("backup", tmp_path / "backup")
    Installation(tmp_path).run("restore", tmp_path / "backup")
    with closing(sqlite3.connect(tmp_path / "home/talkloom.sqlite3")) as restored:
        assert restored.execute("SELECT count(*) FROM conversation_search('harmless')").fetchone() == (11,)
