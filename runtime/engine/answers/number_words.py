"""Rewrites number words in folded text as digits, so that the other patterns need to know digits alone."""

import re
from functools import lru_cache

from text_to_num import text2num  # type: ignore[import-untyped]

from runtime.bot.model import Language

SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
SCALES |= {"hundert": 100, "tausend": 10**3, "millionen": 10**6, "milliarde": 10**9, "milliarden": 10**9}

_WORD = re.compile(r"\b[a-z]+\b")
_NEXT_WORD = re.compile(r"(?: and | und |[ -])([a-z]+)\b")
_ARTICLE_BEFORE_SCALE = re.compile(r"\b(?:a|eine) (?=(?:hundred|thousand|million|billion|milliarde)\b)")
# text2num gives these a value, but alone they are a letter, an article or a vague amount.
_NOT_NUMBERS = re.compile(r"o|ein|(?:hundred|thousand|million|billion)s|(?:hundert|tausend)en?|millionen|milliarden")

_ENGLISH_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh"),
    *("twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth"),
    "twentieth",
)
_ENGLISH_DAYS = {word: day for day, word in enumerate(_ENGLISH_ORDINALS, 1)} | {"thirtieth": 30}
_ENGLISH_ORDINAL = re.compile(rf"\b(?:(twenty|thirty)[ -]?)?({'|'.join(_ENGLISH_DAYS)})\b")
_GERMAN_ORDINAL = re.compile(r"\b([a-z]{2,20}?)s?te[mnrs]?\b")
_IRREGULAR_GERMAN_STEMS = {"er": 1, "drit": 3, "sech": 6, "sieb": 7, "ach": 8}


def cardinals_to_digits(text: str, language: Language) -> str:
    text = _ARTICLE_BEFORE_SCALE.sub("one " if language == "en" else "", text)
    pieces: list[str] = []
    done = 0
    for word in _WORD.finditer(text):
        start = word.start()
        if start < done or (value := _cardinal(word[0], language)) is None:
            continue
        if word[0] in SCALES and text[max(start - 2, 0) : start].strip().isdecimal():
            continue  # "2.5 million" is left to the number reader
        value, end = _extend(text, start, word.end(), value, language)
        pieces += text[done:start], str(value)
        done = end
    return "".join(pieces) + text[done:]


def ordinals_to_digits(text: str, language: Language) -> str:
    """Both "twenty-first" and "einundzwanzigsten" become "21th"."""
    if language == "en":
        return _ENGLISH_ORDINAL.sub(_english_ordinal, text)
    return _GERMAN_ORDINAL.sub(_german_ordinal, text)


def _extend(text: str, start: int, end: int, value: int, language: Language) -> tuple[int, int]:
    """Takes in following words while they still spell one number. Zero stays alone: in "point zero five" it counts."""
    while value and (following := _NEXT_WORD.match(text, end)):
        longer = _cardinal(text[start : following.end()].replace("-", " "), language)
        if longer is None or longer <= value or following[1].endswith(("hundreds", "thousands", "ions")):
            break
        value, end = longer, following.end()
    return value, end


@lru_cache(maxsize=4096)
def _parse(phrase: str, language: Language) -> int | None:
    try:
        return int(text2num(phrase.replace("fuenf", "fünf").replace("zwoelf", "zwölf"), language))
    except ValueError:
        return None


def _cardinal(phrase: str, language: Language) -> int | None:
    return None if len(phrase) > 200 or _NOT_NUMBERS.fullmatch(phrase) else _parse(phrase, language)


def _english_ordinal(match: re.Match[str]) -> str:
    tens = {"twenty": 20, "thirty": 30}.get(match[1], 0)
    return f"{tens + _ENGLISH_DAYS[match[2]]}th"


def _german_ordinal(match: re.Match[str]) -> str:
    day = _IRREGULAR_GERMAN_STEMS.get(match[1]) or _cardinal(match[1], "de")
    return f"{day}th" if day else match[0]
