"""Ready-made patterns. They go by shape and never by checksum, since a mistyped number is still private."""

from typing import Literal

Preset = Literal["email", "phone", "iban", "card"]

_SPACE = r"[ \xa0\u2009\u202f]"
_DASH = r"[-\u2010-\u2013]"
_GAP = r"[ \xa0\u2009\u202f\u2010-\u2013-]"

# Not \w, which in Chinese or Japanese would take the whole sentence around an address.
_LETTER = r"\p{Latin}\p{Greek}\p{Cyrillic}\p{M}"
_MAILBOX = rf"[{_LETTER}\d_.%+\\-]+"
_EMAIL = rf"""(?x)
    {_MAILBOX} (?:['’]{_MAILBOX})?
    (?: @ | [ ]?[\[(](?i:at)[\])][ ]? )
    (?: [{_LETTER}\d-]+ (?: \. | [ ]?[\[(](?i:dot|punkt)[\])][ ]? ) )+
    [{_LETTER}]{{2,}}
"""

_BREAK = rf"(?:{_SPACE}?(?:{_DASH}|/){_SPACE}?|{_SPACE})"
# Not the digits of a second number: its area code would be taken, and the rest left standing.
_FURTHER_DIGIT = rf"(?:(?!(?:{_SPACE}|/){_BREAK}?{_SPACE}?0[1-9](?:{_BREAK}?\d){{7}}){_BREAK}?\d)"
_NO_FRACTION = r"(?<!(?<!\d{4})\d[./]|(?<![\d,])\d{1,3},)"  # after "Ada,42," a cell begins
_PHONE_WORD = r"(?i:\b(?:tel|(?:tele)?phone|telefon|fax|mobile?|handy|call|ruf)(?:nummer|[ ]number|[ ]us|[ ]me)?)"
_OTHER_WORD = r"""(?i:\b(?:order|invoice|customer|account|tracking|reference|booking|article|ticket|isbn|ean|sku
    |bestell|rechnung|kunden|konto|auftrag|artikel|sendung|buchung|vertrag)
    (?:s|ung)?-?(?:[ ]?(?:number|nummer|n[or]|id))?)"""
_LEADS_TO = r"[.:*]{0,4}(?:[ ](?:is|ist|lautet|at|on))?[:* ]{0,4}"
_PHONE = rf"""(?x)
    (?=[\d(+]) (?<![{_LETTER}\d\#€$£]) {_NO_FRACTION} (?<![A-Z\d]{_DASH})
    (?:
        \(?\+[1-9] (?: (?:\)?{_BREAK}?\(?|\.) \d ){{7}} (?:{_FURTHER_DIGIT}|\.\d){{0,8}}  # +49 (0)30 123456
      | (?<!{_OTHER_WORD}{_LEADS_TO})
        (?! \d\d?[./-]\d\d?[./-](?:19|20)\d\d(?!\d) | \d\d[/-](?:19|20)\d\d(?!\d) )  # a date, a month
        (?! (?<=\b[A-Z\d]{{2}}\d\d{_SPACE})\d{{4}}{_SPACE}\d{{2,4}}\b )              # within an IBAN or a card number
        (?:
            00[1-9] (?: \)?{_BREAK}?\(?\d ){{8}} {_FURTHER_DIGIT}{{0,7}}            # 0049 30 123456
          | \(?0[1-9] (?: \)?{_BREAK}?\d ){{7}} {_FURTHER_DIGIT}{{0,5}}             # (030) 12 34 56, 0171/1234567
          | 0[1-9]\d{{1,3}} (?!{_SPACE}?{_DASH}{_SPACE}?[0-2]\d[0-5]\d(?!\d))       # not 0800-1200
            {_BREAK} \d (?:{_SPACE}?\d){{3,5}}                                      # 089 12345
          | 0[1-9]\d{{1,3}} \.\d{{3,4}} \.?\d{{3,4}}                                # 030.1234.5678
          | 0[1-9] (?:\.\d\d){{4}}                                                  # 01.23.45.67.89
          | (?:1(?:{_GAP}|\.))? (?:\(\d{{3}}\){_GAP}?|\d{{3}}(?:{_GAP}|\.))
            \d{{3}} (?:{_GAP}|\.) \d{{4}}                                           # (555) 123-4567
          | (?<={_PHONE_WORD}{_LEADS_TO}) (?!\d{{4}}-\d\d-\d\d(?!\d)) \d (?:{_BREAK}?\d){{6,14}}  # Tel. 555-1234
        )
    )
    (?! \d | [.,]\d\d(?!\d) | {_SPACE}?(?:[€$£%]|(?:EUR|Euro|USD|CHF)\b) )
"""

_COUNTRIES = """AD AE AL AT AZ BA BE BG BH BI BR BY CH CR CY CZ DE DJ DK DO EE EG ES FI FK FO FR GB GE GI GL GR GT HN HR
    HU IE IL IQ IS IT JO KW KZ LB LC LI LT LU LV LY MC MD ME MK MN MR MT MU NI NL NO OM PK PL PS PT QA RO RS RU SA SC SD
    SE SI SK SM SO ST SV TL TN TR UA VA VG XK YE"""
_COUNTRY = "|".join(_COUNTRIES.split())
# A letter counts only if a digit follows soon, so that the next word is left alone.
_CHARACTER = rf"{_GAP}{{0,2}} (?: \d | [A-Z](?=[A-Z]{{0,3}}{_GAP}?[A-Z]{{0,3}}\d) | [a-z](?=[a-z]{{0,3}}\d) )"
_NEXT_IBAN = rf"{_GAP}{{1,2}} (?:{_COUNTRY})\d\d (?:{_GAP}?[A-Z\d]){{11}}"
_IBAN = rf"""(?x)
    (?: (?<![a-zA-Z\d]) | (?<=IBAN) )
    (?i:{_COUNTRY}) (?:(?<=[A-Z]{{2}}){_GAP})? \d\d
    (?: {_GAP}? [a-z]{{4}} (?={_GAP}?\d) (?:{_GAP}?\d){{8}} | (?:{_CHARACTER}){{9}} )
    (?: (?!{_NEXT_IBAN}) {_CHARACTER} ){{2,23}}
    [A-Z\d]{{0,4}}
"""

_CARD = rf"""(?x)
    (?=\d) (?<!\d)
    (?:
        (?! (?:(?:19|20)\d\d{_GAP}){{3}} )                                # years
        \d{{4}} (?:{_GAP}{{1,3}}\d{{4}}){{2}} {_GAP}{{1,3}} \d{{3,7}} (?:{_GAP}\d{{3,4}}(?![\d/]|{_GAP}\d{{4}}))?
      | \d{{4}} (?:\.\d{{4}}){{3}}
      | 3\d{{3}} {_GAP} \d{{6}} {_GAP} \d{{4,5}}                          # American Express, Diners Club
      | {_NO_FRACTION} (?:[3-6]\d|2[2-7]) \d{{12,17}}                     # in one piece, it must begin like a card
    )
    (?!\d)
"""

PRESETS: dict[Preset, str] = {"email": _EMAIL, "phone": _PHONE, "iban": _IBAN, "card": _CARD}
