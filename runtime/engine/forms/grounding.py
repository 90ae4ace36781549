"""Checks the values that a model has read against the message itself, so that none is stored that was never given.

The model says which field a value is for. What the value is, the message says. A value that the message bears out is
taken; one that it may mean ("me and my wife") is put to the user as a question; any other is dropped.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from typing import Any

from runtime.bot.slots import FieldType, FormField
from runtime.engine.answers import Expected, Unreadable, read_answer, read_bare, read_value
from runtime.engine.answers.calendar_words import CALENDAR_QUALIFIERS
from runtime.engine.answers.context import FILLERS, HEDGES
from runtime.engine.answers.mentions import Mention, mentions
from runtime.engine.answers.number_words import cardinals_to_digits
from runtime.engine.answers.recurring import DAY, as_of, period_of
from runtime.engine.answers.spelling import fold
from runtime.engine.forms.evidence import Evidence, negates, words_in
from runtime.engine.forms.in_passing import is_telling
from runtime.engine.forms.offer import Unsure
from runtime.engine.forms.open_form import OpenForm

# The more particular types claim their words first, so that the 4 of "April 4" is no number of guests.
CLAIMING: tuple[FieldType, ...] = ("email", "phone", "datetime", "date", "time", "choice", "integer", "number")
SHORT_ANSWER_WORDS = 6
SPEAKERS = {"i", "we", "us", "ich", "wir", "uns"}
_SHORT_ANSWER = re.compile(rf"[\w.,'&-]+(?: [\w.,'&-]+){{0,{SHORT_ANSWER_WORDS - 1}}}")
READ_BY_CODE = ("date", "time", "datetime", "email", "phone")


@dataclass(frozen=True, slots=True)
class _Claim:
    field: FormField
    value: Any
    """In the field's type."""
    earlier: Any
    is_asked: bool

    @property
    def is_new(self) -> bool:
        """Models repeat the values so far."""
        return bool(self.value != self.earlier)


def grounded(form: OpenForm, text: str, values: dict[str, Any]) -> dict[str, Any]:
    """By field: a value, an Unsure, or an Unreadable where the user's own words do not fit the type."""
    check, claims, found = _Check(form, Evidence(text)), [], {}
    for field in form.node.fields:
        if (value := values.get(field.name)) in (None, "", []):
            continue
        if check.evidence.stated.get(field.name) == value:
            found[field.name] = value
            continue
        try:
            answer = form.state.answers.get(field.name)
            typed = read_value(value, form.expected(field))
            claims.append(_Claim(field, typed, answer and answer.given, field.name == form.state.asked))
        except Unreadable as unreadable:
            found[field.name] = unreadable if check.evidence.holds_words_of(value) else None
    place = {kind: number for number, kind in enumerate(CLAIMING)}
    claims.sort(key=lambda claim: (place.get(claim.field.type, len(place)), not claim.is_asked, not claim.is_new))
    found |= {claim.field.name: check.borne_out(claim) for claim in claims}
    # Only now, so that no second best takes the words of a value that the model got right.
    for claim in claims:
        if found[claim.field.name] is None and (claim.is_new or claim.is_asked):
            explained = any(value is not None for value in found.values())
            found[claim.field.name] = check.second_best(claim, explained)
    return {name: value for name, value in found.items() if value is not None}


def overlooked_answer(form: OpenForm, text: str, values: dict[str, Any]) -> dict[str, Any]:
    """Where a model has said nothing about the asked field, what rules make of the message."""
    asked, strays = form.asked, values.keys() - {field.name for field in form.node.fields}
    if not asked or strays or asked.name in values or asked.type == "list" or not form.is_read_by_type(asked):
        return {}
    if asked.type == "text":
        is_short_answer = _SHORT_ANSWER.fullmatch(text.strip()) and not Evidence(text).is_question
        return {asked.name: Unsure(text.strip())} if is_short_answer else {}
    with suppress(Unreadable):
        return {asked.name: read_answer(text, form.expected(asked))}
    return {}


class _Check:
    def __init__(self, form: OpenForm, evidence: Evidence) -> None:
        self._form, self.evidence = form, evidence
        self._texts: list[tuple[str, ...]] = []
        self._latest_date: date | None = None

    def borne_out(self, claim: _Claim) -> object:
        match claim.field.type:
            case "text":
                return self._text(claim)
            case "list":
                return self._list(claim)
            case "boolean":
                return self._boolean(claim)
        expected = self._expected(claim)
        found = self._mentioned(expected, claim.value, exactly=not claim.is_new)
        if found is None and isinstance(claim.value, datetime):
            found = self._in_two_parts(claim, expected)
        if claim.field.type == "date" and isinstance(found, date):
            self._latest_date = found
        return found

    def second_best(self, claim: _Claim, explained: bool) -> object:
        """What to make of a value that the message does not hold. `explained`: it holds values of other fields."""
        evidence, expected = self.evidence, self._expected(claim)
        free = evidence.free_mentions(expected) if claim.field.type in READ_BY_CODE else []
        if len(free) == 1 and (claim.is_asked or is_telling(evidence.text, free[0], claim.field, None)):
            evidence.claim(free[0])
            return free[0].value
        if claim.is_asked and not (explained or evidence.is_question):
            try:
                own = read_answer(evidence.text, expected)
            except Unreadable:
                return self._guess(claim) if self._could_imply(claim) else None
            return Unsure(own) if claim.field.type in ("text", "list") else own
        # Confirming must not pass over a change that the user may have asked for.
        changes = claim.is_new and self._form.state.phase != "asking" and evidence.says_much and not explained
        return self._guess(claim) if changes and claim.earlier is not None else None

    def _guess(self, claim: _Claim) -> Unsure | None:
        """A guess is shown as it stands, past every output stage, so free text must be the user's own."""
        if claim.field.type not in ("text", "list") or self._form.choices(claim.field):
            return Unsure(claim.value)
        with suppress(Unreadable):
            return Unsure(read_answer(self.evidence.text, self._expected(claim)))
        return None

    def _could_imply(self, claim: _Claim) -> bool:
        """Whether the message is of the kind that the value could follow from. "Yes" implies no date."""
        words = self.evidence.words
        if claim.field.type in ("date", "time", "datetime"):
            return HEDGES.isdisjoint(words) and not CALENDAR_QUALIFIERS.isdisjoint(words)
        can_be_put_otherwise = claim.field.type in ("integer", "number", "choice", "list")
        return can_be_put_otherwise and HEDGES.isdisjoint(words) and not FILLERS.issuperset(words)

    def _expected(self, claim: _Claim) -> Expected:
        expected = self._form.expected(claim.field)
        return replace(expected, near=self._latest_date) if self._latest_date else expected

    def _mentioned(self, expected: Expected, value: object, *, exactly: bool = False) -> object:
        """Each mention backs one field."""
        free = self.evidence.free_mentions(expected)
        meanings = [(mention, value) for mention in free if mention.value == value]
        loosely = ((mention, self._may_mean(mention, expected, value)) for mention in free if not exactly)
        for mention, meaning in meanings or loosely:
            if meaning is not None:
                self.evidence.claim(mention)
                return meaning
        return None

    def _may_mean(self, mention: Mention, expected: Expected, value: Any) -> object:
        words = self.evidence.words_of(mention)
        if expected.type == "date" and (meaning := _as_occurrence(words, expected, value)):
            return meaning
        if not isinstance(mention.value, Unreadable):
            return None
        digits = cardinals_to_digits(fold(words), expected.language)
        numbers = {int(number) for number in re.findall(r"\d{1,9}", digits)}
        if isinstance(value, time | datetime):
            fits = not numbers.isdisjoint({value.hour, value.hour % 12 or 12})
        else:
            fits = not numbers or (value.day if isinstance(value, date) else value) in numbers
        return Unsure(value) if fits else None

    def _in_two_parts(self, claim: _Claim, expected: Expected) -> object:
        """Either part may be the one that the field has already: "make it 8pm"."""
        moment, earlier = claim.value, claim.earlier
        day = self._mentioned(replace(expected, type="date"), moment.date())
        at = self._mentioned(replace(expected, type="time"), moment.time())
        has_day = day is not None or (earlier and earlier.date() == moment.date())
        has_time = at is not None or (earlier and earlier.time() == moment.time())
        if not (has_day and has_time) or (day is None and at is None):
            return None
        return Unsure(moment) if isinstance(day, Unsure) or isinstance(at, Unsure) else moment

    def _text(self, claim: _Claim) -> object:
        evidence = self.evidence
        value = claim.value if evidence.holds_words_of(claim.value) else evidence.own_spelling(claim.value)
        if value is None or not (claim.is_new or claim.is_asked):
            return None
        words = words_in(value)
        is_taken = words in self._texts and evidence.text.count(value) < 2
        if is_taken or (words == evidence.words and not claim.is_asked):
            return None
        self._texts.append(words)
        return Unsure(value) if words == evidence.words and self._is_about_another_field() else value

    def _is_about_another_field(self) -> bool:
        """As "we are 9 people" is, where a name was asked for."""
        form, evidence = self._form, self.evidence
        typed = (field for field in form.missing_fields() if field.type in CLAIMING)
        is_sentence = not SPEAKERS.isdisjoint(evidence.words) and len(evidence.words) <= SHORT_ANSWER_WORDS
        return is_sentence and any(mentions(evidence.text, form.expected(field)) for field in typed)

    def _list(self, claim: _Claim) -> object:
        """Only the difference has to stand in the message: "add onions", "no olives"."""
        earlier, holds = claim.earlier or [], self.evidence.holds_words_of
        added = [item for item in claim.value if item not in earlier]
        removed = [item for item in earlier if item not in claim.value]
        restated = all(map(holds, claim.value))
        return claim.value if restated or ((added or removed) and all(map(holds, [*added, *removed]))) else None

    def _boolean(self, claim: _Claim) -> object:
        evidence = self.evidence
        if not HEDGES.difference({"but", "aber"}).isdisjoint(evidence.words):
            return None
        stems = self._topic(claim.field)
        about = next((c for c in evidence.clauses if any(word[:5] in stems for word in words_in(c))), None)
        if about is None and claim.is_asked and not evidence.is_question:
            about = evidence.clauses[0]
            with suppress(Unreadable):
                return read_answer(about, self._form.expected(claim.field))
            return Unsure(claim.value) if claim.value == negates(about) else claim.value
        return claim.value if about is not None and claim.value != negates(about) else None

    def _topic(self, field: FormField) -> set[str]:
        """The beginnings of the words that describe this field and no other."""
        others = (words_in(f"{f.name} {f.description or ''}") for f in self._form.node.fields if f is not field)
        words = words_in(f"{field.name} {field.label or ''} {field.description or ''}")
        own = {word for word in words if len(word) > 3 and word not in FILLERS}.difference(*others)
        return {word[:5] for word in (*own, "".join(words_in(field.name)))}


def _as_occurrence(words: str, expected: Expected, day: date) -> object:
    """For "the 7th" or "April 20", a model may know the month or year from the context where code does not."""

    def read(given: Expected) -> Any:
        return read_bare(words, given)

    if not (period := period_of(day, read, expected)):
        return None
    if expected.near and any(day == as_of(expected.near - back, read, expected) for back in (DAY, period / 2)):
        return day
    is_plausible = period > 7 * DAY and -period <= day - expected.now.date() <= 2 * period
    return Unsure(day) if is_plausible else None
