"""The response node."""

from runtime.bot.nodes import ResponseNode
from runtime.engine.events import MessageButton
from runtime.engine.model_calls import ModelCall, conversation
from runtime.engine.output import send_model_reply
from runtime.engine.ports import ModelRequest
from runtime.engine.turn import Turn


async def run_response(turn: Turn, node: ResponseNode) -> None:
    buttons = []
    for button in node.buttons:
        title = turn.render(button.title)
        buttons.append(MessageButton(title=title, payload=button.payload or title))
    if node.prompt is None:
        turn.say(turn.render(node.text or ""), buttons)
    else:
        request = ModelRequest(await conversation(turn, turn.render(node.prompt)))
        await send_model_reply(turn, node, ModelCall(turn, request).batches(), buttons)
