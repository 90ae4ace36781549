"""The part of OpenAI's wire format that a bot has a use for. Other keys, such as `temperature`, are ignored."""

from typing import Literal

from pydantic import Field

from runtime.documented import Documented
from runtime.engine.events import Record


class Part(Documented):
    type: str
    text: str = ""


class ChatMessage(Documented):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: str | list[Part] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.type == "text")
        return self.content or ""


class StreamOptions(Documented):
    include_usage: bool | None = None


class ResponseFormat(Documented):
    type: Literal["text"]


class Metadata(Documented):
    conversation: str | None = None
    """Names the conversation, as the header `X-Talkloom-Conversation` does. Otherwise the history finds it."""


class CompletionRequest(Documented):
    model: str
    """The bot's id."""
    messages: list[ChatMessage] = Field(min_length=1)
    """The bot gets the last one. System messages are ignored."""
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    user: str | None = None
    """Keeps one person's chats apart from another's. It does not sign anyone in."""
    safety_identifier: str | None = None
    """The same as `user`."""
    metadata: Metadata | None = None
    n: Literal[1] | None = None
    response_format: ResponseFormat | None = None


class Usage(Record):
    """Of the bot's own model calls in this turn."""

    prompt_tokens: int = 0
    completion_tokens: int = 0
    total_tokens: int = 0


class AnswerMessage(Record):
    role: Literal["assistant"] = "assistant"
    content: str
    refusal: None = None


class Choice(Record):
    index: int = 0
    message: AnswerMessage
    logprobs: None = None
    finish_reason: Literal["stop"] = "stop"


class Completion(Record):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str
    choices: list[Choice]
    usage: Usage


class BotAsModel(Record):
    id: str
    object: Literal["model"] = "model"
    created: int
    owned_by: str = "talkloom"
    name: str


class ModelList(Record):
    object: Literal["list"] = "list"
    data: list[BotAsModel]


class Problem(Record):
    message: str
    type: str
    param: None = None
    code: str | None


class OpenAiError(Record):
    error: Problem

    @classmethod
    def of(cls, status: int, message: str) -> "OpenAiError":
        kind = "server_error" if status >= 500 else "rate_limit_error" if status == 429 else "invalid_request_error"
        code = {401: "invalid_api_key", 404: "model_not_found", 429: "rate_limit_exceeded"}.get(status)
        return cls(error=Problem(message=message, type=kind, code=code))
