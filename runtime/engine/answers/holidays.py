"""Holidays by name. Those that differ much between the countries of one language, like Mother's Day, are left out."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from dateutil.easter import easter

from runtime.engine.answers.calendar_words import NO_NOUN
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.month_days import nth_weekday
from runtime.engine.answers.relative_dates import YEAR_AFTER, in_named_year
from runtime.engine.answers.spelling import vocabulary
from runtime.engine.words import letter_words

InYear = Callable[[int], date]


def _fixed(month: int, day: int) -> InYear:
    return lambda year: date(year, month, day)


def _from_easter(days: int) -> InYear:
    return lambda year: date.fromordinal(easter(year).toordinal() + days)


def _from_weekday(month: int, weekday: int, nth: int, days: int = 0) -> InYear:
    return lambda year: nth_weekday(year, month, weekday, nth) + timedelta(days=days)


def _from_last_advent(days: int) -> InYear:
    return lambda year: date(year, 12, 24) + timedelta(days=days - date(year, 12, 24).isoweekday() % 7)


_S = "(?:'?s'?)?"
# German "Weihnachten" is missing on purpose: it is the 24th to some and the 25th to others.
_HOLIDAYS: dict[str, InYear] = {
    f"new year{_S} eve|silvester|sylvester": _fixed(12, 31),
    f"new year{_S} day|neujahr(?:stag)?": _fixed(1, 1),
    "epiphany|(?:heilige[n]? )?3 koenige|dreikoenigstag": _fixed(1, 6),
    "groundhog day": _fixed(2, 2),
    f"(?:st\\.? |saint )?valentine{_S} day|valentinstag": _fixed(2, 14),
    f"international women{_S} day|(?:welt|internationale[nr] )?frauentag": _fixed(3, 8),
    f"(?:st\\.?|saint) patrick{_S} day": _fixed(3, 17),
    f"april fool{_S}(?: day)?": _fixed(4, 1),
    "earth day": _fixed(4, 22),
    "walpurgisnacht": _fixed(4, 30),
    f"international worker{_S} day|tag der arbeit|maifeiertag": _fixed(5, 1),
    "juneteenth": _fixed(6, 19),
    "(?:us|american) independence day": _fixed(7, 4),
    "mariae? himmelfahrt": _fixed(8, 15),
    "tag der deutschen einheit": _fixed(10, 3),
    "halloween|reformationstag": _fixed(10, 31),
    f"all saint{_S} day|allerheiligen": _fixed(11, 1),
    f"all soul{_S} day|allerseelen": _fixed(11, 2),
    f"veteran{_S} day|martinstag": _fixed(11, 11),
    "nikolaus(?:tag)?": _fixed(12, 6),
    "(?:christmas|xmas) eve|heiligabend|heilige[nr]? abend": _fixed(12, 24),
    "(?:christmas|xmas)(?: day)?|1(?:th|\\.) weihnachts(?:feier)?tag": _fixed(12, 25),
    "boxing day|2(?:th|\\.) weihnachts(?:feier)?tag|stephanstag|stefanitag": _fixed(12, 26),
    "weiberfastnacht": _from_easter(-52),
    "rosenmontag": _from_easter(-48),
    "shrove tuesday|mardi gras|pancake day|(?:faschings|fastnachts)dienstag": _from_easter(-47),
    "ash wednesday|aschermittwoch": _from_easter(-46),
    "palm sunday|palmsonntag": _from_easter(-7),
    "maundy thursday|gruendonnerstag": _from_easter(-3),
    "good friday|karfreitag": _from_easter(-2),
    "holy saturday|karsamstag": _from_easter(-1),
    "easter monday|ostermontag": _from_easter(1),
    "easter(?: sunday| day)?|ostersonntag|ostern": _from_easter(0),
    "ascension day|(?:christi )?himmelfahrt": _from_easter(39),
    "whit ?sunday|pentecost|pfingstsonntag|pfingsten": _from_easter(49),
    "whit monday|pfingstmontag": _from_easter(50),
    "fronleichnam": _from_easter(60),
    "(?:martin luther king(?: jr\\.?)?|mlk) day": _from_weekday(1, 0, 3),
    f"president{_S} day": _from_weekday(2, 0, 3),
    "muttertag": _from_weekday(5, 6, 2),
    "memorial day": _from_weekday(5, 0, -1),
    "labor day": _from_weekday(9, 0, 1),
    "columbus day|canadian thanksgiving": _from_weekday(10, 0, 2),
    "thanksgiving(?: day)?": _from_weekday(11, 3, 4),
    "black friday": _from_weekday(11, 3, 4, 1),
    "cyber monday": _from_weekday(11, 3, 4, 4),
    "buss- und bettag": _from_last_advent(-32),
    "totensonntag": _from_last_advent(-28),
    **{f"{nth}(?:th|\\.) advent(?:ssonntag)?": _from_last_advent(7 * (nth - 4)) for nth in range(1, 5)},
}
# After other words the name is a greeting, a season or a topic: "merry Christmas", "over Easter", "I love Halloween".
_LEADS = vocabulary("""
    on for at this is s it be say about back from after before come coming arrive arriving leave leaving prefer
    an am zu zum fuer ab ist der den dieses diesen vor nach dich euch sie komme kommen gern gerne lieber bitte
""")
_NAMES = [re.compile(name) for name in _HOLIDAYS]


def _holiday(match: re.Match[str], expected: Expected) -> date:
    before = match.string[: match.start()].rstrip()
    if before[-1:].isalpha() and letter_words(before)[-1] not in _LEADS:
        raise Unreadable
    in_year = next(_HOLIDAYS[name.pattern] for name in _NAMES if name.fullmatch(match["name"]))
    today = expected.now.date()
    return in_named_year(match, today + timedelta(days=bool(match["next"])), in_year)


# Before a noun the name only describes it: "the Christmas menu".
HOLIDAY = (
    re.compile(rf"\b(?:the )?(?P<next>next )?(?P<name>{'|'.join(_HOLIDAYS)}){YEAR_AFTER}{NO_NOUN}"),
    _holiday,
)
