"""Reads a message to a form without a model."""

import re
from collections.abc import Callable

from runtime.bot.slots import FormField
from runtime.engine.answers import Expected, Unreadable, read_answer, read_bare
from runtime.engine.answers.context import FILLERS, is_question
from runtime.engine.answers.mentions import mentions
from runtime.engine.answers.spelling import fold
from runtime.engine.commands import Command
from runtime.engine.forms.in_passing import values_in_passing
from runtime.engine.forms.offer import AGREE, CHANGE, KEEP, LEAVE_OUT, Offer
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.turn import Turn
from runtime.engine.words import words_of

# Patterns over folded words. Both languages apply in every bot, since people mix them.
_PLEASE = r"(?:(?:please|ok|okay|no|just|actually|bitte|nein|doch|ach) )*"
_CANCEL_WORDS = r"cancel|abort|quit|stop|never ?mind|forget (?:it|about it)|abbrechen|abbruch|stopp|vergiss es"
_CANCEL = re.compile(
    rf"{_PLEASE}(?:(?:i (?:want|would like|d like) to|let s|ich (?:will|moechte)) )?(?:{_CANCEL_WORDS})"
    r"(?: (?:it|that|this|everything|please|thanks|bitte|danke|(?:the|this) \w+))*"
)
_WHY = re.compile(
    r"(?:(?:and|but|und|aber) )?(?:why|what for|warum|wieso|wozu|wofuer|weshalb)(?: denn| das| is that|"
    r"(?: \w+){0,3} (?:need|needed|ask|asking|want|necessary|brauch(?:en|st)|frag(?:en|st)|wollen|willst|noetig)\b.*)?"
    r"|what do you need (?:it|that|this|my .*) for"
)
_SKIP = re.compile(
    rf"{_PLEASE}(?:no|none|nothing|skip(?: it| that)?|nein|keine?[rs]?|nichts|ueberspringen)(?: thanks| danke)?"
)
_CORRECTING = {"no", "nein", "instead", "rather", "change", "stattdessen", "besser", "eher"}
_CHANGE_WORDS = "change|correct|fix|aendere|korrigiere"
_ORDER_TO_CHANGE = re.compile(rf"{_PLEASE}(?:{_CHANGE_WORDS}) ")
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
    if command.name == AGREE and form.state.asked in form.state.guesses:
        return _verdict_on_guess(form, True)
    if command.name == KEEP:
        return Offer(wish="keep")
    if command.name == CHANGE:
        return Offer(reopen=named.name) if named else Offer(wish="change")
    return Offer(withdrawn=[named.name]) if command.name == LEAVE_OUT and named else None


def _yes_or_no(turn: Turn, text: str, read: Callable[[str, Expected], object]) -> bool | None:
    try:
        return bool(read(text, Expected("boolean", turn.bot.settings.language, turn.now)))
    except Unreadable:
        return None


def _verdict_on_guess(form: OpenForm, agrees: bool) -> Offer:
    name = form.state.asked or ""
    return Offer({name: form.state.guesses[name]}) if agrees else Offer(reopen=name)


def bare_answer(form: OpenForm) -> Offer | None:
    """A message that is nothing but a value for the open question."""
    turn, asked = form.turn, form.asked
    wants_verdict = asked.name in form.state.guesses if asked else form.state.phase == "confirming"
    if wants_verdict and (agrees := _yes_or_no(turn, turn.text, read_bare)) is not None:
        return _verdict_on_guess(form, agrees) if asked else Offer(wish="keep" if agrees else "change")
    if asked is None or not form.is_read_by_type(asked):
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
    if _WHY.fullmatch(said):
        return Offer(wish="why")
    if asked and not form.is_required(asked) and _SKIP.fullmatch(said):
        return Offer(withdrawn=[asked.name])
    if (asked is None or _is_order_to_change(said)) and (named := _field_named(form, form.turn.text)):
        return Offer(reopen=named.name)
    return None


def _is_order_to_change(text: str) -> bool:
    return _ORDER_TO_CHANGE.match(_plain(text)) is not None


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
    if asked is None:
        return _to_any_field(form)
    if asked.name in form.state.guesses and (agrees := _yes_or_no(form.turn, text, read_answer)) is not None:
        return _verdict_on_guess(form, agrees)
    if asked.type in ("text", "list") and not form.choices(asked):
        return Offer({asked.name: _read(form, asked, text)} if form.is_read_by_type(asked) else {})
    own = _read(form, asked, text) if form.is_read_by_type(asked) else None
    others = {} if is_question(fold(text)) else values_in_passing(form, own)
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
    turn, fields, words = form.turn, form.counting_fields(), words_of(fold(form.turn.text))
    agrees = _yes_or_no(turn, " ".join(words[:1]), read_bare)
    # "Yes, see you tomorrow" moves no date.
    if values := values_in_passing(form, named_only=bool(agrees)):
        return Offer(values)
    if len(fields) == 1 and form.is_refused:
        return Offer({fields[0].name: _read(form, fields[0], turn.text)})
    if not agrees and len(values := _lone_values(form, fields)) == 1:
        return Offer(values)
    if form.state.phase == "confirming" and (right := _yes_or_no(turn, turn.text, read_answer)) is not None:
        return Offer(wish="keep" if right else "change")
    return Offer()


def _lone_values(form: OpenForm, fields: list[FormField]) -> dict[str, object]:
    """What each field makes of a message that is a value and no more: "make it 3", but not "1 sec"."""
    text, values = form.turn.text, {}
    for field in (field for field in fields if field.type not in ("text", "list", "boolean")):
        for mention in mentions(text, form.expected(field))[:1]:
            rest = words_of(fold(text[: mention.start] + " " + text[mention.end :]))
            if not isinstance(mention.value, Unreadable) and (FILLERS | _CORRECTING).issuperset(rest):
                values[field.name] = mention.value
    return values
