"""What an offered value must pass to become a slot's value: its type, its limits, its validator."""

from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any, Literal

from pydantic_core import from_json, to_jsonable_python

from runtime.bot import patterns
from runtime.bot.expressions import Slots, printed
from runtime.bot.parts import ScriptSwitch
from runtime.bot.slots import Slot, read_bound
from runtime.engine import events
from runtime.engine.answers import Expected, Unreadable, read_value
from runtime.engine.ports import Rejection, StepFailed
from runtime.engine.script_calls import ScriptCall
from runtime.engine.turn import Turn
from runtime.sdk.kinds import ScriptKind
from runtime.sdk.values import decode, encode

Choices = Mapping[str, object]
"""Values by label."""


class Crash(Rejection):
    """A validator has failed. The user hears of it as of a rejection, without the details."""


class Misfit(Rejection):
    """Refused in Talkloom's own words, which do not say what they are about."""


def written_choices(slot: Slot) -> Choices:
    return dict([(one, one) if isinstance(one, str) else (one.label, one.value) for one in slot.choices])


def expected(turn: Turn, slot: Slot, choices: Choices, slots: Slots, near: date | None = None) -> Expected:
    earliest = _bound(turn, slot, slot.min, slots) if slot.type == "date" else None
    return Expected(
        slot.type, turn.bot.settings.language, turn.now, tuple(choices), earliest, near, slot.only == "past"
    )


def as_given(turn: Turn, slot: Slot) -> bool:
    return slot.as_given or bool((declared := turn.bot.declared_slots.get(slot.name)) and declared.as_given)


def typed(turn: Turn, slot: Slot, offered: object, choices: Choices, wanted: Expected) -> object:
    """The value in the slot's type; of a choice, its label."""
    if slot.name in turn.mask.names:
        turn.mask.covers_message = True
        turn.mask.learn_from({slot.name: None if isinstance(offered, Unreadable) else offered})
    try:
        if isinstance(offered, Unreadable):
            raise offered
        if as_given(turn, slot):
            given = [offered] if slot.type == "list" and not isinstance(offered, list) else offered
        else:
            given = read_value(_as_labels(offered, choices), wanted)
    except Unreadable as unreadable:
        hint = turn.phrases.expected["choice" if choices else slot.type].format(choices=", ".join(choices))
        value = None if isinstance(offered, Unreadable) else offered
        if unreadable.ambiguous:
            raise _misfit(turn, slot, value, "ambiguous", f"{turn.phrases.ambiguous} {hint}") from None
        raise _misfit(turn, slot, value, "unreadable", hint) from None
    turn.mask.learn_from({slot.name: given})
    return given


def _misfit(
    turn: Turn, slot: Slot, value: object, reason: Literal["unreadable", "ambiguous", "limit"], message: str
) -> Misfit:
    refused = events.ValueRefused(field=slot.name, input=to_jsonable_python(value), reason=reason, message=message)
    turn.record(events.ValueRefusedEvent(payload=refused))
    return Misfit(message)


def _as_labels(offered: object, choices: Choices) -> object:
    if not choices or (isinstance(offered, str) and offered in choices):
        return offered
    if isinstance(offered, list):
        return [_as_labels(item, choices) for item in offered]
    return next((label for label, value in choices.items() if printed(value) == printed(offered)), offered)


async def accepted(turn: Turn, slot: Slot, given: Any, choices: Choices, slots: Slots) -> object:
    """Raises Rejection."""
    check_limits(turn, slot, given, slots)
    value = chosen(turn, slot, given, choices)
    return await validated(turn, "field_validator", slot.validator, value, slots, slot.name)


def chosen(turn: Turn, slot: Slot, given: Any, choices: Choices) -> object:
    """Values in place of labels."""
    if not choices or as_given(turn, slot):
        return given
    return [choices[label] for label in given] if slot.type == "list" else choices[given]


def from_json_text(text: str) -> Any:
    """Raises ValueError unless it is JSON that a slot can hold."""
    try:
        return decode(encode(from_json(text, allow_inf_nan=False)))
    except TypeError as error:
        raise ValueError(str(error)) from None


def check_limits(turn: Turn, slot: Slot, given: object, slots: Slots) -> None:
    if broken := _length_fault(slot, given) or _time_fault(turn, slot, given) or _bound_fault(turn, slot, given, slots):
        limit, value = broken
        raise _misfit(turn, slot, given, "limit", turn.phrases.limits[limit].format(turn.phrases.spoken(value)))


def _length_fault(slot: Slot, given: Any) -> tuple[str, object] | None:
    unit = "items" if slot.type == "list" else "characters"
    if slot.min_length is not None and len(given) < slot.min_length:
        return f"min_{unit}", slot.min_length
    if slot.max_length is not None and len(given) > slot.max_length:
        return f"max_{unit}", slot.max_length
    return ("pattern", None) if slot.pattern and not patterns.matches(slot.pattern, given) else None


def _time_fault(turn: Turn, slot: Slot, given: Any) -> tuple[str, object] | None:
    if slot.only is None:
        return None
    now = turn.now if isinstance(given, datetime) else turn.now.date()
    return (slot.only, None) if (given < now if slot.only == "future" else given > now) else None


def _bound_fault(turn: Turn, slot: Slot, given: Any, slots: Slots) -> tuple[str, object] | None:
    if not (slot.min or slot.max):
        return None
    value = given.replace(tzinfo=None) if isinstance(given, datetime) else given
    names = ("earliest", "latest") if isinstance(given, date | time) else ("min", "max")
    for name, template, is_lower in zip(names, (slot.min, slot.max), (True, False), strict=True):
        if (bound := _bound(turn, slot, template, slots)) is not None and (
            value < bound if is_lower else value > bound
        ):
            return name, bound
    return None


def _bound(turn: Turn, slot: Slot, template: str | None, slots: Slots) -> Any:
    """A limit that names an empty slot sets none."""
    try:
        return read_bound(slot.type, text) if (text := turn.render(template, slots)) else None
    except ValueError as error:
        raise StepFailed("template", f"{slot.name}: {error}") from None


async def validated(
    turn: Turn, kind: ScriptKind, validator: ScriptSwitch | None, value: object, slots: Slots, field: str | None = None
) -> object:
    if not (validator and validator.active):
        return value
    try:
        return await ScriptCall(turn, kind, validator.script, slots=slots, field=field).run(value)
    except Rejection as rejection:
        raise Rejection(rejection.message.strip() or turn.phrases.refused, rejection.field) from None
    except StepFailed as error:
        turn.record_failure(error.failure)
        raise Crash(turn.phrases.could_not_check) from None
