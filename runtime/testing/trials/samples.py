"""The samples that a trial starts with, written as a user of the bot would write them."""

import re
from datetime import date, time, timedelta
from itertools import cycle, islice

from runtime.bot.model import Bot, Language
from runtime.bot.slots import FieldType, FormField, Slot, read_bound
from runtime.engine.events import Record
from runtime.engine.phrases import PHRASES
from runtime.engine.slot_values import written_choices
from runtime.sdk.kinds import ScriptKind, kind_by_shape
from runtime.testing.trials.roles import Role, fields_of, roles_of
from runtime.testing.trials.rows import MAX_ROWS
from runtime.translation import tr

ROWS = 3
_READS_SLOT = re.compile(r"""(?:get_slot\(|(?<!\w)slots(?:\[|\.get\())\s*["'](\w+)["']""")
_NTH_CHOICES = [f"#{row + 1}" for row in range(ROWS)]
_NAMES = ["Ada Lovelace", "grace   hopper", "X"]
_ANY_LANGUAGE: dict[FieldType, list[str]] = {
    "integer": ["2", "6", "100"],
    "email": ["ada@example.com", "Grace.Hopper@Example.org", "ada@example.net"],
    "phone": ["+49 30 23125000", "+44 20 7946 0000", "+1 202 555 0100"],
}
_WRITTEN: dict[Language, dict[FieldType, list[str]]] = {
    "en": {
        "text": ["Some text", "some   more text", "10115"],
        "number": ["2.5", "19.99", "1000"],
        "boolean": ["yes", "no"],
        "time": ["9:30 am", "7 pm", "23:30"],
        "list": ["apples, pears", "apples", "apples, pears and plums"],
    },
    "de": {
        "text": ["Etwas Text", "noch   mehr Text", "10115"],
        "number": ["2,5", "19,99", "1000"],
        "boolean": ["ja", "nein"],
        "time": ["9:30 Uhr", "19 Uhr", "23:30"],
        "list": ["Äpfel, Birnen", "Äpfel", "Äpfel, Birnen und Pflaumen"],
    },
}


class SampleColumn(Record):
    name: str
    type: FieldType
    required: bool
    computed_choices: bool
    """They are known only in a run, so a cell may give one by its place: #1."""


class TrialSetup(Record):
    role: Role
    columns: list[SampleColumn]
    """Of a validator's table."""
    rows: list[dict[str, str]]


class TrialSetups(Record):
    kind: ScriptKind | None
    """By the script's shape. None for a helper."""
    setups: list[TrialSetup]
    slots: dict[str, str]
    """Those that the script reads by name, and those that hold a field's choices."""
    message: str
    reply: str
    max_rows: int


def setups_of(bot: Bot, script: str, today: date) -> TrialSetups:
    language, source = bot.settings.language, bot.scripts[script]
    fields = (field for flow in bot.flows.values() for form in flow.forms for field in form.fields)
    known = {slot.name: slot for slot in (*fields, *bot.settings.slots)}
    roles = roles_of(bot, script)
    sources = (field.choices_from for role in roles for field in _validated(bot, role))
    read = _READS_SLOT.findall(source) + [choices.slot for choices in sources if choices and choices.slot]
    return TrialSetups(
        kind=kind_by_shape(source),
        setups=[_setup(bot, role, today) for role in roles],
        slots={name: _answers(known[name], language, today)[0] if name in known else "" for name in read},
        message=tr("Hello, I have a question about order #1042."),
        reply=tr(
            "**Good news:** your table is booked. I guarantee that you will like it! The price list is confidential, "
            "so please write to ada@example.com. See you soon"
        ),
        max_rows=MAX_ROWS,
    )


def _validated(bot: Bot, role: Role) -> list[FormField]:
    return fields_of(bot, role) if role.kind in ("field_validator", "form_validator") else []


def _column(field: FormField) -> SampleColumn:
    computed = field.choices_from is not None
    return SampleColumn(name=field.name, type=field.type, required=field.required, computed_choices=computed)


def _setup(bot: Bot, role: Role, today: date) -> TrialSetup:
    fields = _validated(bot, role)
    dates = [field for field in fields if field.type in ("date", "datetime")]

    def answers(field: FormField) -> list[str]:
        """The first row has no optional answers. Later dates lie after earlier ones, but for the last row."""
        later = dates.index(field) if field in dates else 0
        first, *others = _NTH_CHOICES if field.choices_from else _answers(field, bot.settings.language, today, later)
        return [first if field.required or role.kind == "field_validator" else "", *others]

    columns = {field.name: answers(field) for field in fields}
    return TrialSetup(
        role=role,
        columns=[_column(field) for field in fields],
        rows=[{name: column[row] for name, column in columns.items()} for row in range(ROWS if fields else 0)],
    )


def _answers(slot: Slot, language: Language, today: date, later: int = 0) -> list[str]:
    if labels := list(written_choices(slot)):
        answers = labels
    elif slot.type == "text" and "name" in slot.name.lower():
        answers = _NAMES
    elif slot.type in ("date", "datetime"):
        days = [today + timedelta(days=days) for days in (1 + 2 * later, 30 + 7 * later, 90 - later)]
        days = [day - timedelta(days=365) for day in days] if slot.only == "past" else days
        answers = [day.isoformat() + (" 18:30" if slot.type == "datetime" else "") for day in days]
    else:
        answers = (_ANY_LANGUAGE | _WRITTEN[language]).get(slot.type, [""])
    return [_within_limits(slot, language, answer, row) for row, answer in enumerate(islice(cycle(answers), ROWS))]


def _within_limits(slot: Slot, language: Language, answer: str, row: int) -> str:
    """A field's own limits would keep a sample from the script, so the rows are the least, the middle and the most."""
    try:
        least, most = (read_bound(slot.type, text) if text else None for text in (slot.min, slot.max))
    except ValueError:
        return answer
    middle = (least + most) // 2 if isinstance(least, float) and isinstance(most, float) and most - least >= 2 else None
    bound = (least, middle, most)[row]
    if isinstance(bound, date | time):
        return bound.isoformat()
    return answer if bound is None else PHRASES[language].spoken(bound)
