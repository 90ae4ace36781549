"""What a turn, and an idle server, ask of the database."""

import re
from types import SimpleNamespace

import httpx2
import pytest
from asgiref.sync import sync_to_async
from django.db.backends.utils import CursorWrapper

from runtime.conversations import store, turns
from runtime.conversations.keys import create_key
from runtime.conversations.statements import MOST_PARAMETERS
from runtime.inbox.timeouts import timeouts
from runtime.reminders.schedule import reminders
from runtime.transcripts import indexing
from runtime.transcripts.models import Summary
from runtime.widget import publishing
from runtime.widget.models import Widget
from talkloom.asgi import application
from tests.support.bots import flow, form, llm, text
from tests.support.insights import deploy, talk

FLOWS = {
    "book": flow(form({"name": "text", "guests": "integer", "email": "email"}), text("Booked.")),
    "person": flow({"type": "handover"}),
    "chat": flow(llm(), examples=None),
}


@pytest.fixture
async def statements(transactional_db, monkeypatch):
    """The verb and the first table of each, from any thread. Each row of an `executemany` counts."""
    await deploy(FLOWS, fallback_flow="chat")
    seen, run = [], CursorWrapper._execute_with_wrappers

    def noting(cursor, sql, params, many, executor):
        if table := re.search(r'(?:FROM|INTO|UPDATE)\s+"?([a-z]+_[a-z]+)', sql):
            seen.extend([f"{sql.split()[0]} {table[1]}"] * (len(params) if many else 1))
        return run(cursor, sql, params, many, executor)

    monkeypatch.setattr(CursorWrapper, "_execute_with_wrappers", noting)
    return seen


def derived(statements):
    return sorted(statement for statement in statements if "conversations_" not in statement)


async def store_together(statements, count, *messages):
    """The last message of that many conversations, in one batch."""
    held = []

    async def hold(turn):
        held.append(turn)

    for number in range(count):
        await talk(*messages[:-1], name=f"c{number}")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(store, "append", hold)
            await talk(messages[-1], name=f"c{number}")
    statements.clear()
    await sync_to_async(store._append)(held)


@pytest.mark.parametrize("count", [1, 8])
async def test_what_follows_from_form_turns_takes_four_statements(statements, count):
    await store_together(statements, count, "/book", "Ada")
    assert derived(statements) == [
        "INSERT insights_count",
        "INSERT insights_openforms",
        "INSERT transcripts_summary",
        "SELECT insights_openforms",
    ]


async def test_a_handover_takes_one_more_than_a_plain_turn(statements):
    await store_together(statements, 1, "/person", "Anyone?")
    assert derived(statements) == ["INSERT inbox_openhandover", "INSERT insights_count", "INSERT transcripts_summary"]


async def test_a_batch_with_more_parameters_than_a_statement_takes_is_stored_whole(statements):
    await store_together(statements, count := MOST_PARAMETERS // 17 + 1, "/book")
    assert statements.count("INSERT transcripts_summary") == 2
    assert await Summary.objects.acount() == count


async def test_an_idle_chore_takes_one_statement(statements):
    for chore in (indexing.keep_up, timeouts.meet, reminders.meet):
        await chore()
    assert statements == ["SELECT transcripts_summary", "SELECT inbox_openhandover", "SELECT reminders_nextreminder"]


class Client:
    """Each method posts the next message of one conversation through a channel."""

    def __init__(self, key):
        transport, headers = httpx2.ASGITransport(application), {"Authorization": f"Bearer {key}"}
        self.http = httpx2.AsyncClient(transport=transport, base_url="http://localhost/api", headers=headers)
        self.history, self.turns = [], 0

    async def api(self, message):
        return await self.http.post("/v1/bots/bot/conversations/c/messages", json={"text": message})

    async def rest(self, message):
        return await self.http.post("/v1/bots/bot/webhooks/rest/webhook", json={"message": message})

    async def widget(self, message):
        body, self.turns = {"id": str(self.turns), "text": message, "after": self.turns}, self.turns + 1
        token = {"Authorization": f"Bearer {'0' * 64}"}
        return await self.http.post("/widget/bot/conversation", json=body, headers=token)

    async def openai(self, message):
        self.history.append({"role": "user", "content": message})
        answer = await self.http.post("/v1/chat/completions", json={"model": "bot", "messages": self.history})
        self.history.append(answer.json()["choices"][0]["message"])
        return answer


# How many statements each takes beyond the chat API's: in a form, and for a model's reply.
@pytest.mark.parametrize(("channel", "more"), [("rest", [0, 0]), ("widget", [2, 3]), ("openai", [8, 8])])
async def test_a_channel_adds_few_statements_to_a_turn(
    statements, monkeypatch, chat_model, model_server, channel, more
):
    async def scripted():
        return chat_model

    async def count(say, message, answer):
        statements.clear()
        assert answer in (await say(message)).text
        # Keys and widgets are read once a second, however many turns there are.
        return sum(not re.match("SELECT .*_(apikey|widget)", statement) for statement in statements)

    async def counts(say):
        await say("/book")
        in_form = await count(say, "Ada", "guests?")
        await say("/cancel")
        return [in_form, await count(say, "say: Hello", "Hello")]

    monkeypatch.setattr(turns, "current_model", scripted)
    await sync_to_async(publishing.change)(Widget(bot_id="bot", title="Inn"), published=True)
    client = Client(await sync_to_async(create_key)("ada"))
    usual, own = await counts(client.api), await counts(getattr(client, channel))
    assert [mine - theirs for mine, theirs in zip(own, usual, strict=True)] == more


async def test_a_backlog_of_the_search_index_leaves_the_database_to_turns_between_its_batches(statements, monkeypatch):
    async def pause(seconds):
        pauses.append(seconds)

    pauses = []
    await store_together(statements, 5, "/book")
    monkeypatch.setattr(indexing, "AT_ONCE", 2)
    monkeypatch.setattr(indexing, "asyncio", SimpleNamespace(sleep=pause))
    await indexing.keep_up()
    assert pauses == [indexing.LONGEST_PAUSE_SECONDS] * 2
    assert not await Summary.objects.filter(indexed_turns=0).aexists()
