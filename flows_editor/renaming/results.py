"""What is asked, and what is answered."""

from typing import Literal, NamedTuple

from pydantic import Field

from runtime.bot.parts import Location
from runtime.documented import Documented


class Renaming(Documented, frozen=True, extra="forbid"):
    kind: Literal["slot", "flow", "intent", "entity", "node"]
    old: str = Field(min_length=1, max_length=1000)
    new: str = Field(min_length=1, max_length=1000)
    flow: str | None = None
    """The flow of a node or of a form's field."""
    form: str | None = None
    """The node of a form's field; none for a slot of the bot."""


class Place(Documented, frozen=True):
    file: str
    node: str | None = None
    location: Location = ()
    """The keys that lead to the setting, from the node if there is one."""
    line: int | None = None


class TextChange(Place, frozen=True):
    before: str
    after: str
    of_key: bool = False
    """It renames a key of what is at this place."""


class Leftover(Place, frozen=True):
    reason: str


class Consequences(Documented):
    changes: list[TextChange]
    left: list[Leftover]
    refused: bool
    """Nothing can refer to the new name, so all still has the old one."""


class Rewritten(NamedTuple):
    text: str
    doubt: str | None = None
    """Why a mention was left as it is."""
