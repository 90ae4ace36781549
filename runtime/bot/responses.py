"""Messages that have a name, so that nodes, forms and the action server can share them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import Field
from pydantic_core import from_json

from runtime.bot.parts import Button, Faults, Located, Referring
from runtime.translation import tr


class Card(Referring):
    title: str = ""
    subtitle: str = ""
    buttons: list[Button] = Field(default_factory=list)

    def templates(self) -> Located:
        yield ("title",), self.title
        yield ("subtitle",), self.subtitle


class Variation(Referring):
    when: str | None = None
    """Those whose condition holds go before those that have none."""
    text: str | None = None
    buttons: list[Button] = Field(default_factory=list)
    image: str | None = None
    """A URL."""
    attachment: str | None = None
    """A URL, or an object as JSON."""
    data: str | None = None
    """JSON for the client. Each text in it is a template."""
    cards: list[Card] = Field(default_factory=list)
    """Each is a further message."""

    def conditions(self) -> Located:
        yield ("when",), self.when or None

    def templates(self) -> Located:
        yield ("text",), self.text
        yield ("image",), self.image
        for key in ("attachment", "data"):
            yield from (((key,), text) for text in _texts_in(json_or_text(getattr(self, key))))

    def faults(self) -> Faults:
        if not ((self.text or "").strip() or self.buttons or self.image or self.attachment or self.data or self.cards):
            yield ("text",), tr("the response is empty")
        try:
            from_json(self.data or "null", allow_inf_nan=False)
        except ValueError as error:
            yield ("data",), tr("this is not JSON: {error}", error=error)


class Response(Referring):
    name: str
    variations: list[Variation] = Field(default_factory=list)
    """Those that fit take turns."""

    def faults(self) -> Faults:
        if not self.name.strip():
            yield ("name",), tr("the response has no name")
        if not self.variations:
            yield ("variations",), tr("the response is empty")


def json_or_text(written: str | None) -> Any:
    with suppress(ValueError):
        return from_json(written or "null", allow_inf_nan=False)
    return written


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _texts_in(item)
