"""What a node gets, and how it ends."""

from dataclasses import dataclass
from typing import Any

from runtime.engine.answers import Unreadable
from runtime.engine.forms.offer import Offer, Unsure
from runtime.engine.stack import Stop, errands
from runtime.engine.state import Frame
from runtime.engine.turn import Turn


@dataclass(slots=True)
class Visit:
    turn: Turn
    frame: Frame
    offer: Offer
    """What the message brings; a node leaves here what is for the nodes after it."""

    def put_values_aside(self) -> dict[str, Any]:
        """Keeps the message's values for a form that the errand reaches later, and returns all that it keeps."""
        turn, kept = self.turn, errands(self.turn.state.stack)[-1][0].offered
        for name, value in self.offer.values.items():
            if name in turn.bot.field_names and not isinstance(value, Unreadable | Unsure):
                kept[name] = value
                turn.mask.covers_message |= name in turn.mask.names
        return kept


# The id of the next node, None for the end of the flow, or a stop.
Step = str | Stop | None
