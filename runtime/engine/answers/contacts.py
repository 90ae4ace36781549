"""Email addresses and phone numbers. Both libraries are slow to import, so that waits for their first use."""

import re

from runtime.engine.answers.context import FILLERS, check_context, check_no_number_left
from runtime.engine.answers.expected import Expected, Unreadable, only
from runtime.engine.answers.spelling import CUT, LONGEST_ANSWER, cut, fold, fold_answer, vocabulary

_TOKEN = re.compile(r'[^\s<>()\[\],;:"“”„«»]+')
_AROUND_ADDRESS = ".!?'‘’*`…"
# Any other word right before an address may be its first half: "ann smith@example.com".
_BEFORE_ADDRESS = FILLERS | vocabulary("contact try via under write not or nicht oder nimm nutze an")
_WORD_BEFORE = re.compile(r"(?:(\w+)[._-]? |\w[,;])$")
_BROKEN_OFF = re.compile(r",\w| \.\w")  # a slip inside the domain: "example.co,uk"

PHONE = re.compile(r"(?<![\w+])(?<!\d[,:])\(?(?:\+ ?)?\d(?:[ ()./-]{0,3}\d){5,}(?!\w)")
_DATE_OR_DECIMAL = re.compile(r"\d\d?([./-])\d\d?\1(?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d|[1-9]\d*\.\d\d?")
_MOST_DIGITS = 15  # E.164
_OTHER_NUMBERS = vocabulary("plus double triple ext extension durchwahl order booking card iban bestellung")


def read_email(text: str, expected: Expected, bare: bool) -> str:
    text = " ".join(text.split())
    if len(text) > LONGEST_ANSWER:
        raise Unreadable
    tokens = [token for token in _TOKEN.finditer(text) if "@" in token[0][1:]]
    address = only(token[0].strip(_AROUND_ADDRESS) for token in tokens)
    before = _WORD_BEFORE.search(fold(text[: tokens[0].start()] + CUT)[:-1])
    if (before and before[1] not in _BEFORE_ADDRESS) or _BROKEN_OFF.match(text, tokens[0].end()):
        raise Unreadable
    check_context(fold(text.replace(f"<{address}>", CUT).replace(address, CUT)), bare=bare)
    return _valid_email(address)


def read_phone(text: str, expected: Expected, bare: bool) -> str:
    match = PHONE.search(fold_answer(text))
    if match is None or _DATE_OR_DECIMAL.fullmatch(match[0]):
        raise Unreadable
    rest = cut(match)
    check_no_number_left(rest)
    check_context(rest, bare=bare, qualifiers=_OTHER_NUMBERS)
    if "+" in rest:
        raise Unreadable
    international = match[0].lstrip("(").startswith(("+", "00"))
    # "+49 (0)30": the zero in brackets is dialled only from inside the country.
    typed = match[0].replace("(0)", "") if international else match[0]
    digits = "".join(str(int(character)) for character in typed if character.isdecimal())
    if international and "+" not in typed:
        digits = digits[2:]
    if len(digits) > _MOST_DIGITS:
        raise Unreadable
    return _e164(digits) if international else digits


def _valid_email(address: str) -> str:
    from email_validator import validate_email

    try:
        domain = validate_email(address, check_deliverability=False).domain
    except ValueError:
        raise Unreadable from None
    # The library's own spelling would lower-case some local parts, such as "Info".
    return f"{address.rpartition('@')[0]}@{domain}"


def _e164(digits: str) -> str:
    import phonenumbers

    try:
        number = phonenumbers.parse(f"+{digits}")
    except phonenumbers.NumberParseException:
        raise Unreadable from None
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        raise Unreadable
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
