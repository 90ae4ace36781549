from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from runtime.engine.answers.dimensions import readings

WEDNESDAY = datetime(2031, 3, 12, 10, 30, tzinfo=ZoneInfo("Europe/Berlin"))


def found(text, dimension, language="en"):
    return [(text[start:end], value) for start, end, value, _ in readings(text, dimension, language, WEDNESDAY)]


@pytest.mark.parametrize(
    ("dimension", "text", "wanted"),
    [
        ("number", "two hundred and five, or 4 5", [("two hundred and five", 205), ("4", 4), ("5", 5)]),
        ("number", "1,200.50 for 5k", [("1,200.50", 1200.5), ("5k", 5000)]),
        ("number", "that one, a room, A123", []),
        ("ordinal", "the twenty first or 3rd", [("twenty first", 21), ("3rd", 3)]),
        ("amount-of-money", "5 dollars and 20 cents, not 7", [("5 dollars and 20 cents", 5.2)]),
        ("amount-of-money", "$5 $6 or 7€", [("$5", 5), ("$6", 6), ("7€", 7)]),
        ("duration", "half an hour or 2 weeks", [("half an hour", 30), ("2 weeks", 2)]),
        ("email", "not ada@example.com.", [("ada@example.com", "ada@example.com")]),
        ("phone-number", "+49 30 1234567 on 2031-06-01", [("+49 30 1234567", "+49301234567")]),
        ("url", "see https://a.io/x?y=1. Or a.txt, or b@c.com", [("https://a.io/x?y=1", "https://a.io/x?y=1")]),
        ("time", "good morning, may I have the second one? 2 to 3 people, in 9999 years", []),
    ],
)
def test_values_and_their_places(dimension, text, wanted):
    assert repr(found(text, dimension)) == repr(wanted)  # which tells 5 from 5.0


@pytest.mark.parametrize(
    ("text", "start", "grain"),
    [
        ("tomorrow at 7pm", "2031-03-13T19:00", "hour"),
        ("on Wednesday at 5:30", "2031-03-19T17:30", "minute"),
        ("at 9", "2031-03-12T21:00", "hour"),
        ("next Friday", "2031-03-21T00:00", "day"),
        ("last Wednesday", "2031-03-05T00:00", "day"),
        ("3/4", "2032-03-04T00:00", "day"),
        ("last month", "2031-02-01T00:00", "month"),
        ("next week", "2031-03-17T00:00", "week"),
        ("this quarter", "2031-01-01T00:00", "quarter"),
        ("last December", "2030-12-01T00:00", "month"),
        ("in 2 hours", "2031-03-12T12:30", "minute"),
    ],
)
def test_a_time_has_the_grain_in_which_it_was_said(text, start, grain):
    [reading] = readings(f"pay $500 {text}, please", "time", "en", WEDNESDAY)
    one = {"type": "value", "value": f"{start}:00.000+01:00", "grain": grain}
    assert reading == (9, 9 + len(text), one["value"], {"values": [one], **one})


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("in the last two weeks", "2031-02-24T00", "2031-03-10T00"),
        ("from Friday to Monday", "2031-03-14T00", "2031-03-18T00"),
        ("between 2 and 4 pm", "2031-03-12T14", "2031-03-12T17"),
        ("tomorrow morning", "2031-03-13T04", "2031-03-13T12"),
        ("since Monday", "2031-03-10T00", None),
    ],
)
def test_intervals(text, start, end):
    [(_, _, value, details)] = readings(text, "time", "en", WEDNESDAY)
    assert value == {"from": f"{start}:00:00.000+01:00", "to": end and f"{end}:00:00.000+01:00"}
    assert (details["type"], details["from"]["value"], "to" in details) == ("interval", value["from"], bool(end))


def test_german_in_summer_time():
    assert found("Guten Morgen, am 3. April um 15 Uhr", "time", "de") == [
        ("am 3. April um 15 Uhr", "2031-04-03T15:00:00.000+02:00")
    ]


def test_units():
    [money], [duration] = (
        readings("60 euros for 1.5 hours", d, "en", WEDNESDAY) for d in ("amount-of-money", "duration")
    )
    assert money.details == {"value": 60, "type": "value", "unit": "EUR"}
    assert (duration.details["minute"], duration.details["normalized"]) == (90, {"value": 5400, "unit": "second"})
