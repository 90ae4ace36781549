"""The working scripts that authors start from.

`starters/index.toml` lists them. `starters/de.toml` gives the German for each, and for the comments and texts in its
code, so that the logic is written once.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import BaseModel

from runtime.sdk.kinds import ScriptKind
from runtime.translation import author_language

FOLDER = files("scripts_store") / "starters"


class StartingPoint(BaseModel, frozen=True):
    id: str
    kind: ScriptKind
    title: str
    description: str
    code: str


def gallery() -> list[StartingPoint]:
    """In the author's language. The first of each kind is named after it, and is its default."""
    return list(_gallery(author_language.get()))


def starters() -> dict[ScriptKind, str]:
    """What a new script of each kind holds."""
    return {point.kind: point.code for point in gallery() if point.id == point.kind}


@cache
def _gallery(language: str) -> tuple[StartingPoint, ...]:
    translations = _table("de.toml") if language == "de" else {}
    return tuple(_point(name, entry | translations.get(name, {})) for name, entry in _table("index.toml").items())


def _table(file: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / file).read_text(encoding="utf-8"))


def _point(name: str, entry: dict[str, Any]) -> StartingPoint:
    file = FOLDER / f"{name}.py" if name == entry["kind"] else FOLDER / "gallery" / f"{name}.py"
    code = file.read_text(encoding="utf-8")
    if words := entry.get("words"):
        longest_first = sorted(words, key=len, reverse=True)
        code = re.sub("|".join(map(re.escape, longest_first)), lambda found: words[found[0]], code)
    return StartingPoint(id=name, kind=entry["kind"], title=entry["title"], description=entry["description"], code=code)
