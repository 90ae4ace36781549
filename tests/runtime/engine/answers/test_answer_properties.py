from contextlib import suppress
from datetime import date, datetime
from typing import get_args
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runtime.bot.slots import FieldType
from runtime.engine.answers import Expected, Unreadable, read_answer, read_bare, read_value

NOW = datetime(2030, 6, 12, 10, 0, tzinfo=ZoneInfo("Europe/Berlin"))
FIELDS = [
    Expected(kind, language, NOW, choices)
    for kind in get_args(FieldType)
    for language in ("en", "de")
    for choices in ([(), ("A", "2", "Grün", "?", "")] if kind in ("choice", "list") else [()])
]
PIECES = [
    *("0", "1", "12", "24", "31", "99", "0000", "2031", "9999", "٣", "²", ".", ",", ":", "/", "-", "+", "@", "'", " "),
    *(" ", "\0", "\ud800", "ü", "one", "ein", "hundred", "million", "point", "may", "th", "the", "in", "years", "ago"),
    *("pm", "uhr", "halb", "to", "at", "night", "friday", "next", "morgen", "yes", "no", "and", "a", "example.org"),
]
messages = st.text() | st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES), max_size=8))
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.decimals(),
    st.dates(),
    st.times(),
    st.datetimes(),
    messages,
)
seeded = settings(derandomize=True, deadline=None)


@seeded
@given(st.integers(-(10**12), 10**12))
def test_formatted_amounts_round_trip(cents):
    english = f"{cents / 100:,.2f}"
    german = english.translate(str.maketrans(",.", ".,"))
    assert read_bare(english, Expected("number", "en", NOW)) == cents / 100
    assert read_answer(f"{german} €", Expected("number", "de", NOW)) == cents / 100
    assert read_bare(f"{cents:,}", Expected("integer", "en", NOW)) == cents


@seeded
@given(st.dates(date(1900, 1, 1), date(2200, 1, 1)))
def test_formatted_dates_round_trip(day):
    for text in (day.isoformat(), f"{day:%B} {day.day}, {day.year}", f"{day:%a %d %b %Y}"):
        assert read_bare(text, Expected("date", "en", NOW)) == day
    assert read_bare(f"{day:%d.%m.%Y}", Expected("date", "de", NOW)) == day


@seeded
@given(st.times().map(lambda at: at.replace(second=0, microsecond=0)))
def test_formatted_times_round_trip(at):
    assert read_bare(f"{at:%I:%M %p}", Expected("time", "en", NOW)) == at
    assert read_bare(f"{at:%H.%M} Uhr", Expected("time", "de", NOW)) == at
    assert read_value(f"{at:%H:%M}", Expected("time", "en", NOW)) == at


@seeded
@given(messages)
def test_a_bare_value_is_also_the_answer_and_nothing_else_is_raised(text):
    for expected in FIELDS:
        with suppress(Unreadable):
            read_answer(text, expected)
        try:
            value = read_bare(text, expected)
        except Unreadable:
            continue
        assert read_answer(text, expected) == value


@seeded
@given(scalars | st.lists(scalars, max_size=3) | st.dictionaries(st.text(), scalars, max_size=1))
def test_offered_values_raise_nothing_but_unreadable(value):
    for expected in FIELDS:
        with suppress(Unreadable):
            read_value(value, expected)


@pytest.mark.parametrize("piece", ["9", "1,", "one ", "a@", " ", "\u0301\u0316", "and ", "a "])
def test_the_longest_messages_raise_nothing_but_unreadable(piece):
    for expected in FIELDS:
        with suppress(Unreadable):
            read_value(piece * (20_000 // len(piece)), expected)
