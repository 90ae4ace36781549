"""One of the author's choices, or a list of items."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from runtime.bot.model import Language
from runtime.engine.answers.context import FILLERS, NEGATIONS, check_context, check_no_number_left, only_fillers
from runtime.engine.answers.expected import Expected, Unreadable, only
from runtime.engine.answers.number_words import cardinals_to_digits
from runtime.engine.answers.numbers import AMOUNT_QUALIFIERS
from runtime.engine.answers.spelling import CUT, LONGEST_ANSWER, fold

# Signs that tell choices apart stay in their token: "C++", "5+", "-1", "2.5", "1-2".
_TOKEN = re.compile(r"(?:(?<!\w)[-.](?=\d))?(?:\d+(?:[-.,:/]\d+)*|[^\W\d_]+)[+#]*")
_SPACED_RANGE = re.compile(r"(?<=\d) (?:-|to|bis) (?=\d)")
_NO_UMLAUTS = str.maketrans("äöü", "aou")
_SEPARATOR = re.compile(r"[,;\r\n]|(?<!\S)(?:and|und)(?!\S)", re.IGNORECASE)
# The comma of "1,5 kg" separates nothing.
_AMOUNT_OR_SEPARATOR = re.compile(
    rf"(?<![\d,])\d+,\d+ (?!and |und )(?=[^\W\d])|(?P<end>{_SEPARATOR.pattern})", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class _Index:
    """The choices by their spellings."""

    by_folded: dict[str, set[str]]
    by_key: dict[str, set[str]]
    longest_key: int


def read_choice(text: str, expected: Expected, bare: bool) -> str:
    text = text.strip()
    if text in expected.choices:
        return text
    folded, index = fold(text), _index(tuple(expected.choices), expected.language)
    if same := index.by_folded.get(folded):
        return only(same)
    if len(folded) > LONGEST_ANSWER + index.longest_key:
        raise Unreadable
    named, rest = _cut_choices(folded, index, expected.language)
    choice = only(named)
    key = _key(choice, expected.language)
    if any(map(str.isdecimal, key)):
        check_no_number_left(rest)
    # A choice like "A" or "No" turns up in sentences that are not about it.
    if (key in FILLERS or key in NEGATIONS or (key.isalpha() and len(key) < 3)) and not only_fillers(rest):
        raise Unreadable
    if "1" in key and "1" not in folded and re.search(rf"\b(?:the|this|that) {CUT}", rest):
        raise Unreadable  # "that one"
    rest = "".join(
        character for character in rest if character not in choice or character.isalnum() or character == " "
    )
    check_context(rest, bare=bare, qualifiers=AMOUNT_QUALIFIERS if key[:1].isdecimal() else frozenset())
    return choice


def read_list(text: str, expected: Expected, bare: bool) -> list[str]:
    if bare:
        raise Unreadable
    items = _chosen_items(text, expected) if expected.choices else _free_items(text)
    if not items:
        raise Unreadable
    return items


def _free_items(text: str) -> list[str]:
    items, start = [], 0
    for match in _AMOUNT_OR_SEPARATOR.finditer(text):
        if match["end"]:
            items.append(text[start : match.start()])
            start = match.end()
    last = text[start:].strip()
    items.append(last.removesuffix(".") if last.count(".") == 1 else last)
    return [item.strip() for item in items if item.strip()]


def _chosen_items(text: str, expected: Expected) -> list[str]:
    """Looks for the choices rather than splitting first, since "fish and chips" may be one of them."""
    if text.strip() in expected.choices:
        return [text.strip()]
    index = _index(tuple(expected.choices), expected.language)
    if not any("," in key for key in index.by_key):
        text = text.replace(",", ", ")
    named, rest = _cut_choices(fold(text), index, expected.language)
    check_no_number_left(rest)
    check_context(rest, bare=False)
    if not only_fillers(rest):
        raise Unreadable  # an item that is no choice must not be dropped in silence
    return list(dict.fromkeys(named))


def _cut_choices(folded: str, index: _Index, language: Language) -> tuple[list[str], str]:
    """The choices named, in order, and the text without them. "Large double" wins over the "double" inside it."""
    text = _canonical(folded, language)
    tokens = list(_TOKEN.finditer(text))
    named: list[str] = []
    pieces: list[str] = []
    done = 0
    for position, token in enumerate(tokens):
        if token.start() >= done and (found := _longest_choice(tokens, position, index)):
            choices, end = found
            named.append(only(choices))
            pieces += text[done : token.start()], CUT
            done = end
    return named, "".join(pieces) + text[done:]


def _longest_choice(tokens: list[re.Match[str]], start: int, index: _Index) -> tuple[set[str], int] | None:
    text, begin = tokens[start].string, tokens[start].start()
    if begin and (text[begin - 1].isalnum() or (text[begin - 1] == "'" and text[begin - 2 : begin - 1].isalpha())):
        return None  # the end of a word: the "m" of "I'm"
    key, found = "", None
    for position in range(start, len(tokens)):
        token = tokens[position]
        key = _joined(key, token[0])
        if len(key) > index.longest_key:
            break
        if key in index.by_key and not text[token.end() : token.end() + 1].isalnum():
            found = index.by_key[key], token.end()
    return found


def _joined(key: str, token: str) -> str:
    """Spaces and hyphens count only between digits, so "e-mail" is "email" but "1 2" is not "12"."""
    return f"{key} {token}" if key[-1:].isdecimal() and token[0].isdecimal() else key + token


def _canonical(folded: str, language: Language) -> str:
    return _SPACED_RANGE.sub("-", cardinals_to_digits(folded.replace("&", " and "), language)).replace(" und ", " and ")


def _key(choice: str, language: Language) -> str:
    key = ""
    for token in _TOKEN.findall(_canonical(fold(choice), language)):
        key = _joined(key, token)
    return key


@lru_cache(maxsize=256)
def _index(choices: tuple[str, ...], language: Language) -> _Index:
    by_key: dict[str, set[str]] = defaultdict(set)
    by_folded: dict[str, set[str]] = defaultdict(set)
    for choice in choices:
        by_folded[fold(choice)].add(choice)
        for spelling in (choice, choice.lower().translate(_NO_UMLAUTS)):
            by_key[_key(spelling, language)].add(choice)
    return _Index(dict(by_folded), dict(by_key), max(map(len, by_key), default=0))
