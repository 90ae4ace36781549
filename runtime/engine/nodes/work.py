"""The nodes that run actions or set slots."""

from runtime.bot import expressions
from runtime.bot.nodes import ActionNode, ServerActionNode, SetNode
from runtime.bot.nodes.work import Value
from runtime.engine.action_server import effects
from runtime.engine.answers import Expected, Unreadable, read_value
from runtime.engine.forms.offer import Offer
from runtime.engine.nodes.step import Step, Visit
from runtime.engine.output import Output
from runtime.engine.ports import StepFailed
from runtime.engine.script_calls import ScriptCall
from runtime.engine.turn import Turn


async def act(visit: Visit, node: ActionNode) -> Step:
    await ScriptCall(visit.turn, "action", node.script, output=Output(visit.turn, inside_script=True)).run()
    return node.next


async def act_on_server(visit: Visit, node: ServerActionNode) -> Step:
    turn = visit.turn
    following = turn.bot.flows[visit.frame.flow].by_id.get(node.next or "")
    upcoming = next(filter(None, (getattr(following, key, None) for key in ("action", "response", "flow", "id"))), None)
    if (stop := await effects.run(turn, node.action, visit.frame, upcoming)) is None:
        return node.next
    visit.offer = Offer(opens_flow=True)
    return stop


async def set_slots(visit: Visit, node: SetNode) -> Step:
    for slot in node.slots:  # one by one, so that each can use those above it
        visit.turn.assign_slots({slot.name: value_of(visit.turn, slot)})
    return node.next


def value_of(turn: Turn, written: Value, *, with_secrets: bool = False) -> object:
    value = turn.evaluated(expressions.evaluate, written.value or "", with_secrets=with_secrets)
    if value is None or written.type is None:
        return value
    try:
        kind = "text" if written.type == "choice" else written.type
        return read_value(value, Expected(kind, turn.bot.settings.language, turn.now))
    except Unreadable as unreadable:
        shown = turn.mask.without_secrets(value)  # before it is cut
        raise StepFailed("template", f"{written.name}: {shown!r:.60} {unreadable} ({written.type}).") from None
