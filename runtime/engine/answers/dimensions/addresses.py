"""Email addresses, phone numbers and URLs."""

import re
from collections.abc import Iterator
from contextlib import suppress

from runtime.engine.answers.contacts import PHONE, read_email, read_phone
from runtime.engine.answers.dimensions.scanning import Reading, plain
from runtime.engine.answers.expected import Expected, Unreadable

EMAIL = r"(?<![\w.+-])[\w.+-]++@[\w-]++(?:\.[\w-]++)+"
_EMAIL = re.compile(EMAIL)
_URL = re.compile(
    r"(?<![\w@.+/-])(?P<scheme>https?://)?(?P<www>www\.)?(?P<domain>(?:[\w-]++\.){1,8}[a-z]{2,24}|localhost)"
    r"(?![\w@-]|\.\w)(?::\d{1,5})?(?P<path>[/?#][^\s<>\"]*[^\s<>\".,;:!?)])?",
    re.IGNORECASE,
)
# With any other ending, a bare name may be a file, or two sentences with no space between them.
_COMMON_ENDINGS = (".com", ".org", ".net", ".edu", ".gov", ".io", ".ai", ".dev", ".info", ".eu", ".de", ".uk", ".ch")
_FEWEST_PHONE_DIGITS = 7


def emails(text: str, expected: Expected) -> Iterator[Reading]:
    for match in _EMAIL.finditer(text):
        with suppress(Unreadable):
            yield plain(*match.span(), read_email(match[0], expected, True))


def phone_numbers(text: str, expected: Expected) -> Iterator[Reading]:
    for match in PHONE.finditer(text):
        with suppress(Unreadable):
            if len(number := read_phone(match[0], expected, True)) >= _FEWEST_PHONE_DIGITS:
                yield plain(*match.span(), number)


def urls(text: str, expected: Expected) -> Iterator[Reading]:
    for match in _URL.finditer(text):
        if match["scheme"] or match["www"] or match["domain"].lower().endswith(_COMMON_ENDINGS):
            yield plain(*match.span(), match[0], domain=match["domain"].lower())
