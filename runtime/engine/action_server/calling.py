"""Runs an action on the server, and reads its answer. Nothing is changed here."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic_core import from_json, to_json

from runtime.bot.slots import USER
from runtime.engine import fingerprints
from runtime.engine.action_server.domain import domain_of
from runtime.engine.action_server.names import SlotNames, slot_names_of
from runtime.engine.action_server.reminding import Cancellation, by_entity, reminder_change
from runtime.engine.action_server.tracker import tracker_of
from runtime.engine.commands import command_text
from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.engine.masking import MASK
from runtime.engine.ports import Json, StepFailed, WebRequest
from runtime.engine.requests import send, url_of
from runtime.engine.script_calls import idempotency_key
from runtime.engine.slot_values import from_json_text
from runtime.engine.state import Reminder
from runtime.engine.structured import redacted_data
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS, Turn
from runtime.translation import tr

VERSION = "3.6.21"  # the SDK warns of a caller of another major version
_KEYS_OF_BUTTONS_AND_CARDS = {"title", "subtitle", "payload", "url", "buttons"}


class ServerEvent(BaseModel):
    model_config = ConfigDict(extra="allow")

    event: str
    name: str | None = None
    value: Any = None
    text: str | None = None
    data: Json | None = None
    parse_data: Json | None = None


class _Body(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True)  # it is cut short there, so no mask would find it

    events: list[ServerEvent] | None = None
    responses: list[Json] | None = None


@dataclass
class Answer:
    """What the events add up to."""

    messages: list[Json] = field(default_factory=list)
    later_messages: list[Json] = field(default_factory=list)
    """Those that came as events, and so follow the changes."""
    slots: dict[str, Any] = field(default_factory=dict)
    wipes: str | None = None
    """The last of `restart`, `session_started`, `reset_slots` and `rewind`. `slots` holds what came after it."""
    ends_form: bool = False
    follow_up: str | None = None
    next_text: str | None = None
    rejects: bool = False
    pauses: bool = False
    reminders: list[Reminder | Cancellation] = field(default_factory=list)


async def call(
    turn: Turn, action: str, slots: Mapping[str, object] | None = None, candidates: Mapping[str, object] | None = None
) -> Answer:
    """Raises StepFailed."""
    turn.mask.learn_from(slots or {})  # the server may quote a value that it refuses
    try:
        return await _answer_to(turn, action, _request(turn, action, slots, candidates))
    except StepFailed:
        turn.server_has_failed = True
        raise


async def _answer_to(turn: Turn, action: str, request: WebRequest) -> Answer:
    record, text = await send(turn, request, lambda text: _masked(turn, text))
    if record.status == 400:
        return Answer(rejects=True)
    if record.status == 404:
        raise StepFailed("http", tr("The action server has no action {name!r}, or its URL is wrong.", name=action))
    if record.status != 200:
        message = tr(
            "The action {name} has failed with status {status}; see its server's log.",
            name=action,
            status=record.status,
        )
        raise StepFailed("http", message)
    try:
        answer = _read(_Body.model_validate(turn.mask.without_secrets(from_json_text(text))), slot_names_of(turn.bot))
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise StepFailed(
            "http", tr("The answer of {name} cannot be read: {error!s:.300}", name=action, error=error)
        ) from None
    for said in (*answer.messages, *answer.later_messages) if turn.bot.redactor else ():
        for key in said.keys() - {"response", "template"}:
            said[key] = await redacted_data(turn, said[key], _KEYS_OF_BUTTONS_AND_CARDS)
    return answer


def _request(
    turn: Turn, action: str, slots: Mapping[str, object] | None, candidates: Mapping[str, object] | None
) -> WebRequest:
    if (server := turn.bot.settings.action_server) is None:
        raise StepFailed("http", tr("{name!r} needs an `action_server` in the bot's settings", name=action))
    tracker = tracker_of(turn, action, turn.state.slots if slots is None else slots, candidates)
    # Only told, and neither stored nor part of the gist, since it may hold a login.
    opening = {"session_started_metadata": turn.message.metadata} if turn.opens_session else {}
    told = tracker | {"slots": tracker["slots"] | opening}
    head = {"next_action": action, "sender_id": tracker["sender_id"], "tracker": told, "version": VERSION}
    body = b'%b,"domain":%b}' % (to_json(head, serialize_unknown=True)[:-1], domain_of(turn.bot))
    said = {key: value for key, value in tracker["latest_message"].items() if key != "metadata"}
    gist = to_json(
        [action, said, fingerprints.of_slots(tracker["slots"]), tracker["active_loop"]], serialize_unknown=True
    )
    headers = {"content-type": "application/json", fingerprints.IDEMPOTENCY_HEADER: idempotency_key(turn, action)}
    return WebRequest(turn.place, "POST", url_of(turn, server), headers, body, server.timeout, action, gist)


def _masked(turn: Turn, text: str) -> str:
    """Also an answer that cannot be followed is recorded."""
    if not turn.mask.is_needed:
        return text
    with suppress(ValueError):
        if (hidden := _without_sensitive(turn, slot_names_of(turn.bot), parsed := from_json(text))) != parsed:
            text = to_json(hidden).decode()
    return turn.mask.json_text(text)


def _without_sensitive(turn: Turn, names: SlotNames, data: Any, name: object = None) -> Any:
    """A value is named by its key or, in an event or an entity, by its neighbour."""
    is_sensitive = isinstance(name, str) and (
        names.ours(name) in turn.mask.names or name in turn.bot.sensitive_entities
    )
    if is_sensitive and data is not None:
        turn.mask.learn(data)
        return MASK
    if isinstance(data, dict):
        named = {"value": data.get("name") or data.get("entity")}
        return {key: _without_sensitive(turn, names, item, named.get(key) or key) for key, item in data.items()}
    return [_without_sensitive(turn, names, item) for item in data] if isinstance(data, list) else data


def _read(body: _Body, names: SlotNames) -> Answer:
    answer = Answer(messages=body.responses or [])
    for event in body.events or ():
        _note_change(answer, event, names)
        _note_way_on(answer, event)
    if USER in (*answer.slots, answer.slots.get(REQUESTED_SLOT)):
        raise ValueError(tr("`user` is the signed-in customer, whom no slot can stand for; choose another name"))
    if len(answer.next_text or "") > MAX_MESSAGE_CHARACTERS:
        raise ValueError(tr("the event `user` holds more than {most:,} characters", most=MAX_MESSAGE_CHARACTERS))
    return answer


def _note_change(answer: Answer, event: ServerEvent, names: SlotNames) -> None:
    match event.event:
        case "slot" if event.name:
            answer.slots.update([names.for_us(event.name, event.value)])
        case "restart" | "session_started" | "reset_slots" | "rewind":
            # To go back a message, or to empty the slots, is less than the restart before it.
            is_lesser = answer.wipes in ("restart", "session_started") and event.event in ("reset_slots", "rewind")
            answer.slots, answer.wipes = {}, answer.wipes if is_lesser else event.event
        case "undo":
            answer.slots = {}
        case "bot":
            answer.later_messages.append({**(event.data or {}), "text": event.text})
        case "reminder" | "cancel_reminder":
            answer.reminders.append(reminder_change(event.model_dump()))


def _note_way_on(answer: Answer, event: ServerEvent) -> None:
    """Events such as `action` and `loop_interrupted` only annotate Rasa's own history."""
    match event.event:
        case "active_loop" | "form":
            answer.ends_form, answer.follow_up = not event.name, event.name or answer.follow_up
        case "followup":
            answer.follow_up = event.name
        case "user":
            answer.next_text = _as_text(event)
        case "action_execution_rejected":
            answer.rejects = True
        case "pause" | "resume":
            answer.pauses = event.event == "pause"


def _as_text(event: ServerEvent) -> str | None:
    parsed = event.parse_data or {}
    if not (intent := (parsed.get("intent") or {}).get("name")):
        return event.text
    return command_text(str(intent), by_entity(parsed.get("entities") or []))
