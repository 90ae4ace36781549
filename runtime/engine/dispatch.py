"""Decides where a message goes: to a built-in command, the node that waits, or a flow that it starts."""

from contextlib import suppress

from runtime.engine import defaults, stack
from runtime.engine.commands import Command
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.forms.replies import say_refusals
from runtime.engine.forms.understanding import mapped_values
from runtime.engine.forms.validation import take_in_passing
from runtime.engine.intents import intents_of
from runtime.engine.ports import Declined
from runtime.engine.routing import intent_buttons
from runtime.engine.turn import Turn
from runtime.engine.waiting import (
    chosen_option,
    form_that_follows_mappings,
    is_button_of_another_flow,
    passes_by,
    what_waits,
)


async def dispatch(turn: Turn, command: Command | None, offer: Offer) -> Offer:
    """Puts the flow that is to run on top of the stack, and returns what the message brings to it."""
    built_in = command and command.built_in
    if "restart" in (built_in, turn.intent):
        _restart(turn)
    elif (built_in == "cancel" and not turn.intent) or offer.wish == "cancel":
        _cancel(turn)
    elif command and command.values is None and not turn.intent and intents_of(turn.bot).named(turn, command.name):
        turn.say(turn.phrases.bad_values)
    elif offer.unsure_between:
        turn.say(turn.phrases.did_you_mean, intent_buttons(turn, offer.unsure_between))
    else:
        return await _hand_on(turn, command, offer)
    return Offer()


async def _hand_on(turn: Turn, command: Command | None, offer: Offer) -> Offer:
    flow, waiting = intents_of(turn.bot).flow_for(turn, turn.intent), what_waits(turn)
    if waiting and not passes_by(turn, waiting):
        if command and not turn.intent and offer == Offer() and not form_that_follows_mappings(turn, offer):
            turn.say(turn.phrases.unknown_command)
            return Offer()
        if isinstance(waiting, OpenForm):
            return await _to_form(waiting, flow, offer)
        if not flow or chosen_option(turn, waiting):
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
        if turn.intent in form.node.ignored_intents or (not turn.intent and is_button_of_another_flow(form)):
            raise Declined
        mapped = {} if offer.steers or form.node.follows_mappings else await mapped_values(form)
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


def _restart(turn: Turn) -> None:
    settings = turn.bot.settings
    if not settings.restart_flow:
        defaults.restart(turn)
    if not (flow := settings.restart_flow or settings.start_flow):
        turn.say(turn.phrases.restarted)
    stack.start_flow(turn, flow)


def _cancel(turn: Turn) -> None:
    if turn.state.stack and turn.bot.settings.deactivate_form_flow:
        stack.start_flow(turn, turn.bot.settings.deactivate_form_flow)
    else:
        turn.say(turn.phrases.cancelled if defaults.deactivate_form(turn) else turn.phrases.nothing_to_cancel)
