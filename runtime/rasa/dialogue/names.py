"""The ids of flows and nodes."""

import re
from collections.abc import Container, Iterable
from itertools import count

MAX_LENGTH = 64


class Ids:
    """Hands out ids that differ in more than case, as a flow's id is a file's name too."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._reserved, self._given = {name.casefold() for name in reserved}, set[str]()

    def claim(self, wish: str, *, own: Container[str] = ()) -> str:
        """Of the reserved names, it may be one of `own`."""
        stem = re.sub(r"[^A-Za-zÀ-ɏ0-9_-]+", "_", wish)[:MAX_LENGTH].strip("_-") or "unnamed"
        if stem.casefold() in self._reserved and stem not in own:
            stem += "_flow"
        names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
        name = next(name for name in names if self._is_free(name, own))
        self._given.add(name.casefold())
        return name

    def _is_free(self, name: str, own: Container[str]) -> bool:
        return name.casefold() not in self._given and (name in own or name.casefold() not in self._reserved)
