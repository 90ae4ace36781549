"""How a node ends."""

from enum import Enum


class Wait(Enum):
    FOR_USER = "for_user"


# The id of the next node, None for the end of the flow, or a wait.
Step = str | Wait | None
