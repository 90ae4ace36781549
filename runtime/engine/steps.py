"""Steps through nodes, until one waits or no flow is open."""

from collections.abc import Sequence

from runtime.engine import events, stack
from runtime.engine.forms.offer import Offer
from runtime.engine.nodes import BEHAVIOURS
from runtime.engine.nodes.step import Visit
from runtime.engine.stack import Stop
from runtime.engine.state import Frame
from runtime.engine.turn import Turn


async def advance(turn: Turn, offer: Offer | None = None, until: Sequence[Frame] = ()) -> None:
    frames, offer = turn.state.stack, offer or Offer()
    while frames and not any(frames[-1] is waiting for waiting in until):
        frame = frames[-1]
        turn.counts.add("steps")
        turn.record(events.NodeEnteredEvent(payload=events.Place(flow=frame.flow, node=frame.node)))
        if frame.shadowed:
            turn.set_slots(frame.shadowed)
            frame.shadowed = {}
        node, visit = stack.node_of(turn.bot, frame), Visit(turn, frame, offer)
        step = await BEHAVIOURS[node.type](visit, node)
        if step is Stop.FOR_USER:
            return
        offer = Offer() if step is None else visit.offer
        if step is None:
            frames.pop()
        elif step is not Stop.ELSEWHERE:
            frame.node = step


async def run_flow(turn: Turn, flow: str | None, offer: Offer | None = None) -> None:
    """Then, or if there is none, the open flows go on."""
    stack.start_flow(turn, flow)
    await advance(turn, offer)


async def run_aside(turn: Turn, flow: str) -> None:
    """For a flow that overrides a default. The open flows stay where they are."""
    waiting = list(turn.state.stack)
    stack.push(turn, flow)
    await advance(turn, until=waiting)
