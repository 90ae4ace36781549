from collections.abc import Iterator
from typing import Literal

from runtime.bot.nodes.base import BaseNode
from runtime.bot.parts import Faults, Located, Reference
from runtime.translation import tr

TIMEOUT_MINUTES, LONGEST_TIMEOUT_MINUTES = 5, 7 * 24 * 60
Rehearsed = Literal["joined", "handed_back", "timed_out"]


class HandoverNode(BaseNode):
    """Pauses the bot and calls a person from the inbox. When they hand back, the flow goes on at `next`."""

    type: Literal["handover"]
    text: str | None = None
    """Tells the user that a person is being called; by default a built-in line."""
    timeout_minutes: float = TIMEOUT_MINUTES
    on_timeout: str | None = None
    """The node that follows if no one comes in time; without one, the bot says so and the flow ends."""

    def templates(self) -> Located:
        yield ("text",), self.text

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(("on_timeout",), "node", self.on_timeout)

    def faults(self) -> Faults:
        if not 0 < self.timeout_minutes <= LONGEST_TIMEOUT_MINUTES:
            yield ("timeout_minutes",), tr("this must be above 0 and at most {most}", most=LONGEST_TIMEOUT_MINUTES)
