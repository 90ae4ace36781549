"""What each node type does. Its settings are in `runtime.bot.nodes`."""

from typing import assert_never

from runtime.bot.nodes import ActionNode, ConditionNode, FormNode, Node, ResponseNode
from runtime.engine.forms.understanding import Offer
from runtime.engine.nodes.form import run_form
from runtime.engine.nodes.response import run_response
from runtime.engine.nodes.step import Step
from runtime.engine.script_calls import call_script
from runtime.engine.state import Frame
from runtime.engine.turn import Turn


async def run_node(turn: Turn, node: Node, frame: Frame, offer: Offer) -> Step:
    match node:
        case ResponseNode():
            await run_response(turn, node)
            return node.next
        case FormNode():
            return await run_form(turn, node, frame, offer)
        case ActionNode():
            await call_script(turn, "action", node.script)
            return node.next
        case ConditionNode():
            return next((way.next for way in node.branches if turn.holds(way.when, turn.state.slots)), node.next)
    assert_never(node)
