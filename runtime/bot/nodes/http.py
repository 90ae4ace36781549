import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from runtime.bot.nodes.base import BaseNode
from runtime.bot.nodes.work import Value
from runtime.bot.parts import Faults, Located, Reference, Referring
from runtime.bot.slots import slot_name_faults
from runtime.bot.value_names import KINDS, NAME, Named
from runtime.translation import tr

MAX_SECONDS = 120
# The host is written out and is followed by the path, so that no template can reach into it.
FIXED_HOST = re.compile(r"https?://[^\s/?#{}@\\]+(?:[/?].*)?", re.IGNORECASE)
_BASE = re.compile(rf"\{{\{{\s*({'|'.join(KINDS)})\.({NAME.pattern})\s*\}}\}}([/?].*)?")
_HEADER_NAME = re.compile(r"[\w-]+", re.ASCII)
_OWN_HEADERS = ("host", "content-length", "transfer-encoding")
_UpperCase = BeforeValidator(lambda value: value.upper() if isinstance(value, str) else value)


class Header(Referring):
    name: str
    value: str = ""

    def templates(self) -> Located:
        yield ("value",), self.value

    def faults(self) -> Faults:
        if not _HEADER_NAME.fullmatch(self.name) or self.name.lower() in _OWN_HEADERS:
            yield ("name",), tr("{name!r} is no header that a request can set", name=self.name)


class Saving(Referring):
    slot: str
    path: str | None = None
    """Keys and positions in the JSON answer, such as items.0.price; without one, the whole answer."""

    def faults(self) -> Faults:
        yield from slot_name_faults("slot", self.slot)


class Addressed(Referring):
    """What sends requests."""

    url: str
    """A template from its path on, which percent-encodes. A variable or a secret may give all that comes before."""
    timeout: float = 10
    """In seconds."""

    @property
    def base(self) -> tuple[Named, str] | None:
        """The variable or secret that the URL starts with, and the rest of the URL."""
        found = _BASE.fullmatch(self.url.strip())
        return (Named(KINDS[found[1]], found[2]), found[3] or "") if found else None

    def templates(self) -> Located:
        yield ("url",), self.url

    def faults(self) -> Faults:
        if not (self.base or FIXED_HOST.fullmatch(self.url.strip())):
            example = tr(" or ").join(["https://example.com/orders/{{ id }}", "{{ variables.SHOP }}/orders"])
            yield ("url",), tr("write the host out, as in {example}; a slot cannot choose it", example=example)
        if not 0 < self.timeout <= MAX_SECONDS:
            yield ("timeout",), tr("a request may take up to {seconds} seconds", seconds=MAX_SECONDS)


class ActionServer(Addressed):
    """A server that speaks Rasa's protocol for custom actions."""

    timeout: float = 60
    """In seconds."""
    slot_names: dict[str, str] = Field(default_factory=dict)
    """What the server calls a slot, where that is no name which a slot can have here."""


class _Request(BaseNode):
    type: Literal["http"]
    method: Annotated[Literal["GET", "POST", "PUT", "PATCH", "DELETE"], _UpperCase] = "GET"


class HttpNode(Addressed, _Request):  # in this order, a file has `method` before `url`
    headers: list[Header] = Field(default_factory=list)
    body: list[Value] = Field(default_factory=list)
    """The keys of a JSON object; a name such as guest.email nests."""
    save: list[Saving] = Field(default_factory=list)
    on_error: str | None = None
    """The node that follows a failed request; without one, the error flow runs."""

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(("on_error",), "node", self.on_error)

    def faults(self) -> Faults:
        yield from super().faults()
        if self.body and self.method == "GET":
            yield ("body",), tr("a GET request has no body")
        names = [value.name for value in self.body]
        containers = {name[: dot.start()] for name in names for dot in re.finditer(r"\.", name)}
        for index, name in enumerate(names):
            if not all(name.split(".")) or name in containers:
                yield ("body", index, "name"), tr("{name!r} cannot be a key of this body", name=name)
