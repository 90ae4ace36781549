"""Reads a message to a form without a model."""

import re
from contextlib import suppress

from runtime.bot.slots import FormField
from runtime.engine.answers import Expected, Unreadable, read_answer, read_bare
from runtime.engine.answers.context import is_question
from runtime.engine.answers.spelling import fold
from runtime.engine.commands import Command
from runtime.engine.forms.in_passing import values_in_passing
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
_CHANGING = re.compile(rf"{_PLEASE}(?:(?:{_CHANGE_WORDS}) )?(?:(?:the|my|der|den|die|das|meine?n?) )?")
_LABELLED = re.compile(
    r"\s*(?P<label>[^:=\n]{1,80}?)\s*(?P<sign>[:=]| to | auf | is | ist )\s*(?P<value>\S.*)", re.DOTALL
)


def _plain(text: str) -> str:
    return " ".join(words_of(fold(text)))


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
    if offer := _labelled_value(form):
        return offer
    if asked and asked.type in ("text", "list") and not form.choices(asked):
        return Offer({} if form.setting(asked, "mappings") else {asked.name: _read(form, asked, text)})
    own = _read(form, asked, text) if asked and not form.setting(asked, "mappings") else None
    # A question is not read for values, except that "can we make it 3 guests?" corrects a read-back.
    others = {} if asked and is_question(fold(text)) else values_in_passing(form, own)
    if asked is None:
        return Offer(others) if others else _to_any_field(form)
    is_taken = own is None or any(value == own and name != asked.name for name, value in others.items())
    return Offer(others if is_taken or (others and isinstance(own, Unreadable)) else {asked.name: own} | others)


def _labelled_value(form: OpenForm) -> Offer | None:
    """As in "guests: 3", "my name is Ada" or "change the city to Ulm"."""
    text, asked = form.turn.text, form.asked
    if not ((labelled := _LABELLED.fullmatch(text)) and (field := _field_named(form, labelled["label"]))):
        return None
    sign = labelled["sign"].strip()
    # In a free text, "the room is cold" and "travel to Rome" correct nothing.
    in_free_text = asked is not None and asked is not field and asked.type == "text"
    if sign not in ":=" and not _is_order_to_change(text) and (in_free_text or sign in ("to", "auf")):
        return None
    value = labelled["value"]
    is_short_sentence = sign in ("is", "ist") and value.count(" ") < 4
    if sign in ("is", "ist") and field.type == "text" and not is_short_sentence:
        return None
    return Offer({field.name: _read(form, field, value.removesuffix(".") if is_short_sentence else value)})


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
