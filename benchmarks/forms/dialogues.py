"""Reads a dialogue file into turns, each with what is known before it and what the user states in it."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime

NO_PREFERENCE = "dontcare"
TYPE_PATTERNS = {"date": r"\d{4}-\d\d-\d\d", "time": r"\d\d:\d\d", "integer": r"\d+", "boolean": "True|False"}


@dataclass(frozen=True)
class UserTurn:
    form: str
    fields: list[dict]
    now: datetime
    bot: str | None
    text: str
    asked: str | None
    confirming: bool
    before: dict[str, str]
    stated: set[str]
    """The fields whose values the user gives in this turn."""
    spellings: dict[str, list[str]]
    """Every right spelling of each value after this turn."""


def read_turns(path, every=1, first=0):
    data = json.loads(path.read_text(encoding="utf-8-sig"))
    now = datetime.fromisoformat(data["now"]).replace(hour=9, tzinfo=UTC)
    forms = {
        name: [_field(field, name, data["cases"]) for field in form["fields"]] for name, form in data["forms"].items()
    }
    # By form, so that a local server can reuse its prompt.
    for case in sorted(data["cases"][first::every], key=lambda case: case["form"]):
        before = {name: value for name, value in case["turns"][0]["canonical"].items() if name in case["prefilled"]}
        before = {name: value for name, value in before.items() if name not in case["turns"][0]["informed"]}
        for turn in case["turns"]:
            after = {name: value for name, value in turn["canonical"].items() if value != NO_PREFERENCE}
            yield UserTurn(
                form=case["form"],
                fields=forms[case["form"]],
                now=now,
                bot=turn["bot"],
                text=turn["user"],
                asked=next(iter(turn["requested"]), None),
                confirming=bool(turn["confirming"]),
                before=before,
                stated=set(turn["informed"]) & after.keys(),
                spellings={name: [value, *turn["state"].get(name, [])] for name, value in after.items()},
            )
            before = after


def _field(field, form, cases):
    """A field without a type gets the one that all of its values fit, as an author would choose."""
    turns = (turn for case in cases if case["form"] == form for turn in case["turns"])
    values = (
        {turn["canonical"].get(field["name"]) for turn in turns} - {None, NO_PREFERENCE} or field["choices"] or [""]
    )
    fitting = (kind for kind, pattern in TYPE_PATTERNS.items() if all(re.fullmatch(pattern, v) for v in values))
    kind = field.get("type") or next(fitting, "choice" if field["choices"] else "text")
    choices = {"choices": field["choices"]} if kind == "choice" else {}
    return {"name": field["name"], "type": kind, "description": field["description"], "ask": "?", **choices}
