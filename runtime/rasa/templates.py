"""Rasa's `{slot}` as a template, and its values as expressions."""

import json
import re
from typing import Any

from runtime.bot.responses import json_or_text
from runtime.rasa.known import Known
from runtime.rasa.names import as_slot_name, unused

_PIECE = re.compile(r"""(\{\{|\}\}|\{[^\n{}"':]+\})""")
_PRINTED_VALUE = re.compile(r"true|false|[-\d.]*|[\[{].*", re.IGNORECASE)
_OPENS_TAG = re.compile(r"\{(?=[{%#]|\0)")


class Templates:
    def __init__(self, known: Known) -> None:
        self._known = known
        self.names = {name: slot.name for name, slot in known.slots.items()}
        """Of slots, and of the values that actions pass to responses."""

    def of_text(self, text: str) -> str:
        pieces, tags = _PIECE.split(text.replace("\0", "")), []
        if any("{" in plain or "}" in plain for plain in pieces[::2]):  # Rasa fills in nothing then
            pieces = ["".join(pieces)]
        for index in range(1, len(pieces), 2):
            if pieces[index] in ("{{", "}}"):
                pieces[index] = pieces[index][0]
            elif tag := self._tag(pieces[index][1:-1]):
                pieces[index] = "\0"
                tags.append(tag)
        plain = _OPENS_TAG.sub("{{ '{' }}", "".join(pieces)).split("\0")
        return "".join(piece + tag for piece, tag in zip(plain, [*tags, ""], strict=True))

    def of_value(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.of_value(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.of_value(inner) for inner in value]
        return self.of_text(value) if isinstance(value, str) else value

    def _tag(self, name: str) -> str | None:
        if name in self._known.slots:
            return f"{{{{ {self.names[name]} }}}}"
        if not (self._known.actions and re.fullmatch(r"[\w.-]+", name)):
            return None
        if name not in self.names:
            self.names[name] = unused(as_slot_name(name), set(self.names.values()))
        return f"{{{{ {self.names[name]} | default('{{{name}}}') }}}}"


def literal(value: Any) -> str:
    if isinstance(value, str) and value.isprintable() and not re.search(r"['\\]", value):
        return f"'{value}'"
    return "none" if value is None else json.dumps(value, ensure_ascii=False)


def equality(slot: str, value: Any) -> str:
    """As Rasa compares: texts in any letter case, and no text with a number."""
    if value is None:
        return f"{slot} is none"
    if isinstance(value, str):
        test = f"{slot} | lower == {literal(value.lower())}"
        # The filter makes text of anything, and words such as these are what it makes of other values.
        return f"{slot} is string and {test}" if _PRINTED_VALUE.fullmatch(value) else test
    return (
        f"{slot} is not string and {slot} == {value}" if type(value) in (int, float) else f"{slot} == {literal(value)}"
    )


def as_written(value: Any) -> str:
    """For a key that holds JSON, or else text."""
    return value if isinstance(value, str) and json_or_text(value) == value else json.dumps(value, ensure_ascii=False)
