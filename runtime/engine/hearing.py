"""Finds what a message means, given what waits for it: its intent and its values, with at most one model call."""

from runtime.bot.model import Bot
from runtime.bot.nodes import ResponseNode, WaitNode
from runtime.bot.remembering import remembered
from runtime.engine import stack
from runtime.engine.commands import Command, parse_command
from runtime.engine.forms import by_rules
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.forms.understanding import understand
from runtime.engine.intents import intents_of
from runtime.engine.routing import classify, routes_by_model
from runtime.engine.turn import Turn
from runtime.engine.waiting import (
    Waiting,
    chosen_option,
    is_button_of_another_flow,
    passes_by,
    takes_any_reply,
    what_waits,
)


def command_in(turn: Turn) -> Command | None:
    return parse_command(turn.text, intents_of(turn.bot).by_name)


def holds_something_sensitive(turn: Turn) -> bool:
    """As far as that is known before the message is read."""
    if not turn.mask.names:
        return False
    if command := command_in(turn):
        names = (*turn.mask.names, *turn.bot.sensitive_entities)
        return any(name in turn.text for name in names) and command.name[0] != "_"
    if turn.state.handover or not (waiting := what_waits(turn)):
        return False
    return (waiting.slot if isinstance(waiting, WaitNode) else waiting.state.asked) in turn.mask.names


async def hear(turn: Turn, command: Command | None) -> Offer:
    """Sets the turn's intent, and leaves an optional wait that the message passes by."""
    waiting = what_waits(turn)
    offer = await _hear(turn, command, waiting)
    if not passes_by(turn, waiting) or (_outlasts_fallback(turn) and not (command and command.built_in)):
        return offer
    stack.leave_errand(turn)
    form = what_waits(turn)
    if isinstance(form, OpenForm) and not turn.intent and not form.node.follows_mappings:
        return await _hear(turn, command, form)
    return offer


def _outlasts_fallback(turn: Turn) -> bool:
    """An optional wait stays below the fallback flow, and still waits if that ends by listening."""
    fallback = turn.bot.settings.fallback_flow
    if not fallback or turn.active_form or any(frame.flow == fallback for frame in turn.state.stack):
        return False
    return not intents_of(turn.bot).flow_for(turn, turn.intent)


async def _hear(turn: Turn, command: Command | None, waiting: Waiting) -> Offer:
    intents = intents_of(turn.bot)
    if command:
        return _hear_command(turn, command, waiting if isinstance(waiting, OpenForm) else None)
    if isinstance(waiting, OpenForm) and not is_button_of_another_flow(waiting):
        return await understand(waiting)
    if isinstance(waiting, WaitNode) and chosen_option(turn, waiting):
        return Offer()
    if intent := intents.with_example(turn):
        turn.understood(intent, "example")
        return Offer()
    if isinstance(waiting, WaitNode) and not waiting.optional:
        if by_rules.wants_to_cancel(turn.text):
            return Offer(wish="cancel")
        if takes_any_reply(waiting):
            return await classify(turn, [option.intent for option in waiting.options if option.intent])
    if waiting is None and routes_by_model(turn) and _fallback_can_route(turn.bot):
        return Offer(to_be_routed=True)
    return await classify(turn, intents.available(turn))


def _hear_command(turn: Turn, command: Command, form: OpenForm | None) -> Offer:
    intents = intents_of(turn.bot)
    # A flow would miss the values that cannot be read. An intent means the same without them, as it does in Rasa.
    is_whole = command.values is not None or command.name in intents.declared
    if is_whole and (intent := intents.named(turn, command.name)):
        turn.understood(intent, "command")
        return Offer(command.values or {})
    if form and command.name == turn.state.stack[-1].flow:  # it is open, so it needs no trigger
        return Offer(command.values or {})
    return (form and by_rules.from_button(form, command)) or Offer()


@remembered
def _fallback_can_route(bot: Bot) -> bool:
    """It can if it begins with an LLM response, and nothing needs to know the intent before that."""
    settings = bot.settings
    if not (settings.fallback_flow and intents_of(bot).by_name) or settings.intents or settings.extract_slots_flow:
        return False
    first = bot.flows[settings.fallback_flow].nodes[0]
    needs_intent = any(mapping.intents or mapping.not_intents for slot in settings.slots for mapping in slot.mappings)
    return not needs_intent and isinstance(first, ResponseNode) and first.prompt is not None
