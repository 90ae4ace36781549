"""Decides where a message goes: to a built-in command, the open form, or a flow that it starts."""

from runtime.bot.nodes import FormNode
from runtime.engine.commands import Command, command_text, parse_command
from runtime.engine.events import MessageButton
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.forms.understanding import Offer, from_button, understand
from runtime.engine.routing import route, router_of
from runtime.engine.state import Frame
from runtime.engine.turn import Turn

SUGGESTIONS = 5


async def dispatch(turn: Turn) -> Offer:
    """Puts the flow that is to run on top of the stack, and returns what the message offers to it."""
    text, form, router = turn.message.text, open_form(turn), router_of(turn.bot)
    if text is None:
        return start_flow(turn, turn.bot.settings.start_flow)
    if (command := parse_command(text)) and (offer := _obey(turn, form, command)):
        return offer
    if form:
        return await _to_form(form, text)
    if flow := router.by_example(text):
        return start_flow(turn, flow)
    if not command and (found := await route(turn, text)):
        start_flow(turn, found.flow)
        return Offer(found.values)
    if not turn.bot.settings.fallback_flow:
        turn.say(turn.phrases.not_understood, _suggestions(turn, text))
    return start_flow(turn, turn.bot.settings.fallback_flow)


def start_flow(turn: Turn, flow: str | None) -> Offer:
    """A flow that is open already goes on where it was, so that no answer is lost."""
    if flow:
        stack = turn.state.stack
        frame = next((frame for frame in stack if frame.flow == flow), None)
        stack[:] = [other for other in stack if other is not frame]
        stack.append(frame or Frame(flow=flow, node=turn.bot.flows[flow].nodes[0].id))
    return Offer()


def open_form(turn: Turn) -> OpenForm | None:
    if not turn.state.stack:
        return None
    frame = turn.state.stack[-1]
    node = turn.bot.flows[frame.flow].by_id[frame.node]
    return OpenForm(turn, node, frame.form) if isinstance(node, FormNode) and frame.form else None


def _obey(turn: Turn, form: OpenForm | None, command: Command) -> Offer | None:
    if flow := router_of(turn.bot).by_name(command.name):
        if command.values is None:
            turn.say(turn.phrases.bad_values)
            return Offer()
        start_flow(turn, flow)
        return Offer(command.values)
    if command.name.lower() == "restart":
        return _restart(turn)
    if command.name.lower() == "cancel":
        return _cancel(turn, form)
    if form is None:
        return None
    if (offer := from_button(form, command)) is None:
        turn.say(turn.phrases.unknown_command)
    return offer or Offer()


async def _to_form(form: OpenForm, text: str) -> Offer:
    turn, asked = form.turn, form.node.field(form.state.asked)
    is_a_button = asked and text in (*asked.choices, turn.phrases.yes, turn.phrases.no) and asked.type != "text"
    flow = None if is_a_button else router_of(turn.bot).by_example(text)
    if flow and flow != turn.state.stack[-1].flow:
        return start_flow(turn, flow)
    offer = await understand(form, text)
    return _cancel(turn, form) if offer.cancel else offer


def _restart(turn: Turn) -> Offer:
    turn.set_slots(dict.fromkeys(turn.state.slots))
    turn.state.slots.clear()
    turn.state.stack.clear()
    turn.restarted = True
    if not turn.bot.settings.start_flow:
        turn.say(turn.phrases.restarted)
    return start_flow(turn, turn.bot.settings.start_flow)


def _cancel(turn: Turn, form: OpenForm | None) -> Offer:
    if form:
        form.store({})
        turn.state.stack.pop()
    turn.say(turn.phrases.cancelled if form else turn.phrases.nothing_to_cancel)
    return Offer()


def _suggestions(turn: Turn, text: str) -> list[MessageButton]:
    router = router_of(turn.bot)
    return [
        MessageButton(title=next(iter(router.triggers[flow].examples), flow), payload=command_text(flow))
        for flow in router.closest(text, SUGGESTIONS)
    ]
