"""Amounts, days and hours as people say them, and messages that only look like them."""

from datetime import UTC, date, datetime, time

import pytest

from runtime.engine.answers import Expected, Unreadable, read_answer, read_value
from runtime.engine.answers.mentions import mentions

NOW = datetime(2030, 6, 12, 10, tzinfo=UTC)  # a Wednesday

READ = {
    ("integer", "en"): {
        "two dozen": 24, "a half dozen eggs": 6, "20k": 20_000, "$2.5k": 2500, "8 grand": 8000, "a couple": 2,
        "a couple of nights": 2, "a quarter of a million": 250_000, "two and a half thousand": 2500, "nil": 0,
        "7 hundred and 40": 740, "4 hundred thousand": 400_000, "sixty - four": 64, "make that one adult": 1,
        "could you book a court for 4?": 4, "make it 6 instead": 6,
    },
    ("integer", "de"): {
        "zwei Dutzend": 24, "ein halbes Dutzend": 6, "zweieinhalb Millionen": 2_500_000, "1,2 Mio. Euro": 1_200_000,
        "eine halbe Million": 500_000, "40k": 40_000,
    },
    ("number", "en"): {
        "two and a half": 2.5, "half": 0.5, "half a kilo": 0.5, "one and three quarters": 1.75, "4½": 4.5,
        "2 1/4": 2.25, "two fifths": 0.4, "six and a half hours": 6.5,
    },
    ("number", "de"): {"anderthalb": 1.5, "dreieinhalb Zimmer": 3.5, "dreiviertel": 0.75, "ein halbes Kilo": 0.5},
    ("boolean", "de"): {"ich glaube nicht": False},
    ("date", "en"): {
        "Christmas Eve": date(2030, 12, 24), "on Good Friday": date(2031, 4, 11), "Easter 2032": date(2032, 3, 28),
        "Thanksgiving": date(2030, 11, 28), "New Year's Day": date(2031, 1, 1),
        "Halloween next year": date(2031, 10, 31),
        "the day after Boxing Day": date(2030, 12, 27), "two weeks from tomorrow": date(2030, 6, 27),
        "a week from Friday": date(2030, 6, 21), "3 days before July 10": date(2030, 7, 7),
        "first Monday of May": date(2031, 5, 5), "the last Friday of next month": date(2030, 7, 26),
        "end of the month": date(2030, 6, 30), "the last day of February 2032": date(2032, 2, 29),
        "in 1 month and 2 days": date(2030, 7, 14), "in 3 working days": date(2030, 6, 17),
        "in 10 business days": date(2030, 6, 26), "in a couple of days": date(2030, 6, 14),
        "20300705": date(2030, 7, 5),
        "July 4 next year": date(2031, 7, 4), "2 March '91": date(1991, 3, 2), "next March 3rd": date(2031, 3, 3),
        "on the 19": date(2030, 6, 19), "the 19th for four days": date(2030, 6, 19), "on 7.25": date(2030, 7, 25),
    },
    ("date", "de"): {
        "Heiligabend": date(2030, 12, 24), "am Ostermontag": date(2031, 4, 14), "am ersten Advent": date(2030, 12, 1),
        "am zweiten Weihnachtstag": date(2030, 12, 26), "Buß- und Bettag": date(2030, 11, 20),
        "am ersten Montag im Mai": date(2031, 5, 5), "Ende des Monats": date(2030, 6, 30),
        "morgen in zwei Wochen": date(2030, 6, 27), "zwei Tage vor Silvester": date(2030, 12, 29),
    },
    ("time", "en"): {
        "at evening 7": time(19), "we arrive 6 in the morning": time(6), "quarter till 8 pm": time(19, 45),
        "40 minutes past 6 pm": time(18, 40), "4:20p": time(16, 20), "noonish": time(12), "7pm-ish": time(19),
        "could you make it 3 pm instead?": time(15),
    },
}  # fmt: skip

NO_VALUE = {
    ("number", "en"): [
        "dozens", "a few dozen", "a couple hundred", "a couple of questions", "a couple more", "half board",
        "a thousand and a half",
        "my better half", "half an hour", "half past", "quarter to five", "half of them", "the first half",
        "this quarter", "a fifth", "a third", "2 half portions", "a 4k monitor", "my 401k", "2 grand children",
        "10k or 20k", "under 10k", "10k+", "not a dozen", "a dozen or so", "a million and a half", "half moon",
        "an hour and a half", "24/7", "1/2/2031", "10-15k", "can you book more than 6?", "6 instead of 4",
        "instead of 4", "can you tell me why 4?", "half and half", "no one", "a hundred and two dozen",
    ],
    ("date", "en"): [
        "Merry Christmas", "happy Easter!", "the Christmas menu", "Easter Island", "over Easter", "after Christmas",
        "before Thanksgiving", "not on Halloween", "I love Halloween", "are you open on Christmas Day?", "Mother's Day",
        "last Christmas", "Christmas or Easter", "have a good Friday", "end of May", "the end of the week",
        "by the end of the month", "the fifth Monday of June", "first Monday of the month", "every first Monday of May",
        "we stay 5 days from the 20th", "3 days later", "twice a week from Monday", "2 days a week from Monday",
        "the first for sure", "the day after", "for 3 days", "for 3 days from Monday", "a few days after Easter",
        "order 20300705", "20301345", "next July 4", "the week after Easter", "in 2-3 days", "in 1.5 weeks",
        "the Friday after Easter", "can you cancel Friday?", "Easter weekend", "orthodox Easter", "on one",
        "in 9999 years", "Christmas in July", "around Christmas", "in 2 weeks and 3 hours",
    ],
    ("time", "en"): [
        "a table for 4 in the evening", "we are 4 in the evening", "May 4 in the evening", "seat 7a", "7ish",
        "quarter past", "quarter past 5", "late evening", "5 till 7 pm", "can you try before 6pm?",
    ],
    ("number", "de"): [
        "ein paar", "Dutzende", "ein paar Dutzend", "halb acht", "eine halbe Stunde", "Halbpension", "halb so wild",
        "viertel vor drei", "viertel nach", "in unserem Viertel", "die Hälfte", "ein Drittel", "kein Dutzend",
        "mindestens ein Dutzend", "über 10k", "10k bis 20k", "ein 4k Fernseher", "anderthalb oder zwei",
        "halb und halb",
        "vielleicht zweieinhalb", "warum anderthalb?", "Millionen", "mehrere Millionen", "ein halbes Jahr",
        "dreiviertel acht", "nicht anderthalb", "das Viertel", "einen halben Moment",
    ],
    ("date", "de"): [
        "Frohe Ostern", "schöne Pfingsten", "über Ostern", "nach Ostern", "vor Silvester", "bis Heiligabend",
        "nicht an Silvester", "Weihnachten", "ich heiße Nikolaus", "Ostern oder Pfingsten", "das Silvester Menü",
        "habt ihr an Karfreitag offen?", "Ende Mai", "Mitte des Monats", "Anfang des Monats", "bis Ende des Monats",
        "jeden ersten Montag im Mai", "am fünften Montag im Juni", "drei Tage später", "am Tag danach", "für drei Tage",
        "ein paar Tage nach Ostern", "Bestellnummer 20300705", "in 2-3 Tagen", "letztes Ostern", "im Advent",
        "nächsten Freitag", "um Ostern herum", "vielleicht Silvester", "in der Woche vor Ostern",
    ],
    ("time", "de"): ["viertel nach", "viertel nach fünf", "abends", "wir sind abends 4", "nach 18 Uhr", "halb"],
    ("boolean", "de"): ["ich glaube nicht, dass ich das weiß", "ich denke nach", "ich denke nicht daran zu raten"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "language", "text", "wanted"),
    [(*field, text, wanted) for field, cases in READ.items() for text, wanted in cases.items()],
)
def test_phrases(kind, language, text, wanted):
    assert read_answer(text, Expected(kind, language, NOW)) == wanted


@pytest.mark.parametrize(
    ("kind", "language", "text"), [(*field, text) for field, texts in NO_VALUE.items() for text in texts]
)
def test_look_alikes_give_no_value(kind, language, text):
    with pytest.raises(Unreadable):
        read_answer(text, Expected(kind, language, NOW))


@pytest.mark.parametrize(("text", "language"), [("next Friday", "en"), ("nächsten Freitag", "de")])
@pytest.mark.parametrize("today", range(10, 17))
def test_next_friday_is_clear_from_thursday_on(text, language, today):
    expected = Expected("date", language, NOW.replace(day=today))
    if today >= 13:
        assert read_answer(text, expected) == date(2030, 6, 21)
    else:
        with pytest.raises(Unreadable, match="more than one way"):
            read_answer(text, expected)


def test_next_monday_is_unclear_on_a_sunday():
    with pytest.raises(Unreadable, match="more than one way"):
        read_answer("next Monday", Expected("date", "en", NOW.replace(day=16)))


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(("text", "wanted"), [("true", True), ("false", False), (" False ", False)])
def test_booleans_offered_as_strings(language, text, wanted):
    assert read_value(text, Expected("boolean", language, NOW)) is wanted


@pytest.mark.parametrize(
    ("kind", "text", "wanted"),
    [
        ("time", "one room, and wake me for 6:45 am", [time(6, 45)]),
        ("date", "get us Wednesday next week if you can", [date(2030, 6, 19)]),
        ("date", "we land two days before Christmas Eve with the kids", [date(2030, 12, 22)]),
        ("date", "a car for 3 days from Monday", [date(2030, 6, 17)]),
        ("integer", "send half a dozen roses and 2 cards", [6, 2]),
    ],
)
def test_mentions(kind, text, wanted):
    assert [mention.value for mention in mentions(text, Expected(kind, "en", NOW))] == wanted
