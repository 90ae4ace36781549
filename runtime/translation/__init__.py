"""What authors are told, in their language. What bots say to users is in `engine.phrases`.

A message is written in English where it arises. The files under de/ give the German for each, by its English text.
"""

import tomllib
from contextvars import ContextVar
from functools import cache
from importlib.resources import files

author_language = ContextVar("author_language", default="en")


def tr(english: str, /, **values: object) -> str:
    """`english` must be a literal, with `str.format` placeholders for the values."""
    template = german().get(english, english) if author_language.get() == "de" else english
    return template.format(**values)


@cache
def german() -> dict[str, str]:
    catalogues = (tomllib.loads(file.read_text(encoding="utf-8")) for file in (files(__name__) / "de").iterdir())
    return {english: translated for catalogue in catalogues for english, translated in catalogue.items()}
