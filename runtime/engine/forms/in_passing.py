"""Finds, without a model, values for fields that were not asked: "3 guests", or the one date of a form."""

import re
from typing import Any

from runtime.bot.slots import FormField
from runtime.engine.answers import Unreadable
from runtime.engine.answers.context import FILLERS, HEDGES, NEGATIONS
from runtime.engine.answers.mentions import Mention, mentions
from runtime.engine.answers.number_words import ordinals_to_digits
from runtime.engine.answers.spelling import fold
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.words import words_of

# A value of such a type says by itself which field it is for, if the form has only one of the type.
TELLING_TYPES = ("email", "phone", "datetime", "date", "time", "choice")
RIVAL_TYPES = {"date": ("datetime",), "time": ("datetime",), "datetime": ("date", "time")}
LINKS = {"is", "are", "on", "at", "to", "of", "the", "be", "should", "ist", "sind", "am", "um", "auf", "der", "den"}
LEADS = {"on", "for", "from", "at", "this", "next", "am", "um", "fuer", "ab", "zum", "diesen", "naechsten"}
_ORDINAL_ALONE = re.compile(r"(?:(?:on|the|am|der|den) )*(?:\d+\w*|(?!heute)\w+te[nr]?)")
_CORRECTION_OPENER = re.compile(r"^\W*(?:no|nope|nein)\b", re.IGNORECASE)


def has_doubts(text: str) -> bool:
    """Whether it holds a negation or a hedge, which rules cannot tell the reach of."""
    return not (NEGATIONS | HEDGES).isdisjoint(words_of(fold(text).replace("'", "")))


def values_in_passing(form: OpenForm, answer: object = None, *, named_only: bool = False) -> dict[str, Any]:
    """`answer` is what the message gives for the asked field. Its words go to no other field, unless they name it."""
    text, found = form.turn.text, dict[str, Any]()
    if has_doubts(_CORRECTION_OPENER.sub("", text)):
        return found
    fields = [field for field in form.node.fields if form.is_read_by_type(field)]
    words, claimed = set(words_of(fold(text))), list[Mention]()
    for field in sorted(fields, key=lambda field: field.type not in TELLING_TYPES):
        names = _names(field) & words
        alone = (
            not named_only
            and _is_known_by_type(form, field, fields)
            and str(answer).casefold() != text.strip().casefold()
        )
        if field.type in ("text", "list", "boolean") or not (names or alone):
            continue
        free = [mention for mention in mentions(text, form.expected(field)) if not mention.overlaps(claimed)]
        fitting = [mention for mention in free if _stands_beside(text, mention, names)]
        fitting = fitting or [mention for mention in free if alone and is_telling(text, mention, field, answer)]
        if len(fitting) == 1 and not isinstance(fitting[0].value, Unreadable):
            found[field.name] = fitting[0].value
            claimed.append(fitting[0])
    return found


def _is_known_by_type(form: OpenForm, field: FormField, fields: list[FormField]) -> bool:
    """While a question is open, a value in passing changes no earlier answer."""
    if field.type not in TELLING_TYPES or (form.state.asked and field.name in form.state.answers):
        return False
    rivals = RIVAL_TYPES.get(field.type, ())
    return not any(other is not field and other.type in (field.type, *rivals) for other in fields)


def is_telling(text: str, mention: Mention, field: FormField, answer: object) -> bool:
    """Many words can be a date or a choice, and mostly are not: "Guten Morgen", "the 7th floor", "A", "we sat"."""
    said = fold(text[mention.start : mention.end]).strip(".,;!?")
    if re.fullmatch(r"[\d., ]+", said) and (field.type == "choice" or isinstance(answer, int | float | str)):
        return False
    if field.type == "choice":
        return len(said) > 2 and said not in FILLERS
    words, rest = words_of(said), words_of(text[mention.end :])
    if field.type == "date" and _ORDINAL_ALONE.fullmatch(ordinals_to_digits(said, "en")):
        return any(map(str.isdecimal, said)) and not rest
    led_in = not LEADS.isdisjoint(words_of(fold(text[: mention.start]))[-1:] + words[:1])
    return led_in or any(map(str.isdecimal, said)) or words[0] in ("tomorrow", "uebermorgen")


def _names(field: FormField) -> set[str]:
    names = {word for word in words_of(fold(field.title)) if len(word) > 2}
    return names | {name.removesuffix("s") for name in names}


def _stands_beside(text: str, mention: Mention, names: set[str]) -> bool:
    """As in "3 guests" or "arrival is on Friday"."""
    following = "" if text[mention.end - 1] in ",;" else re.split("[,;]", text[mention.end :])[0]
    before = [word for word in words_of(fold(re.split("[,;]", text[: mention.start])[-1])) if word not in LINKS]
    # In "2 nights 3 guests", the word before the 3 belongs to the 2.
    follows_a_name = not names.isdisjoint(before[-1:]) and not any(map(str.isdecimal, before[-2:-1]))
    return follows_a_name or not names.isdisjoint(words_of(fold(following))[:1])
