"""How a template names a secret or a variable: `secrets.NAME`, `variables.NAME`, and in no other way."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from runtime.bot.parts import Faults, Location, Referring
from runtime.bot.tags import tags_of
from runtime.translation import tr

Kind = Literal["secret", "variable"]
KINDS: dict[str, Kind] = {"secrets": "secret", "variables": "variable"}
"""By the word that templates use."""
MAX_NAME_CHARACTERS = 64
NAME = re.compile(rf"[A-Za-z][A-Za-z0-9_]{{0,{MAX_NAME_CHARACTERS - 1}}}")


class Named(NamedTuple):
    kind: Kind
    name: str
    """Empty where a template uses the word without a name."""


@lru_cache(maxsize=8192)
def named_in(source: str, is_condition: bool) -> tuple[Named, ...]:
    tags = tags_of(source, is_condition) if any(word in source for word in KINDS) else []
    own = {name for tag in tags for name in tag.own_names()}
    found = []
    for tag in tags:
        for index, token in enumerate(tag.tokens):
            if token[0] in KINDS and token[0] not in own and tag.is_variable(index):
                has_name = tag.word(index + 1) == "." and NAME.fullmatch(tag.word(index + 2))
                found.append(Named(KINDS[token[0]], tag.word(index + 2) if has_name else ""))
    return tuple(dict.fromkeys(found))


def named_by(part: Referring) -> Iterator[tuple[Location, Named]]:
    for sources, is_condition in ((part.templates(), False), (part.conditions(), True)):
        for location, source in sources:
            yield from ((location, named) for named in named_in(source or "", is_condition))


def naming_faults(part: Referring, may_read_secrets: bool) -> Faults:
    for location, (kind, name) in named_by(part):
        if not name:
            yield location, tr("write the name out, as in {word}.NAME; `{word}` is no slot here", word=f"{kind}s")
        elif kind == "secret" and not may_read_secrets:
            yield location, tr("only HTTP requests and scripts can read a secret; use a variable for what may be shown")
