"""The one way by which a model's text reaches a user. A stage that fails sends nothing in its place."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing

from runtime.bot.nodes import LlmNode
from runtime.engine.events import MessageButton
from runtime.engine.ports import Batches, StepFailed
from runtime.engine.script_calls import call_script, stream_through_script
from runtime.engine.turn import Turn

Pieces = AsyncGenerator[str, None]


class EmptyReply(StepFailed):
    def __init__(self) -> None:
        super().__init__("model", "The model's reply was empty.")


async def send_model_reply(turn: Turn, node: LlmNode, batches: Batches, buttons: Sequence[MessageButton] = ()) -> None:
    pieces = _post_processed(turn, node, _not_empty(batches))
    async with aclosing(pieces if node.llm.streaming else _in_one_piece(pieces)) as outgoing:
        await turn.say_as_it_comes(outgoing, buttons)


def _post_processed(turn: Turn, node: LlmNode, batches: Batches) -> Pieces:
    processing = node.post_processing
    if not (processing and processing.active):
        return _joined(batches)
    if processing.mode == "default":
        return _through_processor(turn, processing.script, batches)
    return stream_through_script(turn, processing.mode, processing.script, batches)


async def _not_empty(batches: Batches) -> Batches:
    empty = True
    async with aclosing(batches):
        async for batch in batches:
            empty = False
            yield batch
    if empty:
        raise EmptyReply


async def _joined(batches: Batches) -> Pieces:
    async with aclosing(batches):
        async for batch in batches:
            yield "".join(batch)


async def _through_processor(turn: Turn, script: str, batches: Batches) -> Pieces:
    whole = "".join([piece async for piece in _joined(batches)])
    changed = await call_script(turn, "default", script, whole)
    yield whole if changed is None else str(changed)


async def _in_one_piece(pieces: Pieces) -> Pieces:
    yield "".join([piece async for piece in pieces])
