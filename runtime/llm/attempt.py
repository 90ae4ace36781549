"""One request to one model as its profile has it: the body to send, and what of the reply is passed on."""

from dataclasses import replace

from runtime.engine.model_calls import quoted
from runtime.engine.ports import Completion, Json, ModelRequest, StepFailed
from runtime.llm import messages, trimming
from runtime.llm.chat_completions import ChatCompletions
from runtime.llm.profiles import Profile
from runtime.llm.reasoning import LateReasoning, ThinkTags
from runtime.llm.responses import Responses
from runtime.llm.schema_calls import SchemaReply, by_schema
from runtime.llm.wire import Sampling
from runtime.translation import tr

REPLY_TOKENS = 1024  # kept free in the context, unless the node limits the length
CALL_TOKENS, REASONING_TOKENS = 512, 8192  # allowed on top of such a limit
# For our own cap. It is to cut nothing where the server is given the node's limit and keeps to it.
USUAL_CHARACTERS_PER_TOKEN, MOST_CHARACTERS_PER_TOKEN = 4, 6


class OutOfTokens(StepFailed):
    """The limit was reached before there was anything to pass on."""


class Attempt:
    def __init__(
        self, request: ModelRequest, model: str, origin: str, profile: Profile, *, most_tokens: int | None, roomy: bool
    ) -> None:
        """`most_tokens` bounds the prompt. `roomy` allows for hidden tokens, which the limit on length counts too."""
        self.profile, self._origin = profile, origin
        self._limit = request.settings.max_tokens
        self._has_passed_text = False
        overhead = trimming.tokens_in(quoted(request.tools)) if profile.context_size and request.tools else 0
        self.messages = self._fitted(messages.well_formed(request.messages), overhead, most_tokens)
        sent = self._in_servers_terms(replace(request, messages=messages.for_server(self.messages, origin)))
        self._is_prose = not sent.schema
        self._schema_reply = SchemaReply(request) if sent.schema and not request.schema else None
        self._tags = ThinkTags(starts_inside=profile.starts_in_reasoning, can_take_back=not request.streamed)
        needs_responses = profile.only_responses or (profile.calling == "responses" and sent.tools)
        self.wire = Responses() if needs_responses else ChatCompletions()
        hidden = REASONING_TOKENS if roomy or profile.reasons else CALL_TOKENS if self._schema_reply else 0
        self._room = self._limit and self._limit * (USUAL_CHARACTERS_PER_TOKEN if hidden else MOST_CHARACTERS_PER_TOKEN)
        sampling = Sampling(model, request.settings.temperature, self._servers_limit(overhead, hidden))
        body = self.wire.body(sent, sampling, profile)
        self.body = {key: value for key, value in body.items() if value is not None and key not in profile.left_out}

    def _fitted(self, formed: list[Json], overhead: int, most_tokens: int | None) -> list[Json]:
        if not (size := self.profile.context_size):
            return formed if most_tokens is None else trimming.trimmed(formed, most_tokens)
        free = size - overhead - min(self._limit or min(REPLY_TOKENS, size // 4), size // 2)
        fitted = trimming.trimmed(formed, free if most_tokens is None else min(free, most_tokens))
        if (trimming.tokens_of(fitted) + overhead) * 2 > size * 3:  # too long even if the estimate is far too high
            message = tr(
                "The prompt and the latest message do not fit the connection's context size of {size:,} tokens.",
                size=size,
            )
            raise StepFailed("model", message)
        return fitted

    def _in_servers_terms(self, request: ModelRequest) -> ModelRequest:
        profile = self.profile
        # A server that does not heed `none` is shown no tools.
        hides_tools = request.tools and request.tool_choice == "none" and "tool_choice" in profile.left_out
        if profile.calling == "schema" or hides_tools:
            return by_schema(request)
        if profile.own_calls_only and messages.has_foreign_calls(request.messages):
            return replace(request, messages=messages.without_tool_calls(request.messages))
        return request

    def _servers_limit(self, overhead: int, hidden: int) -> int | None:
        if not (limit := self._limit):
            return None
        if size := self.profile.context_size:  # some servers refuse a limit that the context has no room for
            return min(limit + hidden, max(size - overhead - trimming.tokens_of(self.messages), size // 8))
        return limit + hidden

    @property
    def is_cut_off(self) -> bool:
        """By our own cap: some servers ignore the limit."""
        return self._room is not None and self._room < 0

    def feed(self, data: bytes) -> list[str]:
        chunks = self.wire.feed(data)
        if self.wire.has_reasoned:
            self._tags.reasoning_came_apart()
        try:
            return self._visible(self._tags.feed(chunks))
        except LateReasoning:
            message = tr("The model's reply began with reasoning that no <think> marked. From now on it is held back.")
            raise StepFailed("model", message) from None

    def finish(self) -> tuple[list[str], Completion]:
        """The rest of the text, and the calls."""
        if self.is_cut_off:
            return [], Completion()
        chunks = self.feed(b"\n")
        completion, is_short = self.wire.finish(), self.wire.ending == "length"
        chunks += self._visible(self._tags.finish(is_whole=not (is_short or completion.calls)))
        if is_short and (completion.calls or not self._has_passed_text):
            message = tr("The model reached its length limit before it had written a reply or a whole tool call.")
            raise OutOfTokens("model", message) if not self._has_passed_text else StepFailed("model", message)
        for call in completion.calls:
            call.opaque["origin"] = self._origin
        if self._schema_reply:
            rest, calls = self._schema_reply.finish()
            chunks, completion.calls = chunks + self._capped(rest), completion.calls + calls
        return chunks, completion

    def _visible(self, chunks: list[str]) -> list[str]:
        return self._capped(self._schema_reply.feed(chunks) if self._schema_reply else chunks)

    def _capped(self, chunks: list[str]) -> list[str]:
        self._has_passed_text |= bool(chunks)
        if self._room is None:
            return chunks
        capped = []
        for chunk in chunks:
            if self._room > 0:
                capped.append(chunk[: self._room])
            self._room -= len(chunk)
        return capped

    def learnt(self, profile: Profile, *, keeps_holding_back: bool) -> Profile:
        """The profile with what the reply has shown of the model's reasoning."""
        found = self._tags.found
        if (found != "nothing" or self.wire.has_counted_reasoning) and not profile.reasons:
            profile = replace(profile, reasons=True)
        if found == "no_opener":
            return replace(profile, starts_in_reasoning=True)
        # So a user who has had the model write </think> once does not end streaming for all.
        is_plain_reply = self._is_prose and self.wire.ending == "stop" and not self.wire.completion.calls
        if profile.starts_in_reasoning and is_plain_reply and not keeps_holding_back:
            return replace(profile, starts_in_reasoning=False)
        return profile
