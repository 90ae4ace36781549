"""What a node gets, and how it ends."""

from dataclasses import dataclass
from enum import Enum

from runtime.engine.forms.offer import Offer
from runtime.engine.state import Frame
from runtime.engine.turn import Turn


@dataclass(slots=True)
class Visit:
    turn: Turn
    frame: Frame
    offer: Offer
    """What the message brings; a node leaves here what is for the nodes after it."""


class Stop(Enum):
    FOR_USER = "the turn is over"
    ELSEWHERE = "the node has changed the stack, and its top goes on"


# The id of the next node, None for the end of the flow, or a stop.
Step = str | Stop | None
