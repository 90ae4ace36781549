import pytest

from tests.support.canned_actions import CannedActions


@pytest.fixture
def server():
    actions = CannedActions()
    yield actions
    actions.close()


@pytest.fixture
def play(chat_with):
    """What the bot says to each message of a new conversation, as one text a turn."""

    async def played(project, *messages):
        chat = chat_with(project.bot, model=False)
        replies = [await chat.send(message) for message in messages]
        assert [failure for reply in replies for failure in reply.payloads("FailureEvent")] == []
        return [" ".join(reply.texts) for reply in replies]

    return played
