"""What an action server's answer does to the conversation."""

from collections.abc import Callable, Iterable, Mapping

from runtime.bot.expressions import printed
from runtime.engine import defaults, events, handover, reminders, stack
from runtime.engine.action_server.calling import Answer, call
from runtime.engine.action_server.names import slot_names_of
from runtime.engine.action_server.tracker import LISTEN
from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.engine.ports import Json
from runtime.engine.responses import Wording, wording_of
from runtime.engine.stack import Stop
from runtime.engine.state import Frame, Reminder
from runtime.engine.turn import Turn
from runtime.translation import tr

_OWN_KEYS = {"text", "buttons", "elements", "custom", "template", "response", "image", "attachment", "quick_replies"}


def say_all(turn: Turn, messages: Iterable[Json], slots: Mapping[str, object] | None = None) -> None:
    for message in messages:
        wording = _named_part(turn, message, turn.state.slots if slots is None else slots)
        wording.text = printed(message.get("text")) or wording.text
        wording.buttons += _buttons(message)
        wording.data = message.get("custom") or wording.data
        wording.image = printed(message.get("image")) or wording.image
        wording.attachment = message.get("attachment") or wording.attachment
        wording.cards = [_card(card) for card in _objects(message.get("elements"))] or wording.cards
        wording.say(turn)


def _card(card: Json) -> Wording:
    return Wording.of_card(printed(card.get("title")), printed(card.get("subtitle")), _buttons(card))


def _named_part(turn: Turn, message: Json, slots: Mapping[str, object]) -> Wording:
    if not (name := printed(message.get("response") or message.get("template"))):
        return Wording()
    if name not in turn.bot.response_names:
        fault = tr("The action server names the response {name!r}, which this bot lacks.", name=name)
        turn.record_failure(events.Failure(cause="http", message=fault))
        return Wording()
    ours = slot_names_of(turn.bot).ours
    return wording_of(turn, name, {**slots, **{ours(key): v for key, v in message.items() if key not in _OWN_KEYS}})


def _objects(listed: object) -> list[Json]:
    return [item for item in listed if isinstance(item, dict)] if isinstance(listed, list) else []


def _buttons(message: Json) -> list[events.MessageButton]:
    buttons = []
    for button in _objects(message.get("buttons")) + _objects(message.get("quick_replies")):
        title, payload = printed(button.get("title")), printed(button.get("payload") or button.get("url"))
        buttons.append(events.MessageButton(title=title, payload=payload or title))
    return buttons


def apply(turn: Turn, answer: Answer, running: Frame | None) -> None:
    """All but where the conversation goes next. As in Rasa, the messages see the slots as they were."""
    say_all(turn, answer.messages)
    match answer.wipes:
        case "restart":
            defaults.restart(turn, running)
        case "session_started":
            defaults.leave_behind(turn, running, slots_too=True)
            turn.state.last_active = turn.message.sent_at
        case "reset_slots":
            turn.assign_slots(_emptied(turn) | turn.bot.initial_slots())
        case "rewind":
            turn.assign_slots(
                {
                    name: old
                    for name, old in (_emptied(turn) | turn.slots_before).items()
                    if _has_changed(turn, name, old)
                }
            )
    turn.assign_slots(answer.slots)
    for change in answer.reminders:
        if isinstance(change, Reminder):
            reminders.schedule(turn, change)
        else:
            reminders.cancel(turn, *change)
    say_all(turn, answer.later_messages)
    turn.pending.text = answer.next_text or turn.pending.text
    if answer.pauses:
        handover.pause(turn)


def _emptied(turn: Turn) -> dict[str, object]:
    return dict.fromkeys(turn.state.slots.keys() - {REQUESTED_SLOT})


def _has_changed(turn: Turn, name: str, old: object) -> bool:
    return name != REQUESTED_SLOT and turn.state.slots.get(name) != old


async def run(turn: Turn, action: str, running: Frame | None, upcoming: str | None = None) -> Stop | None:
    """Runs an action and what follows up on it, unless that is `upcoming` anyway. None if its flow goes on."""
    answer = await call(turn, action)
    apply(turn, answer, running)
    if answer.ends_form:
        defaults.deactivate_form(turn, running)
    if answer.rejects:
        answer.follow_up = "action_default_fallback"
    is_cut_short = answer.pauses or answer.next_text is not None
    if answer.follow_up not in (None, upcoming) and not is_cut_short:
        return await follow_up(turn, answer.follow_up or "", running)
    if is_cut_short or (answer.wipes in ("rewind", "restart") and not answer.follow_up):
        return _listen(turn, running)
    return None


async def follow_up(turn: Turn, name: str, running: Frame | None) -> Stop | None:
    """None if the running flow goes on."""
    if name in turn.bot.response_names or name.startswith("utter_"):
        say_all(turn, [{"response": name}])
    elif name == "action_deactivate_loop":
        defaults.deactivate_form(turn, running)
    elif name == LISTEN:
        return _listen(turn, running)
    elif flow := _flow_for(turn, name):
        _leave(turn, running)
        stack.start_flow(turn, flow)
        return Stop.ELSEWHERE
    elif default := _DEFAULTS.get(name):
        default(turn, running)
        _leave(turn, running)
        return Stop.ELSEWHERE
    else:
        return await run(turn, name, running)
    return None


_DEFAULTS: dict[str, Callable[[Turn, Frame | None], None]] = {
    "action_restart": defaults.restart,
    "action_session_start": defaults.start_session,
    "action_default_fallback": lambda turn, _: defaults.fall_back(turn),
}


def _flow_for(turn: Turn, name: str) -> str | None:
    settings, flows = turn.bot.settings, turn.bot.flows
    overrides = {
        "action_restart": settings.restart_flow,
        "action_session_start": settings.session_start_flow,
        "action_default_fallback": settings.fallback_flow,
    }
    open_form = (frame.flow for frame in turn.state.stack if frame.form and frame.node == name)
    holding = (flow_id for flow_id, flow in flows.items() if any(form.id == name for form in flow.forms))
    return overrides.get(name) or next(open_form, None) or (name if name in flows else next(holding, None))


def _listen(turn: Turn, running: Frame | None) -> Stop:
    _leave(turn, running)
    return Stop.FOR_USER


def _leave(turn: Turn, running: Frame | None) -> None:
    for errand in stack.errands(turn.state.stack):
        if errand[-1] is running:
            stack.remove(turn, errand)
