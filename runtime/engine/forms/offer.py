"""What a message brings to the node that runs next."""

from dataclasses import dataclass, field
from typing import Any, Literal

from runtime.engine.ports import FunctionCall

# The commands behind a form's own buttons. No flow's id starts with _.
AGREE, CHANGE, KEEP, LEAVE_OUT = "_agree", "_change", "_keep", "_leave_out"

Wish = Literal["keep", "change", "why", "question", "cancel", "perhaps_cancel"]


@dataclass(frozen=True, slots=True)
class Unsure:
    """A value that the message may mean, to be put to the user as a question."""

    value: object


@dataclass(slots=True)
class Offer:
    values: dict[str, Any] = field(default_factory=dict)
    """By field name: a value, an Unsure, or an Unreadable for an answer that holds no value of the field's type."""
    wish: Wish | None = None
    reopen: str | None = None
    withdrawn: list[str] = field(default_factory=list)
    is_reply: bool = False
    """The message is meant for the node that waited, so it counts as an attempt."""
    opens_flow: bool = False
    """The message has started this flow, so the mappings of its first form read it."""
    to_be_routed: bool = False
    """The model call of the next LLM response also decides whether a flow should start."""
    mapped: dict[str, Any] | None = None
    """What the mappings of a form that follows them have found, where that is known already."""
    unsure_between: list[str] = field(default_factory=list)
    calls: list[FunctionCall] = field(default_factory=list)

    @property
    def steers(self) -> bool:
        """It asks something of the form other than to take values."""
        return bool(self.wish or self.reopen or self.withdrawn)
