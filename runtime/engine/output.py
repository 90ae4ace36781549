"""The one way by which a model's text reaches a user: the node's post-processor, the agent, and the turn's redaction.

A stage that fails sends nothing in its place.
"""

from collections.abc import AsyncGenerator, Container, Sequence
from contextlib import aclosing

from runtime.bot.parts import PostProcessing
from runtime.engine.events import MessageButton, ReplyChanged, ReplyChangedEvent, Source
from runtime.engine.ports import Batches, StepFailed
from runtime.engine.script_calls import ScriptCall
from runtime.engine.structured import redacted_data
from runtime.engine.turn import Turn
from runtime.engine.voice import SourcesOf
from runtime.sdk.kinds import ScriptKind
from runtime.translation import tr

Pieces = AsyncGenerator[str, None]


class EmptyReply(StepFailed):
    def __init__(self) -> None:
        super().__init__("model", tr("The model's reply was empty."))


class Output:
    """The stages of the node that the turn has reached."""

    def __init__(self, turn: Turn, *, inside_script: bool = False) -> None:
        self._turn, self._inside_script = turn, inside_script
        self._streaming = True
        self._processing: PostProcessing | None = None
        if node := turn.llm_node:
            self._streaming = node.llm.streaming
            self._processing = node.post_processing if node.post_processing and node.post_processing.active else None
        self._agent = turn.bot.settings.active_agent
        self._streaming &= not self._agent
        self._is_overruled = False
        """The agent has put a text of its own in the reply's place."""

    async def send(
        self, batches: Batches, buttons: Sequence[MessageButton] = (), sources_of: SourcesOf | None = None
    ) -> str:
        def sources(text: str) -> list[Source]:
            """Those of a reply that the agent has kept back would tell what it was about."""
            return sources_of(text) if sources_of and not self._is_overruled else []

        written: list[str] = []
        pieces = self._through_stages(_not_empty(batches, written))
        async with aclosing(pieces if self._streaming else _in_one_piece(pieces)) as outgoing:
            sent = await self._turn.voice.say_as_it_comes(outgoing, buttons, sources)
        if sent != "".join(written):
            self._turn.record(ReplyChangedEvent(payload=ReplyChanged(written="".join(written), text=sent)))
        return sent

    async def send_text(self, text: str, buttons: Sequence[MessageButton]) -> None:
        if text:
            await self.send(_replayed([text]), buttons)
        else:
            self._turn.say(text, buttons)

    def send_partial(self, data: object) -> None:
        """Half an object cannot be checked, so it goes out only where nothing would check it."""
        if self._streaming and not (self._processing or self._turn.bot.redactor or self._turn.mask.is_needed):
            self._turn.voice.show_partial_data(data)

    async def send_data(self, data: object, fields: Container[str]) -> None:
        self._turn.say("", data=await redacted_data(self._turn, data, fields, self._processed_text))

    async def _processed_text(self, text: str) -> str:
        return await _whole(self._through_stages(_replayed([text])))

    def _through_stages(self, batches: Batches) -> Pieces:
        pieces = self._post_processed(self._processing, batches) if self._processing else _joined(batches)
        return self._as_a_whole("agent", self._agent, pieces) if self._agent else pieces

    def _post_processed(self, processing: PostProcessing, batches: Batches) -> Pieces:
        if processing.mode == "default":
            return self._as_a_whole("default", processing.script, _joined(batches))
        return ScriptCall(self._turn, processing.mode, processing.script, nested=self._inside_script).stream(batches)

    async def _as_a_whole(self, kind: ScriptKind, script: str, pieces: Pieces) -> Pieces:
        whole = await _whole(pieces)
        changed = await ScriptCall(self._turn, kind, script, nested=self._inside_script).run(whole)
        text = whole if changed is None else str(changed)
        self._is_overruled = kind == "agent" and whole.strip() not in text
        yield text


async def _replayed(chunks: list[str]) -> Batches:
    yield chunks


async def _not_empty(batches: Batches, written: list[str]) -> Batches:
    """Collects in `written` what passes."""
    async with aclosing(batches):
        async for batch in batches:
            written += batch
            yield batch
    if not written:
        raise EmptyReply


async def _joined(batches: Batches) -> Pieces:
    async with aclosing(batches):
        async for batch in batches:
            yield "".join(batch)


async def _whole(pieces: Pieces) -> str:
    return "".join([piece async for piece in pieces])


async def _in_one_piece(pieces: Pieces) -> Pieces:
    yield await _whole(pieces)
