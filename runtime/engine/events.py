"""The typed records of what happened in a turn. A conversation's log is made of these."""

from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal

from pydantic import ConfigDict, Field

from runtime.documented import Documented
from runtime.sdk.kinds import ScriptKind

FailureCause = Literal["script", "http", "model", "no_model", "knowledge", "template", "gave_up", "limit", "internal"]
ReminderDeed = Literal["set", "cancelled", "due"]
Ending = Literal["whole", "failed", "cut"]


class Record(Documented):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Fingerprinted(Record):
    fingerprint: str | None = Field(default=None, exclude_if=lambda fingerprint: fingerprint is None)
    """Of the request or the script's input, before anything was trimmed or masked."""


class BaseEvent(Record):
    # Prompts, unprocessed model text and tracebacks are for authors, so an event is private unless it says otherwise.
    public: ClassVar[bool] = False


class TimedEvent(BaseEvent):
    at: float | None = Field(default=None, exclude_if=lambda at: at is None)
    """Milliseconds since the turn began."""


class MessageButton(Record):
    title: str
    payload: str


class Source(Record):
    file: str
    """Its path under knowledge/."""
    page: int | None
    heading: str


class BotMessage(Record):
    text: str
    buttons: list[MessageButton] = Field(default_factory=list)
    sources: list[Source] = Field(default_factory=list, exclude_if=lambda sources: not sources)
    """Where a knowledge node found this answer."""
    data: Any = Field(default=None, exclude_if=lambda data: data is None)
    """An object from a script's structured stream; such a message has no text."""
    image: str | None = Field(default=None, exclude_if=lambda image: image is None)
    """A URL from an author or the action server, never from a model. Such a message has no text."""
    attachment: Any = Field(default=None, exclude_if=lambda attachment: attachment is None)
    """Likewise: a URL, or an object for the client."""
    human: bool = Field(default=False, exclude_if=lambda human: not human)
    """A person of the team has written it, during a handover."""

    @property
    def link(self) -> str | None:
        """Of its image or attachment, for those who can show only text."""
        return self.image or (self.attachment if isinstance(self.attachment, str) else None)

    @property
    def structured(self) -> Any:
        """Its data, or an attachment that is no link."""
        return self.attachment if self.data is None and not self.link else self.data


class Text(Record):
    text: str


class UserMessageEvent(TimedEvent):
    type: Literal["UserMessageEvent"] = "UserMessageEvent"
    payload: Text


class BotMessageEvent(TimedEvent):
    type: Literal["BotMessageEvent"] = "BotMessageEvent"
    payload: BotMessage


class MessageAbortedEvent(TimedEvent):
    """A streamed message broke off after this text; clients take it back and the history leaves it out."""

    type: Literal["MessageAbortedEvent"] = "MessageAbortedEvent"
    payload: Text


class Place(Record):
    flow: str
    node: str


class NodeEnteredEvent(TimedEvent):
    type: Literal["NodeEnteredEvent"] = "NodeEnteredEvent"
    payload: Place


class ChangedSlots(Record):
    slots: dict[str, Any]


class SlotsChangedEvent(TimedEvent):
    type: Literal["SlotsChangedEvent"] = "SlotsChangedEvent"
    payload: ChangedSlots


class ScriptLog(Record):
    script: str
    line: int | None
    level: str
    """A loguru level, or PRINT."""
    message: str


class ScriptLogEvent(TimedEvent):
    type: Literal["ScriptLogEvent"] = "ScriptLogEvent"
    payload: ScriptLog


class ToolCall(Record):
    name: str
    arguments: str


class RequestMessage(Record):
    role: str
    content: str
    tool_calls: list[ToolCall] = Field(default_factory=list)


class ModelCall(Fingerprinted):
    prompt: str
    """The system message."""
    text: str
    """What the model wrote, before any post-processing."""
    tool_calls: list[ToolCall]
    milliseconds: int
    prompt_tokens: int | None
    completion_tokens: int | None
    connection: str | None = None
    """The one that answered, or else the last that was asked. None for a recorded reply."""
    model: str | None = None
    fell_back: str | None = None
    """If that connection stood in as a fallback: why the first one failed."""
    messages: list[RequestMessage] = Field(default_factory=list)
    """The whole request."""
    functions: list[str] = Field(default_factory=list)
    """Those that the request offered."""
    chunks: list[int] = Field(default_factory=list)
    """The lengths into which the model cut the text. A text that was masked counts as one chunk."""
    ending: Ending = Field(default="whole", exclude_if=lambda ending: ending == "whole")
    """`cut`: nobody waited for the rest."""


class ModelCallEvent(TimedEvent):
    type: Literal["ModelCallEvent"] = "ModelCallEvent"
    payload: ModelCall


class ReplyChanged(Record):
    written: str
    """By the model."""
    text: str
    """As it was sent."""


class ReplyChangedEvent(TimedEvent):
    """After a model's reply that was changed on its way out."""

    type: Literal["ReplyChangedEvent"] = "ReplyChangedEvent"
    payload: ReplyChanged


class Understood(Record):
    intent: str
    by: Literal["command", "example", "model", "similarity"]


class IntentEvent(TimedEvent):
    type: Literal["IntentEvent"] = "IntentEvent"
    payload: Understood


class HttpCall(Fingerprinted):
    action: str | None = Field(default=None, exclude_if=lambda action: action is None)
    """If it went to the action server."""
    method: str
    url: str
    status: int
    milliseconds: int
    text: str = ""
    """The answer."""
    truncated: bool = False


class HttpCallEvent(TimedEvent):
    type: Literal["HttpCallEvent"] = "HttpCallEvent"
    payload: HttpCall


class Found(Source):
    """A passage that a search has brought up."""

    text: str
    fit: Literal["good", "possible", "poor"]
    """A model gets to judge a possible one. Only a good one is shown as it stands."""
    words: float
    """How much of the question's wording it holds, from 0 to 1."""
    meaning: float | None
    """How near it is in meaning, from 0 to 1; None without an embedding model."""


class Search(Record):
    folder: str | None
    found: list[Found]
    milliseconds: float


class SearchEvent(TimedEvent):
    """A knowledge node has looked something up."""

    type: Literal["SearchEvent"] = "SearchEvent"
    payload: Search


class Effect(Record):
    did: Literal["utter", "send", "set_slots"]
    """What is sent passes the output stages; what is uttered, only redaction."""
    data: Any
    """As the script handed it over. Slots are as `values.encode` writes them."""


class ScriptRun(Fingerprinted):
    kind: ScriptKind
    script: str
    field: str | None = None
    """The field or slot that it ran for."""
    input: Any = None
    outcome: Literal["returned", "rejected", "declined", "failed", "stopped"] = "returned"
    result: Any = None
    """What it returned; of a stream, the text that it let through."""
    message: str | None = None
    """Of a rejection."""
    milliseconds: float = 0
    effects: list[Effect] = Field(default_factory=list, exclude_if=lambda effects: not effects)
    """Of an action, in their order."""
    asked_model: bool = Field(default=False, exclude_if=lambda asked: not asked)


class ScriptRunEvent(TimedEvent):
    """When the script has ended."""

    type: Literal["ScriptRunEvent"] = "ScriptRunEvent"
    payload: ScriptRun


class ValueRefused(Record):
    field: str
    input: Any
    """None if the message held no value of the field's type."""
    reason: Literal["unreadable", "ambiguous", "limit"]
    message: str
    """What the user or the model is told."""


class ValueRefusedEvent(TimedEvent):
    """An answer did not fit its field's type or limits, so no validator has seen it."""

    type: Literal["ValueRefusedEvent"] = "ValueRefusedEvent"
    payload: ValueRefused


class BranchTaken(Record):
    failed: list[str]
    """The conditions that did not hold."""
    when: str | None
    """The one that held, if any."""
    next: str | None


class BranchTakenEvent(TimedEvent):
    type: Literal["BranchTakenEvent"] = "BranchTakenEvent"
    payload: BranchTaken


class Intervention(Record):
    did: Literal["set_slots", "start_at", "stop"]
    slots: dict[str, Any] = Field(default_factory=dict)
    place: Place | None = None


class AuthorEvent(TimedEvent):
    """What an author did in the dev chat. It opens a turn that has no message or, for `stop`, cuts a turn short."""

    type: Literal["AuthorEvent"] = "AuthorEvent"
    payload: Intervention


class HandoverStep(Record):
    did: Literal["began", "joined", "handed_back", "timed_out", "left"]
    """`left`: the user has stopped waiting."""
    agent: str | None = None


class HandoverEvent(TimedEvent):
    type: Literal["HandoverEvent"] = "HandoverEvent"
    payload: HandoverStep


class ReminderStep(Record):
    did: ReminderDeed
    """`due` opens a turn that has no message."""
    intent: str
    due: datetime


class ReminderEvent(TimedEvent):
    type: Literal["ReminderEvent"] = "ReminderEvent"
    payload: ReminderStep


class UnclaimedEvent(TimedEvent):
    """No flow, form or option was for this message."""

    type: Literal["UnclaimedEvent"] = "UnclaimedEvent"
    payload: Text


class ConsentEvent(TimedEvent):
    """The user has agreed to this privacy notice."""

    type: Literal["ConsentEvent"] = "ConsentEvent"
    payload: Text


class Failure(Fingerprinted):
    """It has a fingerprint if it is that of an HTTP request which got no answer."""

    action: str | None = Field(default=None, exclude_if=lambda action: action is None)
    """If that request was for the action server."""
    cause: FailureCause
    message: str
    place: Place | None = None
    script: str | None = None
    line: int | None = None
    traceback: str | None = None


class FailureEvent(TimedEvent):
    type: Literal["FailureEvent"] = "FailureEvent"
    payload: Failure


class FormStep(Record):
    did: Literal["began", "gave_up"]
    field: str | None = None
    """The one at which it gave up, unless that was at its answers as a whole."""


class FormEvent(TimedEvent):
    """Of the form that the turn has last entered."""

    type: Literal["FormEvent"] = "FormEvent"
    payload: FormStep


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
    | ReplyChangedEvent
    | IntentEvent
    | HttpCallEvent
    | SearchEvent
    | ScriptRunEvent
    | ValueRefusedEvent
    | BranchTakenEvent
    | AuthorEvent
    | HandoverEvent
    | ReminderEvent
    | UnclaimedEvent
    | ConsentEvent
    | FailureEvent
    | FormEvent
    | FormValidationSuccessEvent
    | FormValidationErrorEvent,
    Field(discriminator="type"),
]
