"""Integers and decimal numbers."""

import re
from decimal import Decimal

from runtime.bot.model import Language
from runtime.engine.answers.calendar_words import MONTH_NAMES
from runtime.engine.answers.context import FILLERS, check_context, check_no_number_left
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.fraction_words import fractions_to_decimals
from runtime.engine.answers.multiples import FACTORS, multiples_to_factors
from runtime.engine.answers.number_words import cardinals_to_digits
from runtime.engine.answers.spelling import CUT, cut, fold_answer, vocabulary
from runtime.engine.words import letter_words

# Up to here a float, and so any JSON client, holds every integer exactly.
LARGEST = 2**53

# Words that make the number something other than the amount: a part, a multiple, a bound, a term of a sum, a date.
AMOUNT_QUALIFIERS = MONTH_NAMES | vocabulary("""
    half halves quarter quarters third thirds fourth fourths fifth fifths sixth sixths eighth eighths tenth tenths
    dozen dozens k grand mil mn bn hundred hundreds thousand thousands million millions billion billions trillion lakh
    couple pair pairs few several double twice point minus negative plus squared odd something ish
    more less fewer over under above below up another extra others each and with pm clock oclock
    halb halbe halben halber halbes einhalb anderthalb eineinhalb drittel viertel dreiviertel fuenftel achtel zehntel
    dutzend tsd mio mrd hundert hunderte tausend tausende millionen milliarde milliarden billionen paar mehrere doppelt
    komma mehr weniger ueber unter ab fast knapp weitere je und mit uhr
""")
_UNITS = "x|kg|g|mg|lbs?|oz|km|cm|mm|ft|l|ml|h|hrs?|eur|euros?|usd|chf|gbp|qm|kwh?|gb|pcs|stk"
_NUMBER = re.compile(
    r"(?<![\w.,])(?P<minus>-|minus |negative )?\+?(?:[$€£] ?)?"
    r"(?P<digits>\d{1,3}(?: \d{3})+(?:[.,]\d+)?(?!\w)|[.,]?\d+(?:[.,']\d+)*)"
    r"(?: (?:point|komma) (?P<spoken>\d{1,2}(?: \d)*))?"
    rf"(?: (?P<scale>{'|'.join(FACTORS)})\b)?(?:[.,]--?)?(?=(?:{_UNITS})?\b|(?<=-))(?![.,']?\d)"
)
_GROUPED = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.\d+)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,\d+)?"),
}
# A thousand and more in one convention, a small decimal in the other.
TWO_CONVENTIONS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![.,]?\d)")
# Signs and neighbours that make it a bound, a clock time, a date or a decade.
_NO_AMOUNT = re.compile(
    rf"- ?[$€£]?{CUT}|{CUT} ?\+|{CUT}-(?![a-z])|\b(?:at|um|may) {CUT}|einhalb|{CUT} ?(?:am\b|[ap]\.m)|{CUT}'?s\b"
)
_COMPOUND_ORDINAL = re.compile(r"ty[ -](?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)\b")
_UNIT_WITH_DIGIT = re.compile(r"(?<![a-z])[ck]?m[²³23](?!\d)")
_SENTENCE_MARK = re.compile(r"(?<=[a-z])[.,]+(?=\d)|\.{2,}")
_SPACED_HYPHEN = re.compile(r"(?<=ty) - (?=(?:one|two|three|four|five|six|seven|eight|nine)\b)")
_ONE_COUNTED = re.compile(r"\b(?:one (?:person|guest|adult|passenger|ticket|seat|room)|(?:party|group) of one)\b")
_GROUP_SIZES = {"zweit": 2, "dritt": 3, "viert": 4, "fuenft": 5, "sechst": 6, "siebt": 7, "neunt": 9, "zehnt": 10}
_GROUP = re.compile(rf"\bzu ({'|'.join(_GROUP_SIZES)})\b")
_NONE = re.compile(r"(?:none|nil|n[ao]ught|keine[rs]?|keins)[.!]*")
# "One" and "ein" are pronoun and article as well, so they count only among words that clearly count something.
_ONE = {
    "en": re.compile(r"(?<!the )(?<!this )(?<!that )(?<!good )\bone\b"),
    "de": re.compile(r"\bein(?:e[mnrs]?)?\b"),
}
_COUNTED = vocabulary("""
    person guest adult child ticket seat room night day week month year hour piece item bag euro dollar pound
    gast erwachsener kind karte platz zimmer nacht tag woche monat jahr stunde stueck meter kilo liter
""")
_COUNTING = FILLERS | _COUNTED | vocabulary("answer table minus negative")
_GERMAN_ONE_OF = re.compile(rf"{_ONE['de'].pattern}(?= (?:{'|'.join(sorted(_COUNTED))})\b)")


def read_integer(text: str, expected: Expected, bare: bool) -> int:
    amount, digits = _read_amount(text, expected, bare)
    if expected.language == _language_of_decimal(digits):
        raise Unreadable(ambiguous=True)  # nobody writes an integer with three decimals: "1.000" may be a thousand
    if amount != amount.to_integral_value():
        raise Unreadable
    return int(amount)


def read_number(text: str, expected: Expected, bare: bool) -> float:
    return float(_read_amount(text, expected, bare)[0])


def _language_of_decimal(digits: str) -> Language | None:
    if not TWO_CONVENTIONS.fullmatch(digits):
        return None
    return "en" if "." in digits else "de"


def _read_amount(text: str, expected: Expected, bare: bool) -> tuple[Decimal, str]:
    """The amount, and its digits as they were typed."""
    text = fold_answer(text)
    if text.isdecimal() and len(text) < 16:
        return Decimal(text), text
    if _NONE.fullmatch(text):
        return Decimal(0), "0"
    match = _NUMBER.search(_with_digits(text, expected))
    if match is None or _COMPOUND_ORDINAL.search(text):
        raise Unreadable
    rest = cut(match)
    check_no_number_left(rest)
    check_context(rest, bare=bare, qualifiers=AMOUNT_QUALIFIERS)
    if _NO_AMOUNT.search(rest) or (bare and any(sign in match[0] for sign in "$€£")):
        raise Unreadable
    if match["digits"] == "1" and not (match["spoken"] or match["scale"]) and _is_pronoun(text, rest):
        raise Unreadable
    return _amount(match, expected.language), match["digits"]


def _with_digits(text: str, expected: Expected) -> str:
    language = expected.language
    text = _SENTENCE_MARK.sub(". ", _UNIT_WITH_DIGIT.sub(" sqm", text))
    text = cardinals_to_digits(_SPACED_HYPHEN.sub("-", text), language)
    text = multiples_to_factors(fractions_to_decimals(text, language, slashes=expected.type == "number"))
    if language == "de":
        text = _GROUP.sub(lambda group: str(_GROUP_SIZES[group[1]]), text)
        text = _GERMAN_ONE_OF.sub("1", text)  # so that "ein Euro 50" is not 50
        if not any(map(str.isdecimal, text)):
            text = _ONE["de"].sub("1", text)
    return text


def _is_pronoun(text: str, rest: str) -> bool:
    if "1" in text or "eins" in letter_words(text) or _ONE_COUNTED.search(text):
        return False
    return not any(one.search(text) for one in _ONE.values()) or not _COUNTING.issuperset(letter_words(rest))


def _amount(match: re.Match[str], language: Language) -> Decimal:
    plain = _without_separators(match["digits"], language)
    if match["spoken"]:
        if "." in plain:
            raise Unreadable
        plain += "." + match["spoken"].replace(" ", "")
    amount = Decimal(plain) * FACTORS[match["scale"]] if match["scale"] else Decimal(plain)
    if amount > LARGEST:
        raise Unreadable
    return amount.copy_negate() if match["minus"] and amount else amount


def _without_separators(digits: str, language: Language) -> str:
    own, other = (".", ",") if language == "en" else (",", ".")
    if _GROUPED[own].fullmatch(digits):
        mark = own
    elif not _GROUPED[other].fullmatch(digits):
        raise Unreadable
    elif language == "en" and "." not in digits:
        raise Unreadable(ambiguous=True)  # "2,5" may be two numbers
    else:
        mark = other
    return "".join(
        "." if character == mark else character for character in digits if character in mark or character.isdecimal()
    )
