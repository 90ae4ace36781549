"""What the engine is given: a model, a place to run scripts, the web, earlier messages, and a listener."""

from collections.abc import AsyncGenerator, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypedDict

from runtime.bot.model import Bot, Language
from runtime.bot.parts import LlmSettings
from runtime.bot.value_names import Kind
from runtime.engine.events import Event, Failure, FailureCause, Found, MessageButton, Place, ScriptLog
from runtime.engine.server_values import ServerValues
from runtime.sdk.kinds import ScriptKind

Json = dict[str, Any]
# Chunks stay as the model cut them, but travel in batches, which costs a fraction of passing them one by one.
Batches = AsyncGenerator[list[str], None]


class StepFailed(Exception):
    """Ends the running node and starts the error flow. Its details are for authors alone."""

    def __init__(self, cause: FailureCause, message: str, **details: Any) -> None:
        super().__init__(message)
        self.failure = Failure(cause=cause, message=message, **details)


class Impossible(Exception):
    """The turn does not take place."""


class Said(TypedDict):
    role: Literal["user", "assistant"]
    content: str


class History(Protocol):
    async def __call__(self, turns: int | None) -> list[Said]:
        """The messages of that many latest turns, or of all, the oldest first."""


class Listener:
    """Hears a turn while it runs. It must not block."""

    def on_delta(self, text: str) -> None:
        pass

    def on_partial_data(self, data: object) -> None:
        pass

    def on_event(self, event: Event) -> None:
        pass


@dataclass(slots=True)
class Route:
    """Where a request has gone. The model fills it in as it goes, so that it is known of a failed call too."""

    connection: str | None = None
    model: str | None = None
    fell_back: str | None = None
    """Why the connections before this one failed."""
    messages: Sequence[Json] | None = None
    """Those that fitted into the model's context."""


@dataclass(frozen=True, slots=True)
class ModelRequest:
    messages: Sequence[Json]
    tools: Sequence[Json] = ()
    tool_choice: Literal["auto", "required", "none"] = "auto"
    schema: Json | None = None
    """The reply is to be JSON of this shape."""
    settings: LlmSettings = field(default_factory=LlmSettings)
    streamed: bool = True
    """If not, the text comes when it is whole, so that a failure halfway can still be made good."""
    route: Route = field(default_factory=Route, repr=False, compare=False)


@dataclass(slots=True)
class FunctionCall:
    id: str
    name: str = ""
    arguments: str = ""
    opaque: Json = field(default_factory=dict)
    """What the server added to the call and wants to see again. Only the adapter reads it."""


@dataclass(slots=True)
class Completion:
    calls: list[FunctionCall] = field(default_factory=list)
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Model(Protocol):
    def stream(self, request: ModelRequest) -> AsyncGenerator[list[str] | Completion, None]:
        """Batches of text, then one Completion. Raises StepFailed."""


class Rejection(Exception):
    """A validator has refused its input."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.message, self.field = message, field


class Declined(Exception):
    """A script has found that the message is not for the form."""


@dataclass(frozen=True, slots=True)
class ScriptJob:
    bot: Bot
    place: Place | None
    kind: ScriptKind
    script: str
    value: object
    slots: Mapping[str, object]
    conversation_id: str
    idempotency_key: str
    latest_user_message: str
    intent: str | None
    entities: Mapping[str, object]
    user: Json | None
    nested: bool
    """Another script is waiting for this one."""
    marks_chunks: bool = False
    """For the chunk tester, since a worker otherwise joins its output; see `protocol.Start`."""


class ScriptHost(Protocol):
    """What a running script may ask of its turn."""

    def log(self, entry: ScriptLog) -> None: ...
    def utter(self, text: str, buttons: Sequence[MessageButton]) -> None: ...
    def set_slots(self, changes: Mapping[str, object]) -> None: ...
    def server_value(self, kind: Kind, name: str) -> str: ...
    async def history(self) -> list[Said]: ...
    async def ask_model(self, messages: list[Json]) -> str: ...
    async def say_model_reply(self, messages: list[Json]) -> str: ...
    def structure(self, messages: list[Json], schema: Json) -> Batches: ...
    def send_partial(self, data: object) -> None: ...
    async def send_data(self, data: object) -> None: ...


class Scripts(Protocol):
    async def call(self, job: ScriptJob, host: ScriptHost) -> object:
        """Raises Rejection, Declined or StepFailed."""

    def stream(self, job: ScriptJob, host: ScriptHost, batches: Batches) -> AsyncGenerator[str, None]:
        """The text that the script lets through, as it does so. Raises StepFailed."""


Examples = tuple[tuple[str, tuple[str, ...]], ...]


class Matcher(Protocol):
    async def match(self, text: str, examples: Examples, among: Collection[str], language: Language) -> list[str]:
        """The labels whose examples mean what the text does: none, one, or several that are too close to call."""


@dataclass(frozen=True, slots=True)
class WebRequest:
    place: Place | None
    method: str
    url: str
    headers: Mapping[str, str]
    body: bytes | None
    seconds: float
    action: str | None = None
    """If it is for the action server."""
    gist: bytes | None = None
    """The part of the body that decides the answer, if not all of it does."""


class Web(Protocol):
    async def send(self, request: WebRequest) -> tuple[int, str]:
        """The status and the text of the answer. Raises StepFailed."""


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    earlier: Sequence[str] = ()
    """The user's messages before it, the oldest first."""
    folder: str | None = None
    """Under knowledge/; None is all of it."""
    most: int = 4


class Knowledge(Protocol):
    async def search(self, bot: Bot, question: Question) -> list[Found]:
        """The best passage first."""


@dataclass(frozen=True, slots=True)
class Services:
    model: Model | None
    scripts: Scripts
    matcher: Matcher
    web: Web
    knowledge: Knowledge
    values: ServerValues = field(default_factory=ServerValues)
    is_over_budget: bool = False
    """That is why there is no model."""
