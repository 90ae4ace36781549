"""Making a test from a conversation."""

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError

from flows_editor.api.bots import existing_bot, existing_draft
from flows_editor.api.schemas import Schema
from flows_editor.api.transcripts import existing_conversation
from runtime.conversations import store
from runtime.conversations.models import Turn
from runtime.engine.state import State
from runtime.testing.document import TestDocument, as_document
from runtime.testing.recording.conversation import MAX_STEPS, NothingToRecord, PastTurn, record
from talkloom.teams import audit
from talkloom.teams.guards import Needs

router = Router(tags=["tests"], auth=Needs("author"))


class RecordedTest(Schema):
    test: TestDocument
    notes: list[str]
    """What the test cannot repeat, and what its author has to fill in."""


@router.get("/bots/{bot}/dev-chats/{conversation}/test", response=RecordedTest, exclude_unset=True)
def record_dev_chat(request: HttpRequest, bot: str, conversation: str, actions: bool = False) -> RecordedTest:
    """Saves nothing. With `actions`, what those did is recorded too, and their scripts do not run in the test."""
    rows = Turn.objects.filter(conversation__bot=bot, conversation__stage="draft", conversation__name=conversation)
    return _recorded(bot, rows, actions)


@router.get("/bots/{bot}/conversations/{int:conversation}/test", response=RecordedTest, exclude_unset=True)
def record_transcript(request: HttpRequest, bot: str, conversation: int, actions: bool = False) -> RecordedTest:
    """As for a dev chat. The test takes a user's words out of the reach of erasure, so it is logged."""
    live = existing_conversation(existing_bot(bot).id, conversation)
    recorded = _recorded(bot, Turn.objects.filter(conversation=live.pk), actions)
    audit.record(request.user.get_username(), "conversation.recorded", bot, f"#{conversation}")
    return recorded


def _recorded(bot: str, rows: QuerySet[Turn], actions: bool) -> RecordedTest:
    draft = existing_draft(bot).parsed()
    try:
        test, notes = record(draft, [_past(row) for row in rows.order_by("number")[: MAX_STEPS + 1]], actions=actions)
    except NothingToRecord as refusal:
        raise HttpError(422, str(refusal)) from None
    return RecordedTest(test=as_document(test), notes=notes)


def _past(row: Turn) -> PastTurn:
    state = State.model_validate_json(row.state)
    # The row's own time is that of the turn's end.
    return PastTurn(store.EVENTS.validate_json(row.events), state, state.last_active or row.created_at)
