"""What a replay has found."""

from typing import Literal

from pydantic import Field

from runtime.engine.events import Place, Record

Verdict = Literal["different", "not_replayable"]
Aspect = Literal["text", "buttons", "sources", "slot", "form", "waits", "way", "failure"]
RequestPart = Literal["prompt", "functions", "settings", "request"]
Reason = Literal[
    "prompt",
    "model_call",
    "request",
    "action",
    "action_input",
    "network",
    "unconfined",
    "masked",
    "long_answer",
    "indexing",
    "varies",
    "outdated",
]


class TurnChange(Record):
    aspect: Aspect | RequestPart
    name: str = ""
    """Of the slot or the form."""
    before: str
    after: str


class ReplayedTurn(Record):
    conversation: int
    turn: int
    message: str | None
    """The user's. None if the chat was opened, or a handover ended."""
    changes: list[TurnChange]
    withheld: bool = False
    """The changes are left out, since the draft could have spelt out a sensitive value in them."""


class ReplayFinding(Record):
    """The turns that have fared alike."""

    verdict: Verdict
    place: Place | None
    """By its name in the draft."""
    aspects: list[Aspect]
    reason: Reason | None
    """Why the turn could not be played to its end. It may have gone differently before that."""
    explanation: str | None
    conversations: int = 0
    examples: list[ReplayedTurn] = Field(default_factory=list)


class ReplayReport(Record):
    same: int = 0
    different: int = 0
    not_replayable: int = 0
    """Conversations with such a turn, and none that is different."""
    unfinished: int = 0
    """Conversations for which the time did not suffice."""
    shortened: int = 0
    """Conversations of which only the beginning was replayed."""
    turns: int = 0
    findings: list[ReplayFinding] = Field(default_factory=list)
    """The differences first, and among them those that come earliest in a conversation."""
    more_findings: int = 0
