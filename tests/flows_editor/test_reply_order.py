import asyncio
import threading

import pytest

from flows_editor.dev_chat import replies
from runtime.bot.problems import FaultyBot
from runtime.conversations.store import Address
from runtime.conversations.turns import Message

pytestmark = pytest.mark.django_db(transaction=True)


async def test_a_draft_that_is_slow_to_read_holds_up_only_its_own_conversation(monkeypatch):
    read, go_on = [], threading.Event()

    def runnable_draft(bot):
        read.append(bot)
        if bot == "large":
            go_on.wait()
        raise FaultyBot([])

    monkeypatch.setattr(replies, "runnable_draft", runnable_draft)
    first, second, other = (
        replies.Reply(Address(bot, "draft", "one"), Message("hi")).last_frame for bot in ("large", "large", "small")
    )
    try:
        await asyncio.wait_for(other, 10)
        assert read.count("large") <= 1
    finally:
        go_on.set()
        await asyncio.gather(first, second)
