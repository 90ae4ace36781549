"""How much one turn may do."""

from collections import Counter
from typing import Literal

from runtime.engine.ports import StepFailed
from runtime.translation import tr

Limited = Literal["steps", "messages", "model calls", "HTTP requests"]
LIMITS: dict[Limited, int] = {"steps": 1000, "messages": 200, "model calls": 50, "HTTP requests": 50}
MAX_TURN_SECONDS = 600
MAX_REPLY_CHARACTERS = 100_000
MAX_SLOT_BYTES = 1_000_000


class Counts(Counter[str]):
    """How often a turn has done each thing."""

    def add(self, what: Limited) -> None:
        self[what] += 1
        if self[what] > LIMITS[what]:
            raise StepFailed("limit", _past_limit(what))

    def renew_limits(self) -> None:
        for what in LIMITS:
            del self[what]


def _past_limit(what: Limited) -> str:
    names = {
        "steps": tr("steps"),
        "messages": tr("messages"),
        "model calls": tr("model calls"),
        "HTTP requests": tr("HTTP requests"),
    }
    return tr(
        "A turn takes at most {most} {what}. Does a flow loop without asking?", most=LIMITS[what], what=names[what]
    )


def check_reply_length(characters: int) -> None:
    if characters > MAX_REPLY_CHARACTERS:
        raise StepFailed("limit", tr("A reply holds at most {most:,} characters.", most=MAX_REPLY_CHARACTERS))


def check_size_of_slots(size: int) -> None:
    if size > MAX_SLOT_BYTES:
        raise StepFailed("limit", tr("The slots of a conversation hold at most {most:,} bytes.", most=MAX_SLOT_BYTES))
