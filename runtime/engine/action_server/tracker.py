"""The conversation as an action server expects it described."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from pydantic_core import to_json, to_jsonable_python

from runtime.bot.nodes import FormNode, ResponseNode, ServerActionNode
from runtime.engine import events
from runtime.engine.action_server.names import SlotNames, slot_names_of
from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.engine.ports import Json
from runtime.engine.turn import Turn

LISTEN, NO_INTENT = "action_listen", "nlu_fallback"
TRAIL_EVENTS, TRAIL_EVENT_BYTES = 100, 2000


def tracker_of(turn: Turn, action: str, slots: Mapping[str, object], candidates: Mapping[str, object] | None) -> Json:
    """The SDK validates the slots whose events come last. Those are the `candidates`."""
    names, form, now = slot_names_of(turn.bot), turn.active_form, turn.message.sent_at.timestamp()
    known = {**dict.fromkeys([*turn.bot.declared_slots, REQUESTED_SLOT]), **slots}
    # The trail is short, and an action that carries slots over to a new session finds them only among the events.
    # The trail lacks sensitive values, so these follow it.
    sensitive = {name: turn.slots_before.get(name) for name in turn.mask.names}
    others = {name: value for name, value in turn.slots_before.items() if name not in sensitive}
    past = [_action("action_session_start"), {"event": "session_started"}, *_slot_events(others, names, True)]
    past += [*turn.state.trail, *_slot_events(sensitive, names, True), *_events_of(turn, names, slots)]
    if candidates is not None:
        past += [_action(form or "action_extract_slots"), *_slot_events(candidates, names)]
    elif past[-1] == _action(action):  # its node has been entered, but it has yet to run
        past.pop()
    latest_action = next(event["name"] for event in reversed(past) if event["event"] == "action")
    return {
        "sender_id": turn.message.conversation_id,
        "slots": dict(names.for_them(name, value) for name, value in known.items()),
        "latest_message": latest_message(turn),
        "latest_event_time": now,
        "followup_action": None,
        "paused": False,
        "events": [{"timestamp": now} | event for event in past],
        "latest_input_channel": "rest",
        "active_loop": {"name": form, "is_interrupted": False, "rejected": False} if form else {},
        "latest_action": {"action_name": latest_action},
        "latest_action_name": latest_action,
    }


def latest_message(turn: Turn) -> Json:
    if turn.message.text is None and not turn.intent:
        return {"intent": {}, "entities": [], "text": None, "metadata": {}}
    intent = {"name": turn.intent or NO_INTENT, "confidence": 1.0}
    entities = [
        {"additional_info" if key == "details" else key: v for key, v in asdict(mention).items() if v is not None}
        for mention in turn.mentions
    ]
    message: Json = {"text": turn.words, "intent": intent, "intent_ranking": [intent], "entities": entities}
    if turn.topic:
        key = f"{turn.intent}/{turn.topic}"
        chosen = {"response": {"intent_response_key": key, "utter_action": f"utter_{key}", "confidence": 1.0}}
        message["response_selector"] = {"all_retrieval_intents": [turn.intent], "default": chosen, turn.intent: chosen}
    return message | {"metadata": turn.message.metadata or {}}


def extend_trail(turn: Turn) -> None:
    """After the turn's events have been masked."""
    stamp = {"timestamp": turn.message.sent_at.timestamp()}
    added = [
        _to_keep(turn, to_jsonable_python(stamp | event)) for event in _events_of(turn, slot_names_of(turn.bot), {})
    ]
    earlier = [] if turn.restarted else turn.state.trail
    turn.state.trail = [*earlier, *(e for e in added if len(to_json(e)) <= TRAIL_EVENT_BYTES)][-TRAIL_EVENTS:]


def _to_keep(turn: Turn, event: Json) -> Json:
    """Without what the log lacks too: sensitive values, and a client's metadata, which may hold a login."""
    if event["event"] == "user":
        parsed, found = event["parse_data"], [] if turn.mask.covers_message else event["parse_data"]["entities"]
        entities = [turn.mask.slots({one["entity"]: one})[one["entity"]] for one in found]
        kept = {"text": event["text"], "entities": [one for one in entities if isinstance(one, dict)], "metadata": {}}
        return event | {"parse_data": parsed | kept, "metadata": {}}
    return event | {"data": turn.mask.slots(event["data"])} if event["event"] == "bot" else event


def _action(name: str) -> Json:
    return {"event": "action", "name": name}


def _slot_events(slots: Mapping[str, object], names: SlotNames, only_filled: bool = False) -> list[Json]:
    pairs = (names.for_them(name, value) for name, value in slots.items() if value is not None or not only_filled)
    return [{"event": "slot", "name": name, "value": value} for name, value in pairs]


def _events_of(turn: Turn, names: SlotNames, unmasked: Mapping[str, object]) -> Iterator[Json]:
    """A sensitive slot has its value from `unmasked`, or no event: an action would take the mask for its value."""
    for event in turn.events:
        match event:
            case events.UserMessageEvent(payload=said):
                parsed = latest_message(turn)
                yield _action(LISTEN)
                user = {
                    "text": said.text,
                    "parse_data": parsed,
                    "metadata": parsed["metadata"],
                    "input_channel": "rest",
                }
                yield {"event": "user", **user}
            case events.ReminderEvent(payload=events.ReminderStep(did="due", intent=intent)):
                yield _action(LISTEN)
                yield {"event": "user", "text": f"EXTERNAL: {intent}", "parse_data": latest_message(turn)}
            case events.BotMessageEvent(payload=sent):
                buttons = [button.model_dump() for button in sent.buttons] or None
                data = {"buttons": buttons, "custom": sent.data, "image": sent.image, "attachment": sent.attachment}
                yield {"event": "bot", "text": sent.text or None, "data": data, "metadata": {}}
            case events.SlotsChangedEvent(payload=changed):
                hidden = {
                    name for name, value in changed.slots.items() if name in turn.mask.names and value is not None
                }
                shown = {name: value for name, value in changed.slots.items() if name not in hidden}
                yield from _slot_events(shown | {name: unmasked[name] for name in hidden if name in unmasked}, names)
            case events.NodeEnteredEvent(payload=place):
                yield from _actions_of(turn.bot.flows[place.flow].by_id[place.node])
            case events.FormEvent(payload=events.FormStep(did="began")):
                yield {"event": "active_loop", "name": turn.active_form}
            case events.FormValidationSuccessEvent():
                yield {"event": "active_loop", "name": None}


def _actions_of(node: object) -> Iterator[Json]:
    match node:
        case ResponseNode(response=str(name)) | ServerActionNode(action=name) | FormNode(id=name):
            yield _action(name)
