"""Words such as "evening" and "abends", which say in which half of the day an hour lies."""

import re
from collections.abc import Collection

from runtime.engine.answers.calendar_words import WEEKDAYS
from runtime.engine.answers.spelling import CUT

Hours = Collection[int]

NIGHT: Hours = (*range(19, 24), *range(6))
_PARTS: dict[str, Hours] = {
    "morning|morgens|frueh|vormittags?": range(1, 12),
    "mittags|lunch ?time": range(11, 15),
    "afternoon|nachmittags?": range(12, 20),
    "evening|dinner ?time|abends?": (*range(16, 24), 0),
    "night|nachts?": NIGHT,
}
_PATTERNS = [(re.compile(rf"\b(?:in the |at |am |in der )?(?:{names})\b"), hours) for names, hours in _PARTS.items()]
_WEEKDAY = "|".join(WEEKDAYS)
_PART = "morning|afternoon|evening|night"
_REWRITES = (
    (re.compile(r"\b(?:good|guten) (?:morning|afternoon|evening|morgen|abend|tag)\b|^morgen(?=! \w)"), "hello"),
    (re.compile(r"\bmid[ -](night|day)\b"), r"mid\1"),
    (re.compile(r"\bheilige[nr]? abend\b"), "heiligabend"),
    (re.compile(r"\b(noon|midnight|[ap]m|\d\d?)-?ish\b"), r"\1"),
    (re.compile(r"(?<=\d:\d\d)([ap])\b(?!\.? ?m\b)"), r"\1m"),
    (re.compile(r"\bnoon (?=(?:at )?12\b)"), "lunchtime "),
    (re.compile(r"\b(?:early|late) (?=morning|afternoon|evening)"), ""),
    # Beside a part of the day a number is an hour, unless the word before may make it a count or a day.
    (re.compile(rf"\b(at|around) ((?:this )?(?:{_PART})) (\d\d?)(?= ?(?:[,.!?](?!\d)|$)| on\b)"), r"\2 at \3"),
    (
        re.compile(rf"\b(?:at|around|meet|back|come|arrive|say|it'?s) (\d\d?(?: \d\d)?)(?= (?:in the|at) (?:{_PART}))"),
        r"at \1",
    ),
    (re.compile(r"\btonight\b"), "today night"),
    (re.compile(r"\bthis (?=morning|afternoon|evening)"), "today "),
    (re.compile(rf"\b({_WEEKDAY})(?=morgen|vormittag|mittag|nachmittag|abend|nacht)"), r"\1 "),
    # After a day or an article, "Morgen" is the morning and not tomorrow.
    (re.compile(rf"\b(heute|gestern|{_WEEKDAY}) morgen\b"), r"\1 morgens"),
    (re.compile(r"\b(?:am|fruehen) morgen\b"), "morgens"),
    (re.compile(r"\b(?:am )?mittag(?= (?:um |gegen )?(?:halb )?\d)"), "mittags"),
)


def cut_day_parts(text: str) -> tuple[list[Hours], str]:
    """The hours that each part of the day named in the text covers, and the text without those names."""
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    parts = []
    for pattern, hours in _PATTERNS:
        text, count = pattern.subn(CUT, text)
        if count:
            parts.append(hours)
    return parts, text
