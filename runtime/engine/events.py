"""The typed records of what happened in a turn. A conversation's log is made of these."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field

FailureCause = Literal["script", "http", "model", "no_model", "template", "gave_up", "limit", "internal"]


class Record(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True, use_attribute_docstrings=True)


class BaseEvent(Record):
    # Prompts, unprocessed model text and tracebacks are for authors, so an event is private unless it says otherwise.
    public: ClassVar[bool] = False


class MessageButton(Record):
    title: str
    payload: str


class BotMessage(Record):
    text: str
    buttons: list[MessageButton] = Field(default_factory=list)
    data: Any = Field(default=None, exclude_if=lambda data: data is None)
    """An object from a script's structured stream; such a message has no text."""


class Text(Record):
    text: str


class UserMessageEvent(BaseEvent):
    type: Literal["UserMessageEvent"] = "UserMessageEvent"
    payload: Text


class BotMessageEvent(BaseEvent):
    type: Literal["BotMessageEvent"] = "BotMessageEvent"
    payload: BotMessage


class MessageAbortedEvent(BaseEvent):
    """A streamed message broke off after this text; clients take it back and the history leaves it out."""

    type: Literal["MessageAbortedEvent"] = "MessageAbortedEvent"
    payload: Text


class Place(Record):
    flow: str
    node: str


class NodeEnteredEvent(BaseEvent):
    type: Literal["NodeEnteredEvent"] = "NodeEnteredEvent"
    payload: Place


class ChangedSlots(Record):
    slots: dict[str, Any]


class SlotsChangedEvent(BaseEvent):
    type: Literal["SlotsChangedEvent"] = "SlotsChangedEvent"
    payload: ChangedSlots


class ScriptLog(Record):
    script: str
    line: int | None
    level: str
    """A loguru level, or PRINT."""
    message: str


class ScriptLogEvent(BaseEvent):
    type: Literal["ScriptLogEvent"] = "ScriptLogEvent"
    payload: ScriptLog


class ToolCall(Record):
    name: str
    arguments: str


class ModelCall(Record):
    prompt: str
    """The system message. The history that followed it is in the log already."""
    text: str
    """What the model wrote, before any post-processing."""
    tool_calls: list[ToolCall]
    milliseconds: int
    prompt_tokens: int | None
    completion_tokens: int | None


class ModelCallEvent(BaseEvent):
    type: Literal["ModelCallEvent"] = "ModelCallEvent"
    payload: ModelCall


class Understood(Record):
    intent: str
    by: Literal["command", "example", "model", "similarity"]


class IntentEvent(BaseEvent):
    type: Literal["IntentEvent"] = "IntentEvent"
    payload: Understood


class HttpCall(Record):
    method: str
    url: str
    status: int
    milliseconds: int


class HttpCallEvent(BaseEvent):
    type: Literal["HttpCallEvent"] = "HttpCallEvent"
    payload: HttpCall


class Failure(Record):
    cause: FailureCause
    message: str
    place: Place | None = None
    script: str | None = None
    line: int | None = None
    traceback: str | None = None


class FailureEvent(BaseEvent):
    type: Literal["FailureEvent"] = "FailureEvent"
    payload: Failure


class FormValidationSuccess(Record):
    form_name: str
    validated_slots: dict[str, Any]


class FormValidationSuccessEvent(BaseEvent):
    public = True
    type: Literal["FormValidationSuccessEvent"] = "FormValidationSuccessEvent"
    payload: FormValidationSuccess


class ValidationStatus(Record):
    type: Literal["ValidationFailureStatus", "ValidationExecutionErrorStatus"]
    message: str
    value: dict[str, Any]


class FormValidationError(Record):
    form_name: str
    validation_status: ValidationStatus
    failed_slots: dict[str, str]


class FormValidationErrorEvent(BaseEvent):
    public = True
    type: Literal["FormValidationErrorEvent"] = "FormValidationErrorEvent"
    payload: FormValidationError


PublicEvent = Annotated[FormValidationSuccessEvent | FormValidationErrorEvent, Field(discriminator="type")]
Event = Annotated[
    UserMessageEvent
    | BotMessageEvent
    | MessageAbortedEvent
    | NodeEnteredEvent
    | SlotsChangedEvent
    | ScriptLogEvent
    | ModelCallEvent
    | IntentEvent
    | HttpCallEvent
    | FailureEvent
    | FormValidationSuccessEvent
    | FormValidationErrorEvent,
    Field(discriminator="type"),
]
