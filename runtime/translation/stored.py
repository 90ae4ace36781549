"""Messages that are stored for later. They are kept in English, since it is not known who will read them."""

import re
from collections.abc import Callable
from contextvars import Context
from functools import lru_cache

from runtime.translation import author_language, german

_PLACEHOLDER = re.compile(r"\{(\w+)[^}]*\}")


def in_english(wording: Callable[[], str]) -> str:
    return Context().run(wording)


def retold(message: str) -> str:
    """In the language of the author who asks. A message that the catalogue does not know stays as it is."""
    return _in_german(message) if author_language.get() == "de" else message


@lru_cache(maxsize=256)
def _in_german(message: str) -> str:
    """By the entry that accounts for most of its beginning, then of the rest. A `cause` in it is a message too."""
    entries = [(english, (parts := _PLACEHOLDER.split(english))[::2], parts[1::2]) for english in german()]
    for english, words, names in sorted(entries, key=lambda entry: (-len(entry[1][0]), -len("".join(entry[1])))):
        if all(part in message for part in words) and (
            found := re.fullmatch("(.*?)".join(map(re.escape, words)), message)
        ):
            values = dict(zip(names, found.groups(), strict=True))
            if values.get("cause", message) != message:
                values["cause"] = _in_german(values["cause"])
            return _PLACEHOLDER.sub(lambda place: values[place[1]], german()[english])  # noqa: B023
    return message
