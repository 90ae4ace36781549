"""The nodes that decide where a conversation goes on."""

from itertools import takewhile

from runtime.bot.nodes import BuiltinNode, CallNode, ConditionNode, JumpNode
from runtime.engine import defaults, events, stack
from runtime.engine.extraction import extract_slots
from runtime.engine.nodes.step import Step, Visit
from runtime.engine.stack import Stop


async def branch(visit: Visit, node: ConditionNode) -> Step:
    turn = visit.turn
    taken = next((way for way in node.branches if turn.holds(way.when)), None)
    step = taken.next if taken else node.next
    failed = [way.when for way in takewhile(lambda way: way is not taken, node.branches)]
    branch = events.BranchTaken(failed=failed, when=taken.when if taken else None, next=step)
    turn.record(events.BranchTakenEvent(payload=branch))
    return step


async def call(visit: Visit, node: CallNode) -> Step:
    if visit.frame.waits_for:
        visit.frame.waits_for = None
        return node.next
    stack.push(visit.turn, node.flow)
    visit.frame.waits_for = "flow"
    return Stop.ELSEWHERE


async def jump(visit: Visit, node: JumpNode) -> Step:
    visit.turn.state.stack.pop()
    stack.push(visit.turn, node.flow).offered = visit.frame.offered
    return Stop.ELSEWHERE


async def do_default(visit: Visit, node: BuiltinNode) -> Step:
    turn, frame = visit.turn, visit.frame
    match node.do:
        case "listen":
            stack.leave_errand(turn)
            return Stop.FOR_USER
        case "restart":
            defaults.restart(turn, frame)
        case "session_start":
            defaults.start_session(turn, frame)
        case "deactivate_form":
            defaults.deactivate_form(turn, frame)
        case "fallback":
            defaults.fall_back(turn)
        case "extract_slots":
            await extract_slots(turn)
    return node.next
