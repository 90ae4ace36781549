"""What a conversation carries from one turn to the next."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer, ValidationInfo

from runtime.sdk.values import decode, encode


def _decoded(value: Any, info: ValidationInfo) -> Any:
    return decode(value) if info.mode == "json" else value


Typed = Annotated[Any, BeforeValidator(_decoded), PlainSerializer(lambda value: encode(value), when_used="json")]


class Answer(BaseModel):
    type: str
    given: Typed
    """As the user gave it, so that hearing it again does not run the field's validator again."""
    value: Typed


class FormState(BaseModel):
    answers: dict[str, Answer] = Field(default_factory=dict)
    prefills: dict[str, Typed] = Field(default_factory=dict)
    """Earlier slot values that wait for their field's `when`."""
    asked: str | None = None
    reopened: str | None = None
    """A field to ask although it is optional or has a value."""
    rejected: bool = False
    """The form validator has refused these answers, and none has changed since."""
    failed_attempts: int = 0


class Frame(BaseModel):
    """An open flow and the node it has reached."""

    flow: str
    node: str
    form: FormState | None = None


class State(BaseModel):
    slots: dict[str, Typed] = Field(default_factory=dict)
    stack: list[Frame] = Field(default_factory=list)
    """The last frame is the one that runs. Between turns, every frame waits in a form."""
