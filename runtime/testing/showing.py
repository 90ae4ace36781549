"""Values as results show them: with those of sensitive slots masked, be they actual or only expected."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from runtime.bot.model import Bot
from runtime.engine.events import Event
from runtime.engine.masking import Mask
from runtime.engine.state import State
from runtime.testing.comparing import matches
from runtime.testing.given import as_written


class Display:
    def __init__(self, bot: Bot, sources: list[object], also_sensitive: Iterable[str] = ()) -> None:
        """The sources hold the values, under their slots' names at any depth."""
        self._mask = Mask(State(sensitive=sorted({*bot.sensitive_slots, *also_sensitive})))
        self._learn(sources)

    def _learn(self, part: object) -> None:
        if isinstance(part, dict):
            self._mask.learn_from(part)
            self._learn(list(part.values()))
        elif isinstance(part, BaseModel):
            self._learn([value for _, value in part])
        elif isinstance(part, list):
            for item in part:
                self._learn(item)

    def text(self, text: str) -> str:
        return self._mask.text(text)

    def events(self, events: list[Event]) -> list[Event]:
        copies = [event.model_copy(deep=True) for event in events]
        for event in copies if self._mask.names else ():
            self._mask.apply_to(event)
        return copies

    def expectable(self, slots: Mapping[str, Any]) -> dict[str, Any]:
        """As a test would expect them. Left out are those that hold something sensitive, or that no file can say."""
        plain = {name: to_jsonable_python(value) for name, value in slots.items()}
        written = {
            name: as_written(slots[name]) for name, shown in self._mask.slots(plain).items() if shown == plain[name]
        }
        return {name: value for name, value in written.items() if matches(value, slots[name])}

    def value(self, value: Any, name: str = "") -> str:
        """Masked before it becomes JSON, whose escapes would hide a secret from the mask."""
        return json.dumps(self._mask.slots({name: to_jsonable_python(value)})[name], ensure_ascii=False)
