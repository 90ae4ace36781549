"""Decides where a message goes: to a built-in command, the node that waits, or a flow that it starts."""

from contextlib import suppress

from runtime.bot.language import COMMANDS
from runtime.bot.nodes import ResponseNode, WaitNode
from runtime.engine import defaults, stack
from runtime.engine.commands import Command
from runtime.engine.forms import by_rules
from runtime.engine.forms.buttons import buttons_for
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import OpenForm, waiting_form
from runtime.engine.forms.replies import say_refusals
from runtime.engine.forms.understanding import mapped_values, understand
from runtime.engine.forms.validation import take_in_passing
from runtime.engine.intents import intents_of
from runtime.engine.nodes.talk import chosen_option
from runtime.engine.ports import Declined
from runtime.engine.routing import classify, intent_buttons, routes_by_model
from runtime.engine.turn import Turn


def _waiting(turn: Turn) -> OpenForm | WaitNode | None:
    if not turn.state.stack:
        return None
    node = stack.node_of(turn.bot, turn.state.stack[-1])
    return node if isinstance(node, WaitNode) else waiting_form(turn, turn.state.stack[-1])


def asks_for_something_sensitive(turn: Turn) -> bool:
    waiting = _waiting(turn)
    return (waiting.slot if isinstance(waiting, WaitNode) else waiting and waiting.state.asked) in turn.mask.names


def form_that_follows_mappings(turn: Turn, offer: Offer) -> OpenForm | None:
    """The one that waits, unless the model or its own rules have read the message for it."""
    if not (isinstance(form := _waiting(turn), OpenForm) and form.node.follows_mappings):
        return None
    if offer.calls or offer.wish or offer.reopen or offer.withdrawn:
        return None
    if turn.text.startswith("/"):  # a command that names a flow, and no intent, is no answer
        return None if turn.intent in turn.bot.flows and not _is_declared(turn, turn.intent) else form
    return None if offer.values else form


def _is_declared(turn: Turn, name: str | None) -> bool:
    return any(intent.name == name for intent in turn.bot.settings.intents)


async def hear(turn: Turn, command: Command | None) -> Offer:
    """Finds the message's intent and values, and leaves an optional wait that the message passes by."""
    offer = await _hear(turn, command, waiting := _waiting(turn))
    if _passes_by(turn, waiting):
        if _outlasts_fallback(turn) and not (command and command.name.lower() in COMMANDS):
            return offer
        stack.leave_errand(turn)
        if isinstance(form := _waiting(turn), OpenForm) and not turn.intent and not form.node.follows_mappings:
            return await _hear(turn, command, form)
    return offer


def _passes_by(turn: Turn, waiting: OpenForm | WaitNode | None) -> bool:
    return isinstance(waiting, WaitNode) and waiting.optional and not chosen_option(turn, waiting)


def _outlasts_fallback(turn: Turn) -> bool:
    """An optional wait stays below the fallback flow, and still waits if that ends by listening."""
    fallback = turn.bot.settings.fallback_flow
    if not fallback or turn.active_form or any(frame.flow == fallback for frame in turn.state.stack):
        return False
    return not intents_of(turn.bot).flow_for(turn, turn.intent)


async def _hear(turn: Turn, command: Command | None, waiting: OpenForm | WaitNode | None) -> Offer:
    """With at most one model call."""
    intents = intents_of(turn.bot)
    if command:
        return _hear_command(turn, command, waiting if isinstance(waiting, OpenForm) else None)
    if isinstance(waiting, OpenForm) and not _is_button_of_another_flow(waiting):
        return await understand(waiting)
    if isinstance(waiting, WaitNode) and chosen_option(turn, waiting):
        return Offer()
    if intent := intents.with_example(turn):
        turn.understood(intent, "example")
        return Offer()
    if isinstance(waiting, WaitNode):
        if waiting.optional:
            return await classify(turn, intents.available(turn))
        if by_rules.wants_to_cancel(turn.text):
            return Offer(wish="cancel")
        own = [option.intent for option in waiting.options if option.intent]
        return await classify(turn, own if waiting.next is not None or not waiting.options else intents.available(turn))
    if waiting is None and _fallback_can_route(turn):
        return Offer(to_be_routed=True)
    return await classify(turn, intents.available(turn))


def _hear_command(turn: Turn, command: Command, form: OpenForm | None) -> Offer:
    # A flow would miss the values that cannot be read. An intent means the same without them, as it does in Rasa.
    is_whole = command.values is not None or _is_declared(turn, command.name)
    if is_whole and (intent := intents_of(turn.bot).named(turn, command.name)):
        turn.understood(intent, "command")
        return Offer(command.values or {})
    if form and command.name == turn.state.stack[-1].flow:  # it is open, so it needs no trigger
        return Offer(command.values or {})
    return (form and by_rules.from_button(form, command)) or Offer()


def _is_button_of_another_flow(form: OpenForm) -> bool:
    text = form.turn.text
    if text not in form.turn.state.buttons.values() or form.asks_by_script or form.node.follows_mappings:
        return False
    return all(button.payload != text for button in buttons_for(form, form.asked))


def _fallback_can_route(turn: Turn) -> bool:
    """It can if it begins with an LLM response, and nothing needs to know the intent before that."""
    settings = turn.bot.settings
    if not (settings.fallback_flow and routes_by_model(turn)) or settings.intents or settings.extract_slots_flow:
        return False
    first = turn.bot.flows[settings.fallback_flow].nodes[0]
    needs_intent = any(mapping.intents or mapping.not_intents for slot in settings.slots for mapping in slot.mappings)
    has_triggers = bool(intents_of(turn.bot).by_name)
    return has_triggers and not needs_intent and isinstance(first, ResponseNode) and first.prompt is not None


async def dispatch(turn: Turn, command: Command | None, offer: Offer) -> Offer:
    """Puts the flow that is to run on top of the stack, and returns what the message brings to it."""
    waiting, name = _waiting(turn), command and command.name.lower()
    if "restart" in (name, turn.intent):
        return _restart(turn)
    if (name == "cancel" and not turn.intent) or offer.wish == "cancel":
        return _cancel(turn)
    if command and command.values is None and not turn.intent and intents_of(turn.bot).named(turn, command.name):
        turn.say(turn.phrases.bad_values)
        return Offer()
    if offer.unsure_between:
        turn.say(turn.phrases.did_you_mean, intent_buttons(turn, offer.unsure_between))
        return Offer()
    flow = intents_of(turn.bot).flow_for(turn, turn.intent)
    if _passes_by(turn, waiting):
        waiting = None
    if waiting and command and not turn.intent and offer == Offer() and not form_that_follows_mappings(turn, offer):
        turn.say(turn.phrases.unknown_command)
        return Offer()
    if isinstance(waiting, OpenForm):
        return await _to_form(waiting, flow, offer)
    if waiting and (chosen_option(turn, waiting) or not flow):
        return Offer(is_reply=True)
    return _start(turn, flow, offer) if flow else _fall_back(turn, offer)


def _start(turn: Turn, flow: str, offer: Offer) -> Offer:
    stack.start_flow(turn, flow)
    return Offer(offer.values, opens_flow=True)


def _fall_back(turn: Turn, offer: Offer) -> Offer:
    if not offer.to_be_routed:
        turn.unclaimed()
    if not turn.bot.settings.fallback_flow:
        defaults.fall_back(turn)
    stack.start_flow(turn, turn.bot.settings.fallback_flow)
    return Offer(to_be_routed=offer.to_be_routed, opens_flow=True)


async def _to_form(form: OpenForm, flow: str | None, offer: Offer) -> Offer:
    """A message may answer the form and ask for another flow. The answers are taken, and then that flow runs."""
    turn = form.turn
    if form_that_follows_mappings(turn, offer):  # it decides itself whether the message is for it
        with suppress(Declined):
            return Offer(await mapped_values(form) if offer.mapped is None else offer.mapped, is_reply=True)
    errand = stack.errands(turn.state.stack)[-1]
    elsewhere = flow if all(open_flow.flow != flow for open_flow in errand) else None
    try:
        if turn.intent in form.node.ignored_intents or (not turn.intent and _is_button_of_another_flow(form)):
            raise Declined
        is_settled = offer.wish or offer.reopen or offer.withdrawn or form.node.follows_mappings
        mapped = {} if is_settled else await mapped_values(form)
    except Declined:
        return _start(turn, elsewhere, Offer()) if elsewhere else _fall_back(turn, Offer())
    if form.state.asked and not form.asked and not turn.intent:
        return Offer()  # the field that it answers has been edited away
    if not elsewhere or (form.state.asked in mapped and turn.intent != elsewhere):
        offer.values |= mapped
        offer.is_reply = flow is None or bool(offer.values)
        return offer
    if offer.calls:  # the model read these values for this form; a command's are for the flow that it names
        with suppress(Declined):
            say_refusals(form, await take_in_passing(form, offer.values))
        offer = Offer()
    return _start(turn, elsewhere, offer)


def _restart(turn: Turn) -> Offer:
    settings = turn.bot.settings
    if not settings.restart_flow:
        defaults.restart(turn)
    if not (flow := settings.restart_flow or settings.start_flow):
        turn.say(turn.phrases.restarted)
    stack.start_flow(turn, flow)
    return Offer()


def _cancel(turn: Turn) -> Offer:
    if turn.state.stack and turn.bot.settings.deactivate_form_flow:
        stack.start_flow(turn, turn.bot.settings.deactivate_form_flow)
    else:
        turn.say(turn.phrases.cancelled if defaults.deactivate_form(turn) else turn.phrases.nothing_to_cancel)
    return Offer()
