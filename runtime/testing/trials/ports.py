"""What a trial gives the engine: the real workers, watched, and a sample reply in place of the model."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, field, replace

from runtime.engine.ports import Batches, Completion, ModelRequest, ScriptHost, ScriptJob, Scripts, StepFailed
from runtime.sdk.protocol import CHUNK_MARK
from runtime.translation import tr


@dataclass
class SampleModel:
    reply: str
    asked: bool = False

    async def stream(self, request: ModelRequest) -> AsyncGenerator[list[str] | Completion, None]:
        self.asked = True
        if not self.reply:
            raise StepFailed("no_model", tr("A trial calls no model. Type a sample reply to stand in for it."))
        yield [self.reply]
        yield Completion()


@dataclass
class WatchedScripts:
    """Notes what the tried script gets and gives."""

    scripts: Scripts
    tried: str
    reached: bool = False
    given: object = None
    returned: object = None
    stuck: bool = False
    """A script has run out of time or taken its worker down, which would cost as much again with the next sample."""
    _marked: list[str] = field(default_factory=list)

    async def call(self, job: ScriptJob, host: ScriptHost) -> object:
        if is_tried := job.script == self.tried:
            self.reached, self.given = True, job.value
        try:
            returned = await self.scripts.call(job, host)
        except StepFailed as error:
            self._note(error)
            raise
        if is_tried:
            self.returned = returned
        return returned

    async def stream(self, job: ScriptJob, host: ScriptHost, batches: Batches) -> AsyncGenerator[str, None]:
        try:
            async with aclosing(self.scripts.stream(replace(job, marks_chunks=True), host, batches)) as output:
                async for text in output:
                    self._marked.append(text)
                    yield text.replace(CHUNK_MARK, "")
        except StepFailed as error:
            self._note(error)
            raise

    def sent_after_each(self, chunks: int) -> list[str]:
        """What a stream script has sent after each chunk, and then after the stream's end."""
        before, *steps = "".join(self._marked).split(CHUNK_MARK, chunks + 1)
        steps += [""] * (chunks + 1 - len(steps))  # it has crashed, or stopped reading
        return [before + steps[0], *steps[1:]]

    def _note(self, error: StepFailed) -> None:
        failure = error.failure
        self.stuck |= failure.traceback is None or "TALKLOOM_SCRIPT_TIMEOUT" in failure.message
