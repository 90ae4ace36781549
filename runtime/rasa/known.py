"""What the domain declares, as the other parts of a conversion need it. Keys are Rasa's names."""

from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class KnownSlot:
    name: str
    """In the bot."""
    type: str
    """Rasa's."""
    influences: bool
    values: tuple[str, ...] = ()
    """Of a categorical one, in lower case. All others count as one."""
    bounds: tuple[float, float] = (0, 1)
    """Of a float. A value beyond one counts as that bound."""


@dataclass
class Known:
    slots: dict[str, KnownSlot] = field(default_factory=dict)
    intents: dict[str, str] = field(default_factory=dict)
    """Their names in the bot; so it is with entities."""
    entities: dict[str, str] = field(default_factory=dict)
    unused_entities: dict[str, set[str]] = field(default_factory=dict)
    """By intent: those that `use_entities` or `ignore_entities` hide from rules and stories."""
    slots_of_entity: dict[str, list[str]] = field(default_factory=dict)
    """Those that it fills whatever the intent and the form."""
    responses: set[str] = field(default_factory=set)
    """With `utter_faq` if there is any `utter_faq/…`."""
    actions: set[str] = field(default_factory=set)
    """Custom ones, and defaults that the project overrides."""
    forms: dict[str, Json] = field(default_factory=dict)
    """Each one's node, without `next`."""
