"""What a conversation carries from one turn to the next."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer, ValidationInfo

from runtime.engine.events import Place
from runtime.sdk.values import decode, encode


def _decoded(value: Any, info: ValidationInfo) -> Any:
    return decode(value) if info.mode == "json" else value


Typed = Annotated[Any, BeforeValidator(_decoded), PlainSerializer(lambda value: encode(value), when_used="json")]


class Answer(BaseModel):
    type: str
    given: Typed
    """As the user gave it (of a choice, its label), so that hearing it again runs no validator again."""
    value: Typed


class FetchedChoices(BaseModel):
    basis: Typed
    """The values of the fields that they depend on."""
    values: dict[str, Typed]
    """By label."""
    outdated: bool = False


class FormState(BaseModel):
    phase: Literal["asking", "rejected", "failed", "confirming", "choosing"] = "asking"
    """`rejected` and `failed`: the form validator refused these answers, or crashed. `choosing`: what to change."""
    answers: dict[str, Answer] = Field(default_factory=dict)
    asked: str | None = None
    reopened: list[str] = Field(default_factory=list)
    """Fields to ask although they are optional or have a value."""
    parked: dict[str, Typed] = Field(default_factory=dict)
    """Values to take when their field can be judged: prefills, early offers, and what scripts have set."""
    guesses: dict[str, Typed] = Field(default_factory=dict)
    """Values that the user may have meant, and is to agree to."""
    prefills: dict[str, Typed] = Field(default_factory=dict)
    """What the slots held before the form began."""
    choices: dict[str, FetchedChoices] = Field(default_factory=dict)
    required: list[str] | None = None
    """As the form's script has computed them."""
    result: dict[str, Typed] = Field(default_factory=dict)
    """What the form validator returned, until the user confirms."""
    rejections: int = 0
    failures_in_a_row: int = 0
    model_failed: bool = False
    added: list[str] = Field(default_factory=list, exclude_if=lambda added: not added)
    """Slots that the action server has had the form ask for, although they are none of its fields."""


class Frame(BaseModel):
    """An open flow and the node it has reached."""

    flow: str
    node: str
    form: FormState | None = None
    waits_for: Literal["reply", "person", "flow"] | None = None
    """At a wait node, at a handover node, or at a call node whose flow is the next frame."""
    offered: dict[str, Typed] = Field(default_factory=dict)
    """Values for a form that the errand has yet to reach, kept in its first frame."""
    shadowed: dict[str, Typed] = Field(default_factory=dict)
    """This flow's answers whose slots a digression's form is using. They come back when it resumes."""
    finished: dict[str, FormState] = Field(default_factory=dict)
    """The forms that a later node may go back to."""


class Handover(BaseModel):
    """The bot is silent until a person hands back."""

    since: datetime
    until: datetime
    """When the bot takes over again by itself."""
    agent: str | None = None
    answered: bool = False


class Reminder(BaseModel):
    intent: str
    due: datetime
    name: str | None = None
    entities: dict[str, Any] = Field(default_factory=dict)
    kill_on_user_message: bool = True


class State(BaseModel):
    slots: dict[str, Typed] = Field(default_factory=dict)
    stack: list[Frame] = Field(default_factory=list)
    """The last frame is the one that runs. Between turns, every frame waits."""
    buttons: dict[str, str] = Field(default_factory=dict)
    """The payloads of the latest turn's buttons, by their titles."""
    sensitive: list[str] = Field(default_factory=list)
    """The slots to mask, whichever deployment reads this state."""
    last_active: datetime | None = None
    """None until a session has started."""
    user: dict[str, Any] | None = None
    """Who the caller or the site says that the user is. It is no slot, so no message or script can set it."""
    handover: Handover | None = None
    timeouts: int = 0
    """Of handovers, since the user last wrote."""
    unprompted: int = Field(default=0, exclude_if=lambda turns: not turns)
    """How many turns there have been since the user last wrote."""
    reminders: list[Reminder] = Field(default_factory=list, exclude_if=lambda reminders: not reminders)
    """The earliest comes first."""
    variations: dict[str, int] = Field(default_factory=dict, exclude_if=lambda sent: not sent)
    """How often each response with several variations has been sent."""
    trail: list[dict[str, Any]] = Field(default_factory=list, exclude_if=lambda trail: not trail)
    """The latest events, as an action server reads them."""
    salt: str | None = None
    """Of the fingerprints in the log. It is shown to no one, so that they give no masked value away."""

    def payload_of(self, text: str) -> str:
        """The title of a button, in any letter case, counts as a press of it."""
        typed = text.strip().casefold()
        return next((payload for title, payload in self.buttons.items() if title.casefold() == typed), text)

    def title_of(self, text: str) -> str:
        """What the user saw, if the text is a button's payload."""
        return next((title for title, payload in self.buttons.items() if payload == text), text)

    @property
    def form_frame(self) -> Frame | None:
        """That of the latest open form."""
        for frame in reversed(self.stack):
            if frame.form:
                return frame
        return None

    @property
    def place(self) -> Place | None:
        return Place(flow=self.stack[-1].flow, node=self.stack[-1].node) if self.stack else None
