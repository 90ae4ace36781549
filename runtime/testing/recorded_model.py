"""A model that gives the replies which one step has recorded."""

import json
import re
from collections import deque
from collections.abc import AsyncGenerator, Sequence

from runtime.bot.conversation_tests import ModelReply, RecordedCall
from runtime.engine.ports import Completion, FunctionCall, ModelRequest, StepFailed
from runtime.testing.given import as_json
from runtime.translation import tr


class RecordedModel:
    def __init__(self, replies: Sequence[ModelReply]) -> None:
        self.unused = deque(replies)
        self.calls = 0
        self.complaints: list[str] = []
        """Kept here too, since a script or a form may go on after a failed call."""

    async def stream(self, request: ModelRequest) -> AsyncGenerator[list[str] | Completion, None]:
        self.calls += 1
        offered = [] if request.tool_choice == "none" else [tool["function"]["name"] for tool in request.tools]
        if not self.unused:
            raise self._complain(
                tr("There is no recorded reply. Add to this step's `model` {what}.", what=_what_fits(request, offered))
            )
        reply = self.unused.popleft()
        calls = [self._call(call, index, offered) for index, call in enumerate(reply.calls)]
        for chunk in filter(None, reply.text):
            yield [chunk]
        if reply.failure:
            raise StepFailed("model", reply.failure)
        yield Completion(calls)

    def _call(self, reply: RecordedCall, index: int, offered: list[str]) -> FunctionCall:
        if not offered:
            raise self._complain(
                tr("It offers no function, but its recorded reply is a call. Record text in its place.")
            )
        if len(names := functions_named(reply.call, offered) if reply.call else offered[:1]) != 1:
            raise self._complain(
                tr(
                    "It offers {names}. Set `call` to one of them, not {call!r}.",
                    names=", ".join(offered),
                    call=reply.call,
                )
            )
        arguments = json.dumps(as_json(reply.arguments or {}), ensure_ascii=False, default=str)
        return FunctionCall(f"call{self.calls:03}{index:02}", names[0], arguments)

    def _complain(self, complaint: str) -> StepFailed:
        self.complaints.append(tr("Model call {number}: {complaint}", number=self.calls, complaint=complaint))
        return StepFailed("model", self.complaints[-1])


def functions_named(part: str, offered: list[str]) -> list[str]:
    """`book` means start_book_0, even beside start_book_again_1."""
    if part in offered:
        return [part]
    whole = [name for name in offered if re.fullmatch(rf"(?:[a-z]+_)?{re.escape(part)}(?:_\d+)?", name)]
    return whole or [name for name in offered if part in name]


def _what_fits(request: ModelRequest, offered: list[str]) -> str:
    if not offered:
        return tr("the JSON that the model writes, as text") if request.schema else tr("the text that the model writes")
    call = tr("a call of one of these functions: {names}", names=", ".join(offered))
    return call if request.tool_choice == "required" else tr("the text that the model writes, or {call}", call=call)
