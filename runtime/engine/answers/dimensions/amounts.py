"""Numbers, and what a sign or a unit makes of them."""

import re
from collections.abc import Iterator

from runtime.bot.model import Language
from runtime.engine.answers.dimensions.scanning import Reading, longest_phrases, plain
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.number_words import SCALES, cardinals_to_digits, ordinals_to_digits
from runtime.engine.answers.numbers import read_number
from runtime.engine.answers.spelling import fold, vocabulary

_NUMBER_WORD = re.compile(r"(?:(?<!\S)-)?(?:(?<!\S)\.)?\d+(?:[.,]\d+)*(?:k\b)?|[^\W\d]\w*")
_JOINERS = vocabulary("a and point minus half dozen eine und komma dutzend") | SCALES.keys()
_PRONOUN = re.compile(r"(?<=\bthe |\bany )one|(?<=\bthis |\bthat )one|(?<=\bwhich |\bother )one|(?<=\bno )one", re.I)
_ORDINAL_WORD = re.compile(r"\d+\.(?= \w)|\w+")
_ORDINAL = re.compile(r"(\d{1,9})(?:st|nd|rd|th|te[nrs]?|(?P<dot>\.))")

_CURRENCIES = {
    name: unit
    for unit, names in {
        "$": "$ dollar dollars buck bucks",
        "EUR": "€ eur euro euros",
        "£": "£ pound pounds quid pfund",
        "cent": "¢ cent cents",
        "INR": "₹ inr rs rupee rupees",
        "JPY": "¥ jpy yen",
        "CHF": "chf franken",
        **{code: code.lower() for code in ("USD", "GBP", "AUD", "CAD")},
    }.items()
    for name in names.split()
}
_CURRENCY = "|".join(map(re.escape, _CURRENCIES))
_CURRENCY_BEFORE = re.compile(r"([$€£₹¥]|\b(?:usd|eur|gbp|chf|inr|aud|cad|rs))\.? ?$", re.I | re.A)
_CURRENCY_AFTER = re.compile(rf" ?({_CURRENCY})(?!\w)", re.I | re.A)

UNITS = {
    name: unit
    for unit, names in {
        "second": "second seconds sec secs sekunde sekunden",
        "minute": "minute minutes min mins minuten",
        "hour": "hour hours hr hrs h stunde stunden",
        "day": "day days tag tage tagen",
        "week": "week weeks woche wochen",
        "month": "month months monat monate monaten",
        "quarter": "quarter quarters quartal",
        "year": "year years jahr jahre jahren",
    }.items()
    for name in names.split()
}
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 7 * 86_400}
_SECONDS |= {"month": 30 * 86_400, "quarter": 90 * 86_400, "year": 365 * 86_400}
_UNIT_AFTER = re.compile(rf"[ -]?({'|'.join(UNITS)})\b", re.I | re.A)
_ARTICLE = re.compile(r"\b(?P<half>half an?|eine halbe)\b|\b(?:an?|eine[mnr]?|ein)\b(?! (?:second|quarter))", re.I)


def is_number_word(folded: str, language: Language) -> bool:
    return any(map(str.isdecimal, cardinals_to_digits(folded, language)))


def numbers(text: str, expected: Expected) -> Iterator[Reading]:
    def belongs(word: str) -> bool:
        word = fold(word)
        return (
            not word[:1].isalpha() or word in _JOINERS or (word.isalpha() and is_number_word(word, expected.language))
        )

    def read(phrase: str) -> float:
        if phrase.casefold() == "eine" or re.search(r"\d\s+\d", phrase):  # an article; two numbers
            raise Unreadable
        return read_number(phrase, expected, True)

    for start, end, number in longest_phrases(text, _NUMBER_WORD, belongs, read, most_words=10):
        if not _PRONOUN.fullmatch(text, start, end):
            yield plain(start, end, _whole(number))


def ordinals(text: str, expected: Expected) -> Iterator[Reading]:
    def read(phrase: str) -> int:
        match = _ORDINAL.fullmatch(ordinals_to_digits(fold(phrase), expected.language))
        if not match or (match["dot"] and expected.language != "de"):
            raise Unreadable
        return int(match[1])

    return (plain(*found) for found in longest_phrases(text, _ORDINAL_WORD, bool, read, most_words=2))


def money(text: str, expected: Expected) -> Iterator[Reading]:
    found: list[Reading] = []
    for start, end, amount, _ in numbers(text, expected):
        if sign := _CURRENCY_BEFORE.search(text, max(start - 5, found[-1].end if found else 0), start):
            start = sign.start()
        elif sign := _CURRENCY_AFTER.match(text, end):
            end = sign.end()
        else:
            continue
        unit = _CURRENCIES[sign[1].lower()]
        if unit == "cent" and found and text[found[-1].end : start].strip().lower() in ("", "and", "und"):
            whole = found.pop()
            start, unit = whole.start, whole.details["unit"]
            amount = _whole(round(whole.details["value"] + float(str(amount)) / 100, 2))
        found.append(plain(start, end, amount, unit=unit))
    yield from found


def durations(text: str, expected: Expected) -> Iterator[Reading]:
    counts = [(number.start, number.end, number.details["value"]) for number in numbers(text, expected)]
    counts += [(*article.span(), 0.5 if article["half"] else 1) for article in _ARTICLE.finditer(text)]
    for start, end, count in sorted(counts):
        if named := _UNIT_AFTER.match(text, end):
            unit = UNITS[named[1].lower()]
            seconds = round(count * _SECONDS[unit])
            if count != int(count):  # "1.5 hours" are 90 minutes
                unit = next(name for name in ("day", "hour", "minute", "second") if seconds % _SECONDS[name] == 0)
            count = seconds // _SECONDS[unit]
            normalized = {"value": seconds, "unit": "second"}
            yield plain(start, named.end(), count, **{unit: count, "unit": unit, "normalized": normalized})


def _whole(number: float) -> float:
    return int(number) if number == int(number) else number
