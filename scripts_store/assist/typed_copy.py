"""A copy of a script for jedi, with the types written in that the author may leave out."""

import re
from collections.abc import Iterator
from functools import cache

from runtime.sdk.kinds import SHAPES
from scripts_store.assist.messages import KnownSlot, ScriptContext
from scripts_store.assist.roles import Roles
from scripts_store.assist.sdk import TRACKER, run_parameters
from scripts_store.assist.source import Source

OUTLINE = "_sdk"
"""The module with the SDK's outline."""

_USUAL_TYPES = run_parameters("FormValidator") | run_parameters("AdvancedStreamProcessor")
_KEY = r"""\s*["'](?P<key>\w+)["']\s*"""
_FURTHER_ARGUMENTS = r"(?:,(?:[^()\n]|\([^()\n]*\))*+)?\)"
_NOT_ASSIGNED = r"(?! *(?:[-+*/%|&]|//)?=(?!=))"

Edit = tuple[int, int, str]


def typed_copy(source: Source, roles: Roles, context: ScriptContext, cursor: int) -> tuple[Source, int]:
    """The copy, and where the cursor is in it."""
    edits = [*_annotations(roles, cursor), *_typed_reads(source, roles, context, cursor)]
    head = _head(roles, context)
    pieces, done, moved = [head], 0, cursor + len(head)
    for start, end, text in sorted(edits):
        if start >= done:  # or else it is a default within a read that has been replaced
            pieces += [source.text[done:start], text]
            done = end
            moved += len(text) - (end - start) if start < cursor else 0
    return Source("".join(pieces) + source.text[done:]), moved


def _head(roles: Roles, context: ScriptContext) -> str:
    if roles.kind != "field_validator":
        return f"import {OUTLINE}\n"
    types = _qualified(" | ".join(context.value_types) or "Any")
    return f"import {OUTLINE}\ntracker_api: {_qualified(TRACKER)}\nvalue: {types}\n"


def _annotations(roles: Roles, cursor: int) -> Iterator[Edit]:
    """An author's own annotation gives way, since it is often a bare `AsyncGenerator`."""
    types = _USUAL_TYPES | (run_parameters(SHAPES[roles.kind].base) if roles.kind in SHAPES else {})
    for parameter in roles.parameters:
        start, end = parameter.annotation
        if not start < cursor <= end:
            yield start, end, f": {_qualified(types[parameter.role])}"


def _typed_reads(source: Source, roles: Roles, context: ScriptContext, cursor: int) -> Iterator[Edit]:
    """`validated_slots["start"]` becomes `date()`, unless the cursor is in it."""
    readers: list[tuple[str, dict[str, KnownSlot]]] = [
        (rf"{roles.tracker_pattern}\.get_slot\({_KEY}{_FURTHER_ARGUMENTS}", context.slots)
    ]
    for receiver, known in ((roles.answers_pattern, context.fields or {}), (roles.slots_pattern, context.slots)):
        readers.append((rf"{receiver}\[{_KEY}\]{_NOT_ASSIGNED}", known))
        readers.append((rf"{receiver}\.(?:get|pop|setdefault)\({_KEY}{_FURTHER_ARGUMENTS}", known))
    for pattern, known in readers:
        for read in re.finditer(pattern, source.text):
            if (slot := known.get(read["key"])) and slot.type != "Any" and not read.start() <= cursor < read.end():
                yield read.start(), read.end(), f"{_qualified(slot.type)}()"


@cache
def _qualified(annotation: str) -> str:
    """The script may not have imported these names, or may use them for something else."""
    return re.sub(r"\b(?!None)\w+", rf"{OUTLINE}.\g<0>", annotation)
