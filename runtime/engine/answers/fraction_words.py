"""Rewrites halves, quarters and the like as decimals, in folded text whose number words are digits."""

import re
from decimal import Decimal

from runtime.bot.model import Language
from runtime.engine.answers.context import only_fillers
from runtime.engine.answers.expected import Unreadable
from runtime.engine.answers.number_words import cardinals_to_digits
from runtime.engine.answers.spelling import CUT, cut

# Thirds are left out: no decimal is the value that was given.
_PARTS = dict.fromkeys(("half", "halb", "halbe", "halben", "halber", "halbes"), 2)
_PARTS |= {"quarter": 4, "fourth": 4, "viertel": 4, "fifth": 5, "fuenftel": 5, "eighth": 8, "achtel": 8}
_PARTS |= {"tenth": 10, "zehntel": 10, "hundredth": 100, "hundertstel": 100}
_ALSO_ORDINALS = ("fourth", "fifth", "eighth", "tenth", "hundredth")
_START = r"(?<![\w.,/:])"
_SCALE = r"(?:(?: of)?(?: a)? (?P<scale>10{2,3}|10{6}|10{9}|dozen|dutzend)\b(?![.,]\d))?"
_SPOKEN = re.compile(
    rf"{_START}(?:(?P<whole>\d{{1,6}}) (?:and|und) )?(?:(?P<count>\d\d?|an?|ein(?:e[mnr]?)?)[ -])?"
    rf"(?P<part>{'|'.join(_PARTS)})(?P<plural>s)?\b{_SCALE}"
)
_WRITTEN = re.compile(rf"{_START}(?:(?P<whole>\d{{1,6}}) (?:and )?)?(?P<count>[1357])/(?P<part>[248])(?![\w/]|[.,]\d)")
_SIGNS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_GERMAN_COMPOUND = re.compile(r"\b([a-z]{3,20}?|\d{1,6})(?:und| )?einhalb\b")
_GERMAN_JOINED = re.compile(r"\b(ein|drei)(?=viertel\b)")
# "Half an hour" may be wanted in minutes, "quarter past" is a time, and "half of it" is a part of something unknown.
_NO_AMOUNT_AFTER = re.compile(
    r"[ -](?:an? )?(?:hours?|days?|years?|months?|stunde|tage?|jahr|past|to|of|nach|vor|der|des|von|\d)\b"
)
_POINTED_AT = re.compile(rf"\b(?:the|this|that|my|our|im|das|dem) {CUT}")
_MEASURE = re.compile(r"(?: an?)? (?:kilo|kg|pound|lb|liter|litre|mile|inch|cup|gallon|acre|percent)s?\b")


def fractions_to_decimals(text: str, language: Language, *, slashes: bool) -> str:
    """Without `slashes`, "3/4" stays: where things are counted, it means three or four."""
    if language == "de":
        text = _GERMAN_COMPOUND.sub(_german_compound, text.replace("anderthalb", "eineinhalb"))
        text = _GERMAN_JOINED.sub(lambda joined: "1 " if joined[1] == "ein" else "3 ", text)
        text = re.sub(r"\b(?:millionen|milliarden)\b", _scale_after_fraction, text)
    if slashes:
        text = _WRITTEN.sub(lambda match: _decimal(match, language), " ".join(text.translate(_SIGNS).split()))
    match = _SPOKEN.search(text)
    if match is None:
        return text
    if not _is_amount(match):
        raise Unreadable
    return text[: match.start()] + _decimal(match, language) + text[match.end() :]


def _german_compound(match: re.Match[str]) -> str:
    return f"{1 if match[1] == 'ein' else cardinals_to_digits(match[1], 'de')} und 1 halb"


def _scale_after_fraction(scale: re.Match[str]) -> str:
    """A plural is a vague amount, except after a fraction."""
    if not scale.string.endswith(("halb ", "viertel "), 0, scale.start()):
        return scale[0]
    return str(10**6 if scale[0] == "millionen" else 10**9)


def _is_amount(match: re.Match[str]) -> bool:
    several = (match["count"] or "").isdecimal() and match["count"] != "1"
    if match["part"] in _ALSO_ORDINALS and not (match["whole"] or match["count"] == "1" or several):
        return False
    if several and match["part"] in _ALSO_ORDINALS and not match["plural"]:
        return False
    if match["whole"] or match["scale"]:
        return True
    if _NO_AMOUNT_AFTER.match(match.string, match.end()):
        return False
    # "Half board" and "my better half" are no amounts, but "ein halbes Brot" is.
    counted = bool(match["count"]) and match["part"].startswith("halbe")
    return counted or (only_fillers(_MEASURE.sub("", cut(match))) and not _POINTED_AT.search(cut(match)))


def _decimal(match: re.Match[str], language: Language) -> str:
    count = int(match["count"]) if (match["count"] or "").isdecimal() else 1
    parts = _PARTS.get(match["part"]) or int(match["part"])
    if count >= parts:
        raise Unreadable  # "2 half portions"
    if (match["whole"] or "").endswith("00"):
        raise Unreadable(ambiguous=True)  # "a thousand and a half" may be 1500
    scale = match.groupdict().get("scale") or "1"
    amount = (int(match["whole"] or 0) + Decimal(count) / parts) * (int(scale) if scale.isdecimal() else 12)
    digits = f"{amount.normalize():f}"
    return digits if language == "en" else digits.replace(".", ",")
