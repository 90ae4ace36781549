from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from runtime.conversations.moments import Moment
from runtime.documented import Documented
from runtime.engine.events import BotMessage, PublicEvent
from runtime.engine.state import Handover, State
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS
from runtime.engine.users import vouched

MAX_NAME_CHARACTERS = 200
MessageText = Annotated[str, Field(max_length=MAX_MESSAGE_CHARACTERS)]
MessageId = Annotated[str, Field(min_length=1, max_length=MAX_NAME_CHARACTERS)]


class NewMessage(Documented):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    text: MessageText
    id: MessageId | None = None
    """A repeated id returns the first answer and runs nothing."""
    stream: bool = False
    """Answers with server-sent events: `delta`, `message`, `abort`, and last `done`."""
    sent_at: Moment | None = None
    """When the user wrote the message, in UTC unless it has an offset; "tomorrow" counts from it."""
    user: Annotated[dict[str, Any], AfterValidator(vouched)] | None = None
    """The signed-in customer, whom flows and scripts read as `user`. Its `id` ties the conversation to them."""


class OpenHandover(BaseModel):
    status: Literal["waiting", "joined"]
    turn: int = Field(description="Ask for the `news` after this one.")

    @classmethod
    def after(cls, turn: int, handover: Handover | None) -> "OpenHandover | None":
        return cls(status="joined" if handover.agent else "waiting", turn=turn) if handover else None


class NextReminder(BaseModel):
    due: datetime
    turn: int = Field(description="Ask for the `news` after this one.")

    @classmethod
    def after(cls, turn: int, state: State) -> "NextReminder | None":
        return cls(due=state.reminders[0].due, turn=turn) if state.reminders else None


class TurnAnswer(BaseModel):
    messages: list[BotMessage]
    slots: dict[str, Any]
    events: list[PublicEvent]
    handover: OpenHandover | None = Field(default=None, description="Only while the bot has paused for a person.")
    reminder: NextReminder | None = Field(default=None, description="Only while one is set.")


class News(BaseModel):
    messages: list[BotMessage] = Field(description="Those that were no answer to a posted message.")
    handover: OpenHandover | None = Field(description="Null once the bot has the conversation again.")
    reminder: NextReminder | None = Field(default=None, exclude_if=lambda reminder: reminder is None)


class TranscriptMessage(BaseModel):
    role: Literal["user", "assistant"]
    text: str


class Transcript(BaseModel):
    messages: list[TranscriptMessage]
    slots: dict[str, Any]


class Refusal(BaseModel):
    detail: str
