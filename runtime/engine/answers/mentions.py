"""Finds every value of one type in a message that may be about several things."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from runtime.engine.answers.context import ALTERNATIVES
from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.messages import READERS
from runtime.engine.answers.relative_dates import BEFORE_A_STAY
from runtime.engine.answers.spelling import fold, vocabulary

MOST_WORDS = 150
LONGEST_VALUE = 8  # in words: "two days before the twenty first of June"
_WORD = re.compile(r"""[^\s"{}\[\]]+""")
_COUNTED = re.compile(r" (?:people|persons?|guests?|adults?|tables?|rooms?|nights?|days?|tickets?|personen)\b", re.I)
_STAY = re.compile(r"(?:\S+ ){1,3}?(?:(?P<days>days?)|weeks?|months?|years?) from (?!now|today)", re.I)
# "Get one at the corner" and "the red one" count nothing; "for one" and "one night" do.
_PRONOUN = re.compile(
    r"(?<!for )(?<!of )(?<!just )(?<!only )(?<=\w )one(?=\W*$| (?:at|in|on|for|from|with|please)\b)", re.I
)
# These common words are part of no number, date, time or address. Knowing them spares four in five tries of a reader.
_OUTSIDE_VALUES = vocabulary("""
    i i'm i'd i'll we we're we'd you he she it they me my our your his her their is are was were be been have has had
    would could should can will like want need please thanks because but with for that there what not just also if
    ich wir du sie es mich mir uns mein meine meinen ist sind bin habe haben moechte brauche brauchen kann bitte danke
    weil aber mit nicht gern gerne auch
""")
_WITH_OWN_WORDS = ("text", "list", "choice", "boolean")
_PUNCTUATION = ",;:!?()"


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    value: object
    """An Unreadable where the words can be read in two ways."""

    def overlaps(self, others: Iterable["Mention"]) -> bool:
        return any(self.start < other.end and other.start < self.end for other in others)


def mentions(text: str, expected: Expected) -> list[Mention]:
    found = list(_scan(text, expected))
    for index in range(1, len(found)):
        before, after = found[index - 1], found[index]
        if text[before.end : after.start].strip(" ,").casefold() in ALTERNATIVES:
            found[index - 1 : index + 1] = [Mention(m.start, m.end, Unreadable(True)) for m in (before, after)]
    return found


def _scan(text: str, expected: Expected) -> Iterator[Mention]:
    words = [word.span() for word, _ in zip(_WORD.finditer(text), range(MOST_WORDS), strict=False)]
    prunes = expected.type not in _WITH_OWN_WORDS
    outside = [prunes and fold(text[start:end]).strip(_PUNCTUATION) in _OUTSIDE_VALUES for start, end in words]
    first = 0
    while first < len(words):
        last, value = _longest(text, words, outside, first, expected)
        if isinstance(value, Unreadable):
            # An unclear phrase must not take the first word of a clear one: "for 1:15" before "pm".
            end, following = _longest(text, words, outside, last, expected) if last > first else (last, None)
            overtaken = end > last and _is_clear(following)
            # Nor is the "one" of "one person" an unclear hour.
            counted = any(_COUNTED.match(text, end) for _, end in words[first : last + 1])
            if overtaken or (counted and expected.type == "time"):
                last, value = first, None
        elif (
            value is not None
            and first
            and text[slice(*words[first - 1])].casefold() in BEFORE_A_STAY
            and (stay := _STAY.match(text, words[first][0], words[last][1]))
        ):
            # "For 3 days from Monday" begins on Monday; "for 2 weeks from Monday" may be an appointment.
            last, value = (first, None) if stay["days"] else (last, Unreadable(True))
        if value is not None and not (expected.type in ("integer", "number") and _PRONOUN.match(text, words[first][0])):
            yield Mention(words[first][0], words[last][1], value)
        first = last + 1


def _longest(
    text: str, words: list[tuple[int, int]], outside: list[bool], first: int, expected: Expected
) -> tuple[int, object]:
    """The last word and the value of the longest window that begins here, so "3 April 2031" wins over "3 April"."""
    for last in reversed(range(first, min(first + LONGEST_VALUE, len(words)))):
        others = outside[first : last + 1]
        # Two words are tried even so, since they may be an unclear value.
        if any(others) and (all(others) or len(others) > 2):
            continue
        if (value := _reading(text[words[first][0] : words[last][1]], expected, last > first)) is not None:
            return last, value
    return first, None


def _is_clear(value: object) -> bool:
    return value is not None and not isinstance(value, Unreadable)


def _reading(window: str, expected: Expected, several_words: bool) -> object:
    window = window.strip(_PUNCTUATION)
    try:
        # One word may carry its unit or currency sign.
        return READERS[expected.type](window, expected, several_words)
    except Unreadable as unreadable:
        # Among several words, a second number looks like an alternative even if it is about something else.
        stands_alone = not several_words or not any(map(str.isdecimal, window))
        return unreadable if unreadable.ambiguous and stands_alone and _is_one_phrase(window) else None


def _is_one_phrase(window: str) -> bool:
    words = window.casefold().split()
    return len(words) <= 2 and ALTERNATIVES.isdisjoint(words)
