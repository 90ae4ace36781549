from datetime import UTC, date, datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from runtime.engine.answers import Expected, Unreadable, read_answer, read_bare, read_value

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2030, 6, 12, 10, 0, tzinfo=BERLIN)  # a Wednesday
NONE, TWO_WAYS = "<no value>", "<ambiguous>"
SEATS = ("Terrace", "Roof terrace", "Bar", "Grüner Salon", "Fish & Chips", "Café")


def june(day):
    return date(2030, 6, day)


def local(*parts):
    return datetime(*parts, tzinfo=BERLIN)


def outcome(read, given, kind, language="en", choices=()):
    try:
        return read(given, Expected(kind, language, NOW, choices))
    except Unreadable as error:
        return TWO_WAYS if error.ambiguous else NONE


def assert_same(found, wanted):
    assert (found, type(found)) == (wanted, type(wanted))


READ = {
    ("integer", "en"): {
        "0": 0, "none": 0, "there will be 6 of us": 6, "forty-four": 44, "a hundred and nine": 109, "12,500": 12500,
        "-7": -7, "minus seven": -7, "€35": 35, "35kg": 35, "3 nights please": 3, "just one": 1, "1.5 million": 1500000,
        "No, 5": 5, "how about 5?": 5, "8.0": 8, "45 m²": 45,
    },
    ("integer", "de"): {
        "siebenundfünfzig": 57, "zwoelf": 12, "12.500": 12500, "wir sind zu dritt": 3, "eine Person": 1, "null": 0,
        "ein Tisch für 6": 6, "45,- €": 45, "ca. 30": 30,
    },
    ("number", "en"): {
        "3": 3.0, "one point five": 1.5,
        ".75": 0.75, "$2,499.90": 2499.9, "-$8.50": -8.5, "six point zero two": 6.02, "12%": 12.0,
    },
    ("number", "de"): {"0,75": 0.75, "2.499,90 €": 2499.9, "7.5": 7.5, "sechs Komma fünf": 6.5, "−4,5": -4.5},
    ("boolean", "en"): {
        "Yes!": True, "y": True, "sure, thanks": True, "yes, no problem": True, "that's right": True, "👍🏽": True,
        "yes we have a dog": True, "I do": True, "No.": False, "no thanks": False, "of course not": False,
        "no, that's fine": False, "no I don't": False, "false": False, "I don't think so": False,
    },
    ("boolean", "de"): {
        "ja bitte": True, "na klar": True, "auf jeden Fall": True, "nö": False, "lieber nicht": False,
        "auf keinen Fall": False, "das stimmt nicht": False, "Nein, brauche ich nicht": False,
    },
    ("date", "en"): {
        "2032-09-05": date(2032, 9, 5), "25/12/2030": date(2030, 12, 25), "12/25/30": date(2030, 12, 25),
        "7/7/2031": date(2031, 7, 7), "June 12": june(12), "June 11": date(2031, 6, 11), "the 20th": june(20),
        "the 2nd": date(2030, 7, 2), "twenty-third of June": june(23), "9 May": date(2031, 5, 9),
        "29 February": date(2032, 2, 29), "Tomorrow.": june(13), "day after tomorrow": june(14), "tonight": june(12),
        "on Friday": june(14), "sat": june(15), "next Monday": june(17), "Friday next week": june(21),
        "in three days": june(15), "in a week": june(19), "Fri, June 14th": june(14), "23/6/85": date(1985, 6, 23),
        "tomorrow at 8pm for 2 people": june(13),
    },
    ("date", "de"): {
        "5.9.2032": date(2032, 9, 5), "am 20.6.": june(20), "am 20.": june(20), "dritter März": date(2031, 3, 3),
        "übermorgen": june(14), "heute Morgen": june(12), "morgen früh": june(13), "Guten Morgen, Freitag": june(14),
        "in einer Woche": june(19), "Fr., 14.06.2030": june(14), "Freitagabend": june(14),
        "Freitag, den 14. Juni": june(14), "am sechsten Juli": date(2030, 7, 6),
    },
    ("time", "en"): {
        "18:45": time(18, 45), "08:15": time(8, 15), "6pm": time(18), "6:05 A.M.": time(6, 5), "12am": time(0),
        "12 pm": time(12), "at noon": time(12), "9 in the evening": time(21), "six thirty pm": time(18, 30),
        "quarter to six in the morning": time(5, 45), "tonight at 9": time(21), "2 at night": time(2), "18": time(18),
        "six oh five pm": time(18, 5), "tomorrow 6pm": time(18), "10am": time(10), "1030pm": time(22, 30),
    },
    ("time", "de"): {
        "20 Uhr": time(20), "9 Uhr": time(9), "gegen 18.15": time(18, 15), "18.10": time(18, 10), "24 Uhr": time(0),
        "halb neun abends": time(20, 30), "halb eins mittags": time(12, 30), "20 Uhr 15": time(20, 15),
        "fünf vor halb sieben abends": time(18, 25), "um 3 nachmittags": time(15), "ein Uhr nachts": time(1),
    },
    ("datetime", "en"): {
        "tomorrow at 6pm": local(2030, 6, 13, 18), "July 3 10 pm": local(2030, 7, 3, 22),
        "2030-07-03 10:30": local(2030, 7, 3, 10, 30), "2030-07-03T10:30Z": local(2030, 7, 3, 12, 30),
        "Friday evening at 8": local(2030, 6, 14, 20), "6pm on the 20th": local(2030, 6, 20, 18),
        "3 July 10 pm": local(2030, 7, 3, 22), "July 3, 2031 7:15 am": local(2031, 7, 3, 7, 15),
    },
    ("datetime", "de"): {
        "morgen um 18.10 Uhr": local(2030, 6, 13, 18, 10), "3.7.2030 9:15": local(2030, 7, 3, 9, 15),
        "um 18 Uhr am Freitag": local(2030, 6, 14, 18), "am 3.7. um 18 Uhr": local(2030, 7, 3, 18),
        "3. Juli 18 Uhr": local(2030, 7, 3, 18), "morgen 18.45": local(2030, 6, 13, 18, 45),
    },
    ("email", "en"): {
        "Info@Example.COM": "Info@example.com", "it's kim+x@example.org.": "kim+x@example.org",
        "Kim <no.reply@example.org>": "no.reply@example.org", "mail:o'neil@example.org": "o'neil@example.org",
    },
    ("phone", "de"): {
        "+49 (0)30 901820": "+4930901820", "0043 1 5134455": "+4315134455", "Tel. 030 / 90 18 20": "030901820",
        "(202) 555-0147": "2025550147",
    },
    ("text", "en"): {"  not sure yet \n": "not sure yet"},
    ("list", "de"): {
        "Brot, Sand und Eier.": ["Brot", "Sand", "Eier"], "a;b\nc, and d": ["a", "b", "c", "d"],
        "1,5 kg Mehl, Salz": ["1,5 kg Mehl", "Salz"], "1,2,3": ["1", "2", "3"],
    },
}  # fmt: skip

REFUSED = {
    ("integer", "en", TWO_WAYS): ["6 or 7", "6-7", "six to seven", "2 adults, 1 child", "1.000", "3,5", "3/4"],
    ("integer", "en", NONE): [
        "", "6.5", "not 6", "it isn't 6", "two and a half", "more than 6", "6+", "<6",
        "no one knows", "one moment", "that one", "me and 3 friends", "at 7", "7 pm", "the 6th", "hundreds", "9" * 30,
        "do you have parking for 2 cars?", "why 6", "1e5", "a few hundred", "4½", "twenty-first",
        "May 6",
    ],
    ("integer", "de", NONE): ["ein Moment", "eine Frage", "bis zu 6", "19 Uhr"],
    ("number", "de", TWO_WAYS): ["ein Euro 50", "ein Kind, zwei Hunde"],
    ("boolean", "en", TWO_WAYS): ["yes and no", "yes or no", "no, yes"],
    ("boolean", "en", NONE): [
        "no idea", "no one knows", "not sure", "why?", "yes?", "no problem", "ok let me see", "right now", "I'm fine",
        "yes if it is free", "no, I don't know", "I do not understand",
    ],
    ("boolean", "de", NONE): ["jein", "weiß nicht", "nicht sicher", "ja vielleicht", "danke", "das ist ja teuer"],
    ("date", "en", TWO_WAYS): [
        "05/06/2032", "5/6", "Monday or Tuesday", "next Friday", "Wednesday", "Monday June 14", "3-5 July", "23/6/48",
    ],
    ("date", "en", NONE): [
        "I may come", "2 may come", "not tomorrow", "before Friday", "next week", "June 31", "7", "July 2031",
        "the 3rd floor", "one second", "Friday in July", "last Friday", "every Monday",
        "are you open tomorrow?", "tomorrow is bad", "0000-01-01", "by Friday",
    ],
    ("date", "de", NONE): ["Guten Morgen", "morgen nicht", "30.2.", "nächste Woche", "2.5 Personen", "so"],
    ("time", "en", TWO_WAYS): ["8", "8:30", "10:30", "8 o'clock", "6-8pm", "5 to 7 pm", "6pm or 7pm"],
    ("time", "en", NONE): ["26:00", "18:75", "14am", "after 6pm", "6pm EST", "in 14 h", "I am 19", "evening"],
    ("time", "de", TWO_WAYS): ["halb neun", "um 3 Uhr", "um 7 am Freitag", "18 bis 20 Uhr"],
    ("time", "de", NONE): ["kurz vor 20 Uhr", "20 Uhr morgens", "3.7.2030"],
    ("datetime", "en", TWO_WAYS): ["tomorrow at 8", "Friday at midnight", "tonight at 1", "2030-10-27 02:30"],
    ("datetime", "en", NONE): ["tomorrow", "6pm", "2031-03-30 02:30", "0001-01-01T00:00+14:00"],
    ("email", "en", TWO_WAYS): ["a@example.com or b@example.com"],
    ("email", "en", NONE): ["kim@example", "not a@example.com", "kim lee@example.com", "kim,lee@example.com"],
    ("email", "de", NONE): ["kim. lee@example.com", "kim@example.co,uk"],
    ("phone", "en", TWO_WAYS): ["030 901820 or 030 901821", "030 901820 ext 4"],
    ("phone", "en", NONE): ["123", "+999 1234567", "+1 555 0147", "05.06.2032", "1" * 16],
    ("text", "en", NONE): [" \n"],
    ("list", "en", NONE): [", and ;"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "language", "text", "wanted"),
    [(*field, text, wanted) for field, cases in READ.items() for text, wanted in cases.items()]
    + [(kind, language, text, wanted) for (kind, language, wanted), texts in REFUSED.items() for text in texts],
)
def test_answers(kind, language, text, wanted):
    assert_same(outcome(read_answer, text, kind, language), wanted)


@pytest.mark.parametrize(
    ("choices", "text", "wanted"),
    [
        (SEATS, "terrace!", "Terrace"),
        (SEATS, "the roof-terrace please", "Roof terrace"),
        (SEATS, "gruener salon", "Grüner Salon"),
        (SEATS, "gruner salon", "Grüner Salon"),
        (SEATS, "CAFE", "Café"),
        (SEATS, "fish and chips", "Fish & Chips"),
        (SEATS, "bar or terrace", TWO_WAYS),
        (SEATS, "not the bar", NONE),
        (SEATS, "anything but the bar", NONE),
        (SEATS, "is the terrace heated?", NONE),
        (SEATS, "barbecue", NONE),
        (("1", "2", "2.5"), "two please", "2"),
        (("1", "2", "2.5"), "2.5.", "2.5"),
        (("1", "2"), "-1", NONE),
        (("1", "2"), "that one", NONE),
        (("1", "2"), "2 or 9", TWO_WAYS),
        (("1-2", "3+"), "1 to 2", "1-2"),
        (("C", "C++", "C#"), "I like c++", "C++"),
        (("S", "M", "L"), "I'm going with L", "L"),
        (("A", "B"), "I have a question", NONE),
        (("Yes", "No"), "no idea", NONE),
        (("Not sure", "Sure"), "I'm not sure", "Not sure"),
    ],
)
def test_choices(choices, text, wanted):
    assert outcome(read_answer, text, "choice", choices=choices) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("bar, fish and chips and cafe", ["Bar", "Fish & Chips", "Café"]),
        ("bar\nbar", ["Bar"]),
        ("bar and cellar", NONE),
        ("bar, not terrace", NONE),
    ],
)
def test_lists_of_choices(text, wanted):
    assert outcome(read_answer, text, "list", choices=SEATS) == wanted


@pytest.mark.parametrize(
    ("kind", "text", "wanted"),
    [
        ("integer", " 6. ", 6),
        ("integer", "6 nights", NONE),
        ("integer", "6?", NONE),
        ("integer", "$6", NONE),
        ("boolean", "No!", False),
        ("boolean", "yes but 3 guests", NONE),
        ("boolean", "yes we have a dog", NONE),
        ("date", "Friday.", june(14)),
        ("date", "tomorrow evening", NONE),
        ("time", "9 in the evening", time(21)),
        ("time", "tomorrow 6pm", NONE),
        ("datetime", "tomorrow at 6pm", local(2030, 6, 13, 18)),
        ("datetime", "tomorrow at 6pm for lunch", NONE),
        ("email", "kim@example.org", "kim@example.org"),
        ("email", "use kim@example.org", NONE),
        ("phone", "(030) 901820", "030901820"),
        ("choice", "bar.", "Bar"),
        ("choice", "bar for two", NONE),
        ("text", "Kim", NONE),
        ("list", "Bar", NONE),
    ],
)
def test_bare_values(kind, text, wanted):
    assert_same(outcome(read_bare, text, kind, choices=SEATS), wanted)


@pytest.mark.parametrize(
    ("kind", "language", "value", "wanted"),
    [
        ("integer", "en", 6.0, 6),
        ("integer", "en", 6.5, NONE),
        ("integer", "en", True, NONE),
        ("integer", "de", "sechs", 6),
        ("number", "en", 0, 0.0),
        ("number", "en", Decimal("1.25"), 1.25),
        ("number", "en", float("nan"), NONE),
        ("number", "en", float("inf"), NONE),
        ("number", "de", "1.25", 1.25),
        ("number", "de", "0.125", 0.125),
        ("number", "de", "1.250", TWO_WAYS),
        ("number", "de", "1,250", TWO_WAYS),
        ("boolean", "en", False, False),
        ("boolean", "de", "true", True),
        ("text", "en", 12, "12"),
        ("text", "en", {"a": 1}, NONE),
        ("text", "en", None, NONE),
        ("phone", "en", 30901820, NONE),
        ("date", "de", "2030-07-03", date(2030, 7, 3)),
        ("date", "en", "2030-07-03T00:00:00Z", date(2030, 7, 3)),
        ("date", "en", "2030-07-03T23:30:00Z", TWO_WAYS),
        ("date", "en", june(20), june(20)),
        ("time", "en", "10:30", time(10, 30)),
        ("time", "en", june(20), NONE),
        ("datetime", "en", datetime(2030, 7, 3, 8, tzinfo=UTC), local(2030, 7, 3, 10)),
        ("datetime", "en", june(20), NONE),
        ("list", "en", ["salt and pepper", 2], ["salt and pepper", "2"]),
        ("list", "en", [["a"]], NONE),
        ("list", "en", [], NONE),
    ],
)
def test_offered_values(kind, language, value, wanted):
    assert_same(outcome(read_value, value, kind, language), wanted)


def test_an_offered_number_finds_its_choice():
    assert outcome(read_value, 2.0, "choice", choices=("1", "2")) == "2"
    assert outcome(read_value, [1.5, 2], "list", "de", choices=("1,5", "2")) == ["1,5", "2"]
