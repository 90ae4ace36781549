"""Counts live turns as they are stored, so that no chart ever reads the log."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from django.db.backends.utils import CursorWrapper

from runtime.bot.model import Bot
from runtime.bot.nodes import FormNode
from runtime.conversations.store import NewTurn
from runtime.engine.commands import parse_command
from runtime.engine.events import Failure, ModelCall, Place
from runtime.engine.forms.open_form import REJECTED_SLOT
from runtime.engine.masking import MASK
from runtime.engine.words import words_of
from runtime.insights import latency
from runtime.insights.form_runs import FormRuns
from runtime.insights.ledger import MAX_TEXT_CHARACTERS, Cell, Ledger, name_of
from runtime.sdk.redaction import Redaction, RedactionFailed

RejectedBy = Literal["type", "limit", "field_validator", "form_validator"]

MOST_TOKENS = 10**9  # a model's server may claim anything
_EXCEPTION = re.compile(r"([A-Za-z_][\w.]*)(?::|$)")


def count_turns(turns: list[NewTurn], cursor: CursorWrapper, now: datetime, **_: object) -> None:
    ledger, runs = Ledger(now), FormRuns(cursor, turns, now)
    cells: dict[int, Cell] = {}
    for turn in turns:
        if (bot := turn.at.snapshot) and (deployment := turn.at.deployment_id):
            if not (cell := cells.get(deployment)):
                day = now.astimezone(ZoneInfo(bot.settings.timezone)).date()
                cell = cells[deployment] = Cell(turn.address.bot, deployment, day.isoformat())
            _count_traffic(turn, cell, ledger)
            _count_trouble(turn, bot, cell, ledger)
            runs.follow(turn, bot, cell, ledger)
    runs.write()
    ledger.write(cursor)


def _count_traffic(turn: NewTurn, cell: Cell, ledger: Ledger) -> None:
    has_reply = False
    for event in turn.events:
        match event.type:
            case "UserMessageEvent":
                ledger.add(cell, "traffic", "messages")
            case "BotMessageEvent":
                has_reply = True
                if event.payload.human and (before := turn.state_before.handover) and not before.answered:
                    ledger.add(cell, "traffic", "handovers_answered")
            case "HandoverEvent" if event.payload.did in ("began", "timed_out"):
                ledger.add(cell, "traffic", f"handovers_{event.payload.did}")
            case "ModelCallEvent":
                _count_tokens(event.payload, cell, ledger)
    if turn.number == 1:
        ledger.add(cell, "traffic", "conversations")
    if turn.channel != "studio" and (has_reply or not turn.state.handover):
        ledger.add(cell, "latency", str(latency.bucket_of(turn.milliseconds)))


def _count_trouble(turn: NewTurn, bot: Bot, cell: Cell, ledger: Ledger) -> None:
    unclaimed = ""
    for event in turn.events:
        if event.type == "UnclaimedEvent":
            unclaimed = event.payload.text.strip()
        elif event.type == "FailureEvent":
            ledger.add(cell, "failure", event.payload.cause)
            ledger.sight(cell, turn.conversation_id, "failure", _name_of(event.payload), event.payload.message)
    if unclaimed and not parse_command(unclaimed):
        ledger.add(cell, "unclaimed", "")
        if MASK not in unclaimed:
            ledger.sight(cell, turn.conversation_id, "unclaimed", "", unclaimed, _normalised(unclaimed))
    for name, message in dict.fromkeys(_rejections(turn, bot)):
        ledger.add(cell, "rejection", name)
        ledger.sight(cell, turn.conversation_id, "rejection", name, message, grouped_by=message)


def _count_tokens(call: ModelCall, cell: Cell, ledger: Ledger) -> None:
    ledger.add(cell, "traffic", "model_calls")
    if not (call.prompt_tokens or call.completion_tokens):  # some servers report zeros in place of nothing
        ledger.add(cell, "traffic", "calls_without_usage")
    for name, tokens in (("prompt_tokens", call.prompt_tokens), ("completion_tokens", call.completion_tokens)):
        ledger.add(cell, "traffic", name, min(max(tokens or 0, 0), MOST_TOKENS))


def _normalised(text: str) -> str:
    """As the engine compares a message with an example."""
    text = text[:MAX_TEXT_CHARACTERS]
    return " ".join(words_of(text)) or text


def _name_of(failure: Failure) -> str:
    """A script's failures count as one wherever it is called; the others, by their node."""
    if failure.script:
        exception = _EXCEPTION.match(failure.message)
        return name_of(failure.cause, None, None, failure.script, failure.line, exception and exception[1])
    flow, node = (failure.place.flow, failure.place.node) if failure.place else (None, None)
    return name_of(failure.cause, flow, node, None, None, None)


class _Rejection(NamedTuple):
    name: str
    message: str


def _rejections(turn: NewTurn, bot: Bot) -> Iterator[_Rejection]:
    place: Place | None = None
    by_script = False

    def rejection(field: str | None, by: RejectedBy, message: str) -> _Rejection:
        return _Rejection(name_of(*_form_with(field, place, turn, bot), field, by), message)

    for event in turn.events:
        match event.type:
            case "NodeEnteredEvent":
                place = event.payload
            case "ValueRefusedEvent":
                refused = event.payload
                yield rejection(refused.field, "limit" if refused.reason == "limit" else "type", refused.message)
            case "ScriptRunEvent" if event.payload.outcome == "rejected":
                run = event.payload
                by_script = run.kind == "form_validator"
                if run.kind == "field_validator":
                    yield rejection(run.field, "field_validator", _as_sent(run.message or "", bot))
            # It also follows a crash, which is no rejection, and a limit, which has been counted.
            case "FormValidationErrorEvent" if by_script:
                by_script, status, failed = False, event.payload.validation_status, event.payload.failed_slots
                if status.type == "ValidationFailureStatus":
                    field = None if REJECTED_SLOT in failed else next(iter(failed), None)
                    yield rejection(field, "form_validator", status.message)


def _form_with(field: str | None, entered: Place | None, turn: NewTurn, bot: Bot) -> tuple[str | None, str | None]:
    """The form that waits also takes values in passing, without being entered. A slot of the bot has no form."""
    for place in filter(None, (entered, turn.state_before.place)):
        node = flow.by_id.get(place.node) if (flow := bot.flows.get(place.flow)) else None
        if isinstance(node, FormNode) and (field is None or node.field(field)):
            return place.flow, place.node
    return None, None


def _as_sent(message: str, bot: Bot) -> str:
    """The trace has a script's message from before `redact`, which is for authors alone."""
    try:
        return (Redaction(bot.redactor).whole(message) if bot.redactor else message).strip()
    except RedactionFailed:
        return ""
