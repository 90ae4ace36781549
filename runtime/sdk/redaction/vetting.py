"""Refuses patterns that cannot be applied to a stream, or not in good time. No verdict depends on a clock."""

import string
from collections import Counter
from contextlib import suppress
from itertools import islice, product

from runtime.sdk.redaction import syntax
from runtime.sdk.redaction.rewriting import closed, compiled
from runtime.sdk.redaction.rules import MAX_HELD_CHARACTERS, BadPattern
from runtime.sdk.redaction.syntax import Node, walk, widths
from runtime.translation import tr

MAX_UNROLLED = 10_000
MAX_LOOKBEHIND = 1000
TRIAL_CHARACTERS = 64
MAX_WAYS = 100_000
MAX_EFFORT = 300_000
MAX_EXAMPLES = 16
_ALPHABET = string.printable + "äÄß\xa0€語"
_PROSE = "we would be glad to see you and a friend here again "

Ways = Counter[int]
"""In how many ways a pattern gets to each position of a text."""


def vet(tree: Node) -> None:
    if widths(tree)[0] == 0:
        raise BadPattern(tr("this pattern can match an empty text; write + in place of *, or leave out a ?"))
    if _unrolled(tree) > MAX_UNROLLED:
        raise BadPattern(tr("this pattern's counts multiply to more than {most:,} repeats", most=MAX_UNROLLED))
    _vet_looks(tree)
    repeats = [node for node in walk(tree) if isinstance(node, syntax.Repeat) and node.most > 1]
    if not repeats:
        return
    trials = _Trials(tree)
    if trials.backtrack_badly(repeats):
        raise BadPattern(
            tr(
                "this pattern could take very long, since its repeats can share out the same text in too many ways, "
                "as in (a+)+; let each character fit only one of them"
            )
        )
    if any(widths(repeat)[1] > MAX_HELD_CHARACTERS and trials.takes_prose(repeat) for repeat in repeats):
        raise BadPattern(
            tr(
                "this pattern could hold back running text without limit; write a limit of at most {most:,} "
                "characters in place of * or +, as in .{{0,200}}",
                most=MAX_HELD_CHARACTERS,
            )
        )


def looks_back(tree: Node) -> int:
    """How many characters before a match can matter to it."""
    return 1 + sum(widths(node.body)[1] for node in walk(tree) if isinstance(node, syntax.Look) and not node.ahead)


def _vet_looks(tree: Node) -> None:
    if looks_back(tree) > MAX_LOOKBEHIND:
        raise BadPattern(
            tr("a pattern looks back at most {most:,} characters; write {{0,20}} in place of *", most=MAX_LOOKBEHIND)
        )
    for node in walk(tree):
        if isinstance(node, syntax.Look) and not node.ahead and any(map(_looks_ahead, walk(node.body))):
            raise BadPattern(tr("a lookbehind cannot hold a lookahead or $"))
        if isinstance(node, syntax.Backreference) and node.widths[1] > MAX_HELD_CHARACTERS:
            raise BadPattern(tr("a group that is referred to needs a limit; write {{1,20}} in place of +"))


def _looks_ahead(node: Node) -> bool:
    return node.ahead if isinstance(node, syntax.Look) else isinstance(node, syntax.Anchor) and "$" in node.source


def _unrolled(node: Node) -> int:
    """The library writes out counted repeats when it compiles, where its timeout does not reach."""
    match node:
        case syntax.Sequence(parts) | syntax.Either(parts):
            return sum(map(_unrolled, parts))
        case syntax.Repeat(body, least):
            return max(least, 1) * max(_unrolled(body), 1)
        case syntax.Look(body):
            return 2 * _unrolled(body)  # see `open_ended`
        case syntax.Group(body):
            return _unrolled(body)
    return 1


class _TooManyWays(Exception):
    pass


class _Trials:
    """Counts the ways that a backtracking search would try, on texts made to fit the pattern's repeats."""

    def __init__(self, tree: Node) -> None:
        self._tree, self._text, self._steps, self._reached, self._effort = tree, "", 0, 0, 0
        characters = dict.fromkeys(node for node in walk(tree) if isinstance(node, syntax.Character))
        alphabet = "".join(dict.fromkeys(_ALPHABET + "".join(character.examples for character in characters)))
        self._spend(len(characters) * len(alphabet))
        self._fitting = {character: set(compiled(closed(character)).findall(alphabet)) for character in characters}
        kinds = {tuple(letter in fitting for fitting in self._fitting.values()): letter for letter in alphabet}
        self._letters = [kinds[kind] for kind in sorted(kinds, key=sum, reverse=True)]
        """One of each kind that the pattern tells apart; those that fit most of its parts come first."""

    def backtrack_badly(self, repeats: list[syntax.Repeat]) -> bool:
        examples = (example for repeat in repeats for example in self._examples(repeat.body))
        try:
            for piece in filter(None, dict.fromkeys(examples)):
                self._text, self._steps = (piece * TRIAL_CHARACTERS)[: max(TRIAL_CHARACTERS, 20 * len(piece))], 0
                self._after(self._tree, Ways(), outermost=True)
        except _TooManyWays:
            return True
        return False

    def takes_prose(self, repeat: syntax.Repeat) -> bool:
        return any(self._reach(repeat, text) > len(_PROSE) for text in (_PROSE * 2, f" {_PROSE * 2}"))

    def _spend(self, effort: int) -> None:
        self._effort += effort
        if self._effort > MAX_EFFORT:
            raise BadPattern(tr("this pattern is too intricate to check; split it, or use a list of phrases"))

    def _reach(self, node: Node, text: str) -> int:
        self._text, self._steps, self._reached = text, 0, 0
        with suppress(_TooManyWays):
            self._after(node, Ways([0]))
        return self._reached

    def _examples(self, node: Node) -> list[str]:
        self._spend(MAX_EXAMPLES)
        match node:
            case syntax.Character():
                return [letter for letter in self._letters if letter in self._fitting[node]][:MAX_EXAMPLES]
            case syntax.Sequence(parts):
                return list(map("".join, islice(product(*map(self._examples, parts)), MAX_EXAMPLES)))
            case syntax.Either(parts):
                return [example for part in parts for example in self._examples(part)[:2]][:MAX_EXAMPLES]
            case syntax.Group(body):
                return self._examples(body)
            case syntax.Repeat(body, least):
                counts = dict.fromkeys([least, max(least, 1), min(least + 1, node.most)])
                examples = (example * count for example in self._examples(body) for count in counts)
                return [example[:TRIAL_CHARACTERS] for example in islice(examples, MAX_EXAMPLES)]
        return [""]

    def _after(self, node: Node, ways: Ways, *, outermost: bool = False) -> Ways:
        """Each outermost repeat also starts afresh, as if what leads to it had matched."""
        self._spend(2 + len(ways))
        match node:
            case syntax.Character():
                return self._after_character(node, ways)
            case syntax.Sequence(parts):
                for part in parts:
                    ways = self._after(part, ways, outermost=outermost) if ways or outermost else ways
            case syntax.Either(parts):
                ends = Ways()
                for part in parts:
                    ends.update(self._after(part, ways, outermost=outermost))
                return ends
            case syntax.Group(body, opening):
                ends = self._after(body, ways, outermost=outermost)
                return _farthest(ends, ways) if opening == "(?>" else ends
            case syntax.Look(body):
                self._after(body, ways if node.ahead else Ways(), outermost=outermost)
            case syntax.Repeat():
                return self._after_repeat(node, ways | Ways([0]) if outermost else ways)
        return ways

    def _after_character(self, character: syntax.Character, ways: Ways) -> Ways:
        self._steps += ways.total()
        if self._steps > MAX_WAYS:
            raise _TooManyWays
        fitting = self._fitting[character]
        ends = Ways({at + 1: count for at, count in ways.items() if self._text[at : at + 1] in fitting})
        self._reached = max([self._reached, *ends])
        return ends

    def _after_repeat(self, repeat: syntax.Repeat, starts: Ways) -> Ways:
        ways, ends = starts, Ways(starts if repeat.least == 0 else ())
        for count in range(1, min(repeat.most, len(self._text)) + 1):
            if not (ways := self._after(repeat.body, ways)):
                break
            if count >= repeat.least:
                ends.update(ways)
        return _farthest(ends, starts) if repeat.manner == "+" else ends


def _farthest(ends: Ways, starts: Ways) -> Ways:
    """What never gives back has one way on for each way in."""
    return Ways({max(ends): max(starts.total(), 1)}) if ends else ends
