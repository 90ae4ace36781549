"""The commonest messages of libraries, which speak only English, in the author's language."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from runtime.translation import author_language

Library = Literal["python", "minijinja", "regex", "pydantic", "yaml"]


def reworded(library: Library, message: str) -> str:
    """A message that no rule knows stays as it is."""
    if author_language.get() == "de":
        for pattern, german in _rules()[library].items():
            if found := re.fullmatch(pattern, message):
                return found.expand(german)
    return message


@cache
def _rules() -> dict[str, dict[str, str]]:
    return tomllib.loads((files(__package__) / "libraries.de.toml").read_text(encoding="utf-8"))
