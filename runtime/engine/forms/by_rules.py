"""Reads a message to a form without a model."""

import re
from contextlib import suppress
from typing import Any

from runtime.bot.slots import FormField
from runtime.engine.answers import Expected, Unreadable, read_answer, read_bare
from runtime.engine.answers.context import HEDGES, NEGATIONS, is_question
from runtime.engine.answers.mentions import Mention, mentions
from runtime.engine.answers.spelling import fold
from runtime.engine.commands import Command
from runtime.engine.forms.offer import CHANGE, KEEP, LEAVE_OUT, Offer
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.intents import words_of

# Patterns over folded words. Both languages apply in every bot, since people mix them.
_PLEASE = r"(?:(?:please|ok|okay|no|just|actually|bitte|nein|doch|ach) )*"
_CANCEL_WORDS = r"cancel|abort|quit|stop|never ?mind|forget (?:it|about it)|abbrechen|abbruch|stopp|vergiss es"
_CANCEL = re.compile(
    rf"{_PLEASE}(?:(?:i (?:want|would like|d like) to|let s|ich (?:will|moechte)) )?(?:{_CANCEL_WORDS})"
    r"(?: (?:it|that|this|everything|please|thanks|bitte|danke))*"
)
_WHY = re.compile(
    r"(?:(?:and|but|und|aber) )?(?:why|what for|warum|wieso|wozu|wofuer|weshalb)"
    r"(?: (?:do|would|are|must|is|brauchen|brauchst|fragen|fragst|wollen|willst|muss|muessen|denn|das)\b.*)?"
    r"|what do you need (?:it|that|this|my .*) for"
)
_SKIP = re.compile(
    rf"{_PLEASE}(?:no|none|nothing|skip(?: it| that)?|nein|keine?[rs]?|nichts|ueberspringen)(?: thanks| danke)?"
)
_CHANGE_WORDS = "change|correct|fix|aendere|korrigiere"
_CHANGING = re.compile(rf"{_PLEASE}(?:(?:{_CHANGE_WORDS}) )?(?:(?:the|my|den|die|das|meinen?) )?")
_LABELLED = re.compile(r"\s*(?P<label>[^:=\n]{1,80}?)\s*(?P<sign>[:=]| to | auf )\s*(?P<value>\S.*)", re.DOTALL)
_TELLING_TYPES = ("email", "phone", "datetime", "date", "time", "choice")


def _plain(text: str) -> str:
    return " ".join(words_of(fold(text)))


def has_doubts(text: str) -> bool:
    """Whether it holds a negation or a hedge, which rules cannot tell the reach of."""
    return not (NEGATIONS | HEDGES).isdisjoint(words_of(fold(text).replace("'", "")))


def mentions_cancelling(text: str) -> bool:
    return re.search(rf"\b(?:{_CANCEL_WORDS})\b", _plain(text)) is not None


def wants_to_cancel(text: str) -> bool:
    return _CANCEL.fullmatch(_plain(text)) is not None


def from_button(form: OpenForm, command: Command) -> Offer | None:
    named = form.node.field((command.values or {}).get("field"))
    if command.name == KEEP:
        return Offer(wish="keep")
    if command.name == CHANGE:
        return Offer(reopen=named.name) if named else Offer(wish="change")
    return Offer(withdrawn=[named.name]) if command.name == LEAVE_OUT and named else None


def bare_answer(form: OpenForm) -> Offer | None:
    """A message that is nothing but a value for the open question."""
    turn, asked = form.turn, form.asked
    if asked is None and form.state.phase == "confirming":
        with suppress(Unreadable):
            right = read_bare(turn.text, Expected("boolean", turn.bot.settings.language, turn.now))
            return Offer(wish="keep" if right else "change")
    if asked is None or form.setting(asked, "mappings"):
        return None
    if turn.text in form.choices(asked):
        return Offer({asked.name: [turn.text] if asked.type == "list" else turn.text})
    try:
        return Offer({asked.name: read_bare(turn.text, form.expected(asked))})
    except Unreadable as unreadable:
        return Offer({asked.name: unreadable}) if unreadable.ambiguous else None


def stock_phrase(form: OpenForm) -> Offer | None:
    """Cancelling, asking why, skipping an optional field, or naming the field to change."""
    said, asked = _plain(form.turn.text), form.asked
    if _CANCEL.fullmatch(said):
        return Offer(wish="cancel")
    # A longer question may be what a text field asks for.
    if _WHY.fullmatch(said) and not (
        asked and asked.type == "text" and " you " not in f"{said} " and said.count(" ") > 4
    ):
        return Offer(wish="why")
    if asked and not form.is_required(asked) and _SKIP.fullmatch(said):
        return Offer(withdrawn=[asked.name])
    named = _field_named(form, form.turn.text)
    if named and (asked is None or _is_order_to_change(said)):
        return Offer(reopen=named.name)
    return None


def _is_order_to_change(text: str) -> bool:
    return re.match(rf"{_PLEASE}(?:{_CHANGE_WORDS}) ", _plain(text)) is not None


def _field_named(form: OpenForm, text: str) -> FormField | None:
    name = _CHANGING.sub("", _plain(text), count=1).removesuffix(" aendern")
    return next(
        (
            field
            for field in form.counting_fields()
            if name in (_plain(field.title), _plain(field.name.replace("_", " ")))
        ),
        None,
    )


def answer(form: OpenForm) -> Offer:
    """The message answers the asked field, unless it names the fields that its values are for."""
    text, asked = form.turn.text, form.asked
    labelled = _LABELLED.fullmatch(text)
    field = _field_named(form, labelled["label"]) if labelled else None
    # "Travel to Rome" is no correction of a text field named travel.
    if labelled and field and (field.type != "text" or labelled["sign"] in ":=" or _is_order_to_change(text)):
        return Offer({field.name: _read(form, field, labelled["value"])})
    if asked and asked.type in ("text", "list") and not form.choices(asked):
        return Offer({} if form.setting(asked, "mappings") else {asked.name: _read(form, asked, text)})
    named = _values_beside_names(form)
    if named.keys() - {form.state.asked}:
        return Offer(named)
    if asked is None:
        return _to_any_field(form)
    return Offer({} if form.setting(asked, "mappings") else {asked.name: _read(form, asked, text)})


def _read(form: OpenForm, field: FormField, text: str) -> object:
    try:
        return read_answer(text, form.expected(field))
    except Unreadable as unreadable:
        return unreadable


def _to_any_field(form: OpenForm) -> Offer:
    """While the user is to confirm, or to say what to change."""
    turn, fields = form.turn, form.counting_fields()
    typed = (
        fields
        if len(fields) == 1 and form.is_refused
        else [f for f in fields if f.type not in ("text", "list", "boolean")]
    )
    readings = {field.name: _read(form, field, turn.text) for field in typed}
    if len(values := {name: v for name, v in readings.items() if not isinstance(v, Unreadable)}) == 1:
        return Offer(values)
    with suppress(Unreadable):
        if form.state.phase == "confirming":
            right = read_answer(turn.text, Expected("boolean", turn.bot.settings.language, turn.now))
            return Offer(wish="keep" if right and not values else "change")
    return Offer()


def values_in_passing(form: OpenForm) -> dict[str, Any]:
    """From a message that starts a form: values beside their field's name, and those that one field alone can take."""
    return _values_beside_names(form, by_type_too=True)


def _values_beside_names(form: OpenForm, *, by_type_too: bool = False) -> dict[str, Any]:
    text = form.turn.text
    if has_doubts(re.sub(r"(?i)^\W*(no|nein)\b", "", text)) or (is_question(fold(text)) and not by_type_too):
        return {}
    found: dict[str, Any] = {}
    claimed: list[Mention] = []
    fields = [field for field in form.node.fields if not form.setting(field, "mappings")]
    for field in sorted(fields, key=lambda field: field.type not in _TELLING_TYPES):
        named = set(_names(field)) & set(words_of(fold(text)))
        alone = by_type_too and field.type in _TELLING_TYPES and sum(f.type == field.type for f in fields) == 1
        if field.type in ("text", "list", "boolean") or not (named or alone):
            continue
        free = [
            m
            for m in mentions(text, form.expected(field))
            if all(m.end <= c.start or m.start >= c.end for c in claimed)
        ]
        fitting = [m for m in free if _stands_beside(text, m, named)] or (free if alone else [])
        if len(fitting) == 1 and not isinstance(fitting[0].value, Unreadable):
            found[field.name] = fitting[0].value
            claimed.append(fitting[0])
    return found


def _names(field: FormField) -> list[str]:
    names = [word for word in words_of(fold(field.title)) if len(word) > 2]
    return [*names, *(name.removesuffix("s") for name in names)]


def _stands_beside(text: str, mention: Mention, names: set[str]) -> bool:
    """As in "3 guests" or "arrival is on Friday"."""
    after = (
        words_of(fold(re.split("[,;]", text[mention.end - 1 :])[0][1:]))[:1]
        if text[mention.end - 1] not in ",;"
        else ()
    )
    before = [word for word in words_of(fold(re.split("[,;]", text[: mention.start])[-1])) if word not in _LINKS]
    # In "2 nights 3 guests", the word before the 3 belongs to the 2.
    follows_a_name = before[-1:] and before[-1] in names and not (before[-2:-1] and before[-2].isdecimal())
    return not names.isdisjoint(after) or bool(follows_a_name)


_LINKS = {"is", "are", "on", "at", "to", "of", "the", "be", "should", "ist", "sind", "am", "um", "auf", "der", "den"}
