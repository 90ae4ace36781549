"""The nodes that speak to the user, or wait."""

from runtime.bot.nodes import HandoverNode, ResponseNode, WaitNode
from runtime.engine import handover, stack
from runtime.engine.events import MessageButton
from runtime.engine.forms.offer import Offer
from runtime.engine.intents import intents_of
from runtime.engine.model_calls import ModelCall, conversation, today
from runtime.engine.nodes.step import Step, Visit
from runtime.engine.output import EmptyReply, Output
from runtime.engine.ports import ModelRequest
from runtime.engine.responses import rendered_buttons, wording_of
from runtime.engine.routing import IntentFunctions
from runtime.engine.stack import Stop
from runtime.engine.turn import Turn
from runtime.engine.waiting import chosen_option, takes_any_reply

OR_ROUTE = "If one of the functions fits the user's last message, write nothing, and call it with the stated values."


async def respond(visit: Visit, node: ResponseNode) -> Step:
    turn, buttons = visit.turn, rendered_buttons(visit.turn, node.buttons)
    if node.response:
        wording = wording_of(turn, node.response)
        wording.buttons += buttons
        wording.say(turn)
    elif node.prompt is None:
        turn.say(turn.render(node.text), buttons)
    elif visit.offer.to_be_routed:
        return await _reply_or_route(visit, node, buttons)
    else:
        request = ModelRequest(await conversation(turn, turn.render(node.prompt)))
        await Output(turn).send(ModelCall(turn, request).batches(), buttons)
    return node.next


async def _reply_or_route(visit: Visit, node: ResponseNode, buttons: list[MessageButton]) -> Step:
    """One call, where routing and then replying would take two."""
    turn, intents = visit.turn, intents_of(visit.turn.bot)
    functions, visit.offer = IntentFunctions(turn, intents.available(turn)), Offer()
    messages = await conversation(turn, f"{turn.render(node.prompt)}\n\n{OR_ROUTE} {today(turn)}")
    call = ModelCall(turn, ModelRequest(messages, functions.tools))
    try:
        await Output(turn).send(call.batches(), buttons)
    except EmptyReply:
        if not call.completion.calls:
            raise
    offer = functions.read(call.completion.calls)
    if not (flow := intents.flow_for(turn, turn.intent)):
        if not call.text:
            raise EmptyReply
        turn.unclaimed()
        return node.next
    stack.leave_errand(turn)
    stack.start_flow(turn, flow)
    visit.offer, offer.opens_flow = offer, True
    return Stop.ELSEWHERE


def _holds_up_a_form(turn: Turn) -> bool:
    """A form's own handlers may do that."""
    trigger = turn.bot.flows[stack.errands(turn.state.stack)[-1][0].flow].trigger
    return bool(turn.active_form) and not (trigger and (trigger.form or trigger.field))


async def wait(visit: Visit, node: WaitNode) -> Step:
    turn, frame = visit.turn, visit.frame
    if frame.waits_for and visit.offer.is_reply:
        visit.offer = Offer()
        option = chosen_option(turn, node)
        if option or takes_any_reply(node):
            frame.waits_for = None
            turn.assign_slots({node.slot: turn.text} if node.slot else {})
            return option.next if option else node.next
        turn.unclaimed()
        turn.say(turn.phrases.not_understood)
    if node.optional and (frame.waits_for or _holds_up_a_form(turn)):
        frame.waits_for = None
        return None
    visit.put_values_aside()
    frame.waits_for = "reply"
    turn.say(turn.render(node.text), [MessageButton(title=o.title, payload=o.title) for o in node.options if o.title])
    return Stop.FOR_USER


async def hand_over(visit: Visit, node: HandoverNode) -> Step:
    visit.put_values_aside()
    if not handover.begin(visit.turn, visit.turn.render(node.text), node.timeout_minutes):
        return None
    visit.frame.waits_for = "person"
    return Stop.FOR_USER
