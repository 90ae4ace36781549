"""The value of a spreadsheet's cell as its number format shows it. A file does not say in which locale that is."""

import re
from datetime import datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|General|\.?[0#?][0#?,.]*(?:E[+-]0+|/[?\d]+)?|.', re.IGNORECASE)
_DIGITS = re.compile(r"\.?[0#?]|General", re.IGNORECASE)
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)


def shown(value: object, number_format: str, epoch: datetime) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if _is_moment(number_format) and 0 <= value < 2_958_465:  # the last day of the year 9999
            moment = from_excel(value, epoch, timedelta=is_timedelta_format(number_format))
            return _moment(moment, number_format)
        return _number(value, number_format)
    if isinstance(value, datetime | time | timedelta):
        return _moment(value, number_format)
    return unescape(str(value)).replace("\r\n", "\n").strip()


@lru_cache(maxsize=256)
def _is_moment(number_format: str) -> bool:
    return bool(is_date_format(number_format))


@lru_cache(maxsize=256)
def _sections(number_format: str) -> list[list[str]]:
    """The tokens for positive numbers, and perhaps those for negative ones and for zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format[:255]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]  # "[$€-407]" is a currency and its locale
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": " ", "[": "", "@": ""}.get(token[0], token)


def _number(value: float, number_format: str) -> str:
    sections = _sections(number_format)
    number = Decimal(f"{value:.15g}") * (100 if "%" in sections[0] else 1)  # a spreadsheet keeps 15 digits
    plain = _digits(number, "General") + ("%" if "%" in sections[0] else "")
    if any(re.match(r"\[[<>=]", token) for token in sections[0]):
        return plain
    own = 0 if value > 0 else 1 if value < 0 else 2
    tokens = sections[own] if own < len(sections) else sections[0]
    if not any(map(_DIGITS.match, tokens)):
        if any(token[0] == '"' and token[1:2].isalpha() for token in tokens):
            return _literals(tokens).strip()  # such as "free"
        tokens = sections[0]
    if value == 0 and not any("0" in token for token in tokens if _DIGITS.match(token)):
        tokens = sections[0]  # an accountant's dash
    if not (places := [at for at, token in enumerate(tokens) if _DIGITS.match(token)]):
        return plain
    before, after = _literals(tokens[: places[0]]), _literals(tokens[places[-1] + 1 :])
    if value < 0:  # one sign, however the format marks it
        before, after = re.sub(r"[-(]", "", before), re.sub(r"[-)]\s*$", "", after)
    digits = _in_parts(abs(number), tokens[places[0] : places[-1] + 1])
    return ("-" if value < 0 else "") + " ".join(f"{before}{digits}{after}".split())


def _literals(tokens: list[str]) -> str:
    return "".join(map(_literal, tokens))


def _in_parts(number: Decimal, tokens: list[str]) -> str:
    """The digits of a phone or article number fill its parts from the right. A fraction is shown as a decimal."""
    if len(tokens) == 1:
        pattern = tokens[0].rstrip(",")  # each comma at the end divides by 1,000
        return _digits(number.scaleb(-3 * (len(tokens[0]) - len(pattern))), pattern)
    patterns = "".join(filter(_DIGITS.match, tokens))
    if patterns.strip("0#") or number != int(number):
        return _digits(number, "General")
    left, text = str(int(number)).zfill(len(patterns.lstrip("#"))), ""
    for token in reversed(tokens[1:]):
        if _DIGITS.match(token):
            left, text = left[: -len(token)], left[-len(token) :] + text
        elif left:
            text = _literal(token) + text
    return left + text


def _digits(number: Decimal, pattern: str) -> str:
    """Without separators for thousands, which a reader could take for the decimal mark."""
    if not re.fullmatch(r"[0#?,]*(?:\.[0#?]*)?", pattern):
        return f"{number.normalize():f}"
    whole, _, decimals = pattern.partition(".")
    rounded, _, fraction = f"{number.quantize(Decimal(10) ** -len(decimals), context=_WIDE):f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    return rounded.zfill(whole.count("0")) + (f".{fraction}" if fraction else "")


def _moment(value: datetime | time | timedelta, number_format: str) -> str:
    tokens = _sections(number_format)[0]
    codes = "".join(token.lstrip("\\") for token in tokens if token[0] not in '"[').lower()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    clock = f"{value:%H:%M:%S}".removesuffix(":00")
    if isinstance(value, time) or ("h" in codes and "d" not in codes and "y" not in codes):
        words = (_literal(token).strip() for token in tokens if token[0] == '"')
        return " ".join([clock, *(word for word in words if word.isalpha())])  # such as "Uhr"
    if "y" in codes and "d" not in codes:
        return f"{value:%Y-%m}" if "m" in codes else f"{value:%Y}"
    day = f"{value:%d.%m.%Y}" if "d." in codes else f"{value:%Y-%m-%d}"
    return f"{day} {clock}" if "h" in codes and value.time() != time() else day
