"""What things are called in the bot, where Rasa allows a name that a bot cannot have."""

import re
import unicodedata
from collections.abc import Callable, Collection

from runtime.bot.language import NAME
from runtime.bot.slots import USER
from runtime.bot.value_names import KINDS
from runtime.engine.forms.open_form import ATTEMPTS_SLOT
from runtime.engine.turn import ABOUT_THE_TURN, ESCALATION_SLOT

RESERVED = {
    *(USER, *KINDS, *ABOUT_THE_TURN, ESCALATION_SLOT, ATTEMPTS_SLOT),
    # Words of the template language.
    *("true", "false", "none", "True", "False", "None", "and", "or", "not", "in", "is", "if", "else"),
    *("loop", "self", "super", "caller"),
}


def as_slot_name(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.replace("ß", "ss")).encode("ascii", "ignore").decode()
    plain = re.sub(r"\W", "_", plain).lstrip("_")
    if not plain[:1].isalpha():
        return f"slot_{plain}".rstrip("_")
    return f"{plain}_slot" if plain in RESERVED else plain


def as_name(name: str) -> str:
    """Of an intent or an entity."""
    return name if NAME.fullmatch(name) else re.sub(r"[^\w./+-]", "_", name).lstrip("_./+-")[:110] or "unnamed"


def renamed(names: Collection[str], spelt: Callable[[str], str]) -> dict[str, str]:
    """A name that can stay, stays."""
    taken, found = {name for name in names if spelt(name) == name}, {}
    for name in names:
        found[name] = name if spelt(name) == name else unused(spelt(name), taken)
        taken.add(found[name])
    return found


def unused(name: str, taken: Collection[str]) -> str:
    return next(one for n in range(1, len(taken) + 2) if (one := name if n == 1 else f"{name}_{n}") not in taken)
