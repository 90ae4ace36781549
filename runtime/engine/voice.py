"""How the messages of a turn go out: counted, redacted, and one after another."""

from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from runtime.engine.events import BotMessage, BotMessageEvent, MessageAbortedEvent, MessageButton, Source, Text
from runtime.engine.limits import Counts, check_reply_length
from runtime.engine.ports import StepFailed
from runtime.engine.trace import Trace
from runtime.sdk.redaction import Redaction, RedactionFailed, Redactor

SourcesOf = Callable[[str], list[Source]]


class Voice:
    def __init__(self, trace: Trace, counts: Counts, rules: Redactor | None) -> None:
        self._record, self._mask, self._listener = trace.record, trace.mask, trace.listener
        self._counts, self._rules = counts, rules
        self._held_back: list[BotMessage] | None = None
        self._data_is_open = False

    def say(self, text: str, buttons: Sequence[MessageButton] = (), data: object = None, **others: Any) -> None:
        """`others` are further keys of a BotMessage."""
        if not (text or buttons or others.get("image") or others.get("attachment")) and data is None:
            return
        self._counts.add("messages")
        check_reply_length(len(text))
        message = BotMessage(text=self._mask.text(text), buttons=list(buttons), data=data, **others)
        if self._held_back is None:
            self._send(message)
        else:
            self._held_back.append(message)

    def _send(self, message: BotMessage) -> None:
        if message.data is None:
            self._listener.on_delta(message.text)
        else:
            self._data_is_open = False
        self._record(BotMessageEvent(payload=message))

    async def say_as_it_comes(
        self, pieces: AsyncIterator[str], buttons: Sequence[MessageButton], sources_of: SourcesOf
    ) -> str:
        """Returns what was sent. What scripts utter meanwhile follows it, so that the two do not interleave."""
        self._counts.add("messages")
        sent: list[str] = []
        length, self._held_back = 0, []
        try:
            async for piece in self._redacted_stream(pieces) if self._rules or self._mask.is_needed else pieces:
                check_reply_length(length := length + len(piece))
                if piece:
                    sent.append(piece)
                    self._listener.on_delta(piece)
            text = "".join(sent)
            sources = [self._redacted_source(source) for source in sources_of(text)] if text or buttons else []
        except BaseException:
            if sent:
                self._record(MessageAbortedEvent(payload=Text(text="".join(sent))))
            raise
        else:
            if text or buttons:
                self._record(BotMessageEvent(payload=BotMessage(text=text, buttons=list(buttons), sources=sources)))
            return text
        finally:
            held_back, self._held_back = self._held_back, None
            for message in held_back:
                self._send(message)

    def show_partial_data(self, data: object) -> None:
        self._data_is_open = True
        self._listener.on_partial_data(data)

    def take_back_partial_data(self) -> None:
        if self._data_is_open:
            self._data_is_open = False
            self._record(MessageAbortedEvent(payload=Text(text="")))

    def redacted(self, text: str) -> str:
        """For a whole text of a model or a script."""
        if not self._rules:
            return self._mask.without_secrets(text)
        check_reply_length(len(text))
        with _failing_closed():
            return self._redaction().whole(text)

    def _redacted_source(self, source: Source) -> Source:
        return Source(file=self.redacted(source.file), page=source.page, heading=self.redacted(source.heading))

    async def _redacted_stream(self, pieces: AsyncIterator[str]) -> AsyncIterator[str]:
        first = await anext(pieces, "")  # a script that is writing it may yet set a sensitive slot

        async def all_pieces() -> AsyncIterator[str]:
            check_reply_length(length := len(first))
            yield first
            async for piece in pieces:
                check_reply_length(length := length + len(piece))  # also of a reply that is replaced away
                yield piece

        with _failing_closed():
            async for ready in self._redaction().stream(all_pieces()):
                yield ready

    def _redaction(self) -> Redaction:
        """Rules and sensitive values in one pass: whichever came first could break up a match of the other."""
        return Redaction(*filter(None, (self._rules, *self._mask.redactors)))


@contextmanager
def _failing_closed() -> Iterator[None]:
    try:
        yield
    except RedactionFailed as error:
        raise StepFailed("limit", str(error)) from None
