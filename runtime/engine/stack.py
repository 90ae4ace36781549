"""The open flows. A flow, with those that it has called, is one errand: it is resumed or left as a whole."""

from enum import Enum

from runtime.bot.model import Bot
from runtime.bot.nodes import CallNode, FormNode, HandoverNode, Node, WaitNode
from runtime.engine.ports import StepFailed
from runtime.engine.state import Frame
from runtime.engine.turn import Turn
from runtime.translation import tr

MAX_DEPTH = 50
_WAITING_NODES = {"reply": WaitNode, "person": HandoverNode, "flow": CallNode}


class Stop(Enum):
    FOR_USER = "the turn is over"
    ELSEWHERE = "the node has changed the stack, and its top goes on"


def node_of(bot: Bot, frame: Frame) -> Node:
    return bot.flows[frame.flow].by_id[frame.node]


def errands(stack: list[Frame]) -> list[list[Frame]]:
    found: list[list[Frame]] = []
    for frame in stack:
        if found and found[-1][-1].waits_for == "flow":
            found[-1].append(frame)
        else:
            found.append([frame])
    return found


def push(turn: Turn, flow: str) -> Frame:
    if len(turn.state.stack) >= MAX_DEPTH:
        raise StepFailed("limit", tr("At most {most} flows can be open. Does a flow call itself?", most=MAX_DEPTH))
    turn.state.stack.append(Frame(flow=flow, node=turn.bot.flows[flow].nodes[0].id))
    return turn.state.stack[-1]


def start_flow(turn: Turn, flow: str | None) -> None:
    """A flow that is open already goes on where it was, so that no answer is lost."""
    if not flow:
        return
    stack = turn.state.stack
    if errand := next((e for e in errands(stack) if any(frame.flow == flow for frame in e)), None):
        remove(turn, errand)
        stack += errand
    else:
        push(turn, flow)


def remove(turn: Turn, errand: list[Frame]) -> None:
    turn.state.stack[:] = [frame for frame in turn.state.stack if not any(frame is other for other in errand)]


def leave_errand(turn: Turn) -> None:
    if turn.state.stack:
        remove(turn, errands(turn.state.stack)[-1])


def drop_what_no_longer_fits(turn: Turn) -> None:
    """After an edit of the draft or a rollback, the place where a conversation waited may be gone."""
    for errand in errands(turn.state.stack):
        if errand[-1].waits_for == "flow" or not all(_fits(turn.bot, frame) for frame in errand):
            remove(turn, errand)


def _fits(bot: Bot, frame: Frame) -> bool:
    node = bot.flows[frame.flow].by_id.get(frame.node) if frame.flow in bot.flows else None
    if frame.form:
        return isinstance(node, FormNode)
    return frame.waits_for is not None and isinstance(node, _WAITING_NODES[frame.waits_for])
