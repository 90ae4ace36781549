"""The messages between server and worker: one JSON object a line, over a pair of pipes.

Values and slots travel as `values.encode` writes them. The server trusts nothing that a worker sends.
"""

import struct
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter

from runtime.sdk.kinds import ScriptKind

MAX_MESSAGE_BYTES = 4 * 2**20
MAX_LOG_LINES = 200
MAX_LOG_CHARACTERS = 4000
HEARTBEAT_SECONDS = 0.25
GRACE_SECONDS = 1.0  # how long after its time limit a script may take to stop before its process is ended

# To the fork server: a command and the worker's number. FORK comes with the worker's two pipe ends.
ORDER = struct.Struct("!cQ")
FORK, END = b"F", b"E"


RequestName = Literal["history", "secret", "variable", "ask_model", "say_model_reply", "structure", "send_data"]
CHUNK_MARK = "\ufdd0"  # Unicode keeps it for a program's own use


class Message(BaseModel):
    def line(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self) + b"\n"


class Load(Message):
    type: Literal["load"] = "load"
    scripts: dict[str, str]
    time_limit: float
    offline: bool = False
    """For replay: the worker gives up the network before it runs a script."""


class Start(Message):
    type: Literal["start"] = "start"
    call: int
    kind: ScriptKind
    script: str
    value: Any
    slots: dict[str, Any]
    conversation_id: str
    idempotency_key: str
    latest_user_message: str
    intent: str | None
    entities: dict[str, Any]
    user: dict[str, Any] | None = None
    language: str = "en"
    """Of the author who reads its faults."""
    marks_chunks: bool = False
    """The output then holds CHUNK_MARK wherever the script has taken the next chunk, or the stream's end."""


class Feed(Message):
    type: Literal["feed"] = "feed"
    call: int
    chunks: list[str] | None
    """None ends the stream."""


class Answer(Message):
    type: Literal["answer"] = "answer"
    call: int
    request: int
    value: Any = None
    error: str | None = None
    more: bool = False
    """Further answers to the same request follow."""


class Cancel(Message):
    type: Literal["cancel"] = "cancel"
    call: int


class Heartbeat(Message):
    type: Literal["heartbeat"] = "heartbeat"
    blocked: bool
    """One call has held the worker since the last heartbeat, so new streams are better off elsewhere."""


class ReachedOut(Message):
    """The last word of an offline worker: a script has tried the network, or has started a program that might."""

    type: Literal["reached_out"] = "reached_out"


class Output(Message):
    type: Literal["output"] = "output"
    call: int
    text: str


class Log(Message):
    type: Literal["log"] = "log"
    call: int
    script: str
    line_number: int | None
    level: str
    text: str


class Utter(Message):
    type: Literal["utter"] = "utter"
    call: int
    text: str
    buttons: list[tuple[str, str]]


class Partial(Message):
    """An object of a structured stream that is not finished yet."""

    type: Literal["partial"] = "partial"
    call: int
    data: Any


class FinishedObject(BaseModel):
    value: Any
    fields: list[str]
    """The keys that the script has declared. Any other is the model's text too."""


class Utterance(BaseModel):
    """What an action utters when it may be passing on the model's words."""

    text: str
    buttons: list[tuple[str, str]]


class Request(Message):
    type: Literal["request"] = "request"
    call: int
    request: int
    name: RequestName
    messages: list[dict[str, Any]] = Field(default_factory=list)
    data: Any = None
    """The schema for `structure`. For `send_data`, the keys of FinishedObject or of Utterance. Else a name."""


class Returned(Message):
    type: Literal["returned"] = "returned"
    value: Any


class Rejected(Message):
    type: Literal["rejected"] = "rejected"
    message: str
    field: str | None


class Declined(Message):
    type: Literal["declined"] = "declined"


class Crashed(Message):
    type: Literal["crashed"] = "crashed"
    message: str
    script: str | None = None
    line_number: int | None = None
    traceback: str | None = None


Outcome = Returned | Rejected | Declined | Crashed


class Finished(Message):
    type: Literal["finished"] = "finished"
    call: int
    outcome: Annotated[Outcome, Field(discriminator="type")]
    changed_slots: dict[str, Any]
    out_of_time: bool = False


ToWorker = Load | Start | Feed | Answer | Cancel
ToServer = Heartbeat | ReachedOut | Output | Log | Utter | Partial | Request | Finished
TO_WORKER: TypeAdapter[ToWorker] = TypeAdapter(Annotated[ToWorker, Field(discriminator="type")])
TO_SERVER: TypeAdapter[ToServer] = TypeAdapter(Annotated[ToServer, Field(discriminator="type")])


class Lines:
    """Cuts a byte stream into lines, in time linear to its length."""

    def __init__(self) -> None:
        self.unfinished = bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        *lines, rest = data.split(b"\n")
        if lines and self.unfinished:
            lines[0] = bytes(self.unfinished) + lines[0]
            self.unfinished.clear()
        self.unfinished += rest
        return lines
