"""What authors are told, in their language. What bots say to users is in `engine.phrases`.

A message is written in English where it arises. The files under de/ give the German for each, by its English text.
"""

import tomllib
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from string import Formatter

author_language = ContextVar("author_language", default="en")


def tr(english: str, /, **values: object) -> str:
    """`english` must be a literal, with `str.format` placeholders for the values."""
    if author_language.get() == "de" and english in german():
        return _GermanFormatter().vformat(german()[english], (), values)
    return english.format(**values)


@cache
def german() -> dict[str, str]:
    catalogues = (tomllib.loads(file.read_text(encoding="utf-8")) for file in (files(__name__) / "de").iterdir())
    return {english: translated for catalogue in catalogues for english, translated in catalogue.items()}


class _GermanFormatter(Formatter):
    """A number with a format, such as `{limit:,}`, is written 1.234,5. One without may be code, and stays."""

    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return text.translate(str.maketrans(",.", ".,")) if format_spec and isinstance(value, int | float) else text
