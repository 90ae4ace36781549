"""How a fault in a bot is reported."""

from collections.abc import Iterable

from pydantic import Field

from runtime.bot.parts import Location
from runtime.documented import Documented
from runtime.translation import tr


class Problem(Documented, frozen=True):
    file: str
    """The path in the bot's folder, such as flows/book.yaml."""
    message: str
    node: str | None = None
    location: Location = Field(default=())
    """The keys that lead to the setting, from the node if there is one."""
    line: int | None = None

    def __str__(self) -> str:
        setting = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.location)
        file = f"{self.file}:{self.line}" if self.line else self.file
        node = self.node is not None and tr("node {node!r}", node=self.node)
        places = (file, node, setting.removeprefix("."), self.message)
        return ": ".join(place for place in places if place)


class FaultyBot(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__("\n".join(map(str, self.problems)))
