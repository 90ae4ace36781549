"""What a bot's entities and examples say about words. Indexed once per snapshot."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar
from weakref import finalize

from runtime.bot.language import Entity, EntityLabel, EntityValue, sides_of
from runtime.bot.model import Bot
from runtime.engine.entities.words import SMALL_WORDS, shape_of, spelling_of
from runtime.engine.intents import intents_of

T = TypeVar("T")
Spelling = tuple[str, ...]

_LOOKUP_SEPARATOR = re.compile(r"[|\n]")
_NAMING = ("name", "named", "called", "heisse")


class Phrases(Generic[T]):
    """Finding them takes no longer for a hundred thousand than for ten."""

    def __init__(self) -> None:
        self.meanings: dict[Spelling, T] = {}
        self._lengths: dict[str, set[int]] = {}

    def add(self, spelling: Spelling, meaning: T) -> T:
        """The first meaning of a spelling stays."""
        if not spelling:
            return meaning
        self._lengths.setdefault(spelling[0], set()).add(len(spelling))
        return self.meanings.setdefault(spelling, meaning)

    def within(self, words: Spelling) -> Iterator[tuple[int, int, T]]:
        for first, word in enumerate(words):
            for length in self._lengths.get(word, ()):
                if first + length <= len(words) and (spelling := words[first : first + length]) in self.meanings:
                    yield first, first + length, self.meanings[spelling]


class Listed(NamedTuple):
    value: str
    is_synonym: bool = False
    needs_context: bool = False


class Context(NamedTuple):
    before: Spelling
    after: Spelling

    @classmethod
    def of(cls, written: str) -> "Context":
        sides = sides_of(written)
        return cls(spelling_of(sides[0]), spelling_of(f"_{sides[-1]}")[1:])  # "_'s" keeps its apostrophe

    def __str__(self) -> str:
        return " ".join((*self.before, "_", *self.after)).replace(" '", "'")

    @property
    def is_telling(self) -> bool:
        return any(word not in SMALL_WORDS or word in _NAMING for word in (*self.before, *self.after))

    @property
    def weight(self) -> int:
        """The words before a value tell more: in "from Bonn to Rome", "from _" outweighs "_ to"."""
        return 3 * len(self.before) + 2 * len(self.after)


class Contexts(Generic[T]):
    """Each with what it stands for."""

    def __init__(self, written: Iterable[tuple[str, T]]) -> None:
        self.meanings = {Context.of(context): meaning for context, meaning in reversed(list(written))}
        self._sizes = sorted({(len(before), len(after)) for before, after in self.meanings})

    def around(self, words: Spelling, first: int, last: int) -> list[Context]:
        sides = (Context(words[max(first - b, 0) : first], words[last : last + a]) for b, a in self._sizes)
        return [context for context in sides if context in self.meanings]

    def best(self, words: Spelling, first: int, last: int) -> Context | None:
        return max(self.around(words, first, last), key=lambda context: context.weight, default=None)


class Vocabulary:
    """Of one entity."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity
        self.values = Phrases[Listed]()
        entries = [entry for entry in entity.values if isinstance(entry, EntityValue)]
        for entry in entries:
            for spelling in (*entry.synonyms, entry.value):
                self.values.add(spelling_of(spelling), Listed(entry.value, bool(entry.synonyms), entry.needs_context))
        written = [entry for entry in entity.values if isinstance(entry, str)]
        for value in (*written, *map(str.strip, _LOOKUP_SEPARATOR.split(entity.lookup or ""))):
            self.values.add(spelling_of(value), Listed(value))
        self.as_written = frozenset(written)
        self.contexts = Contexts((context, None) for context in entity.contexts)
        self.roles, self.groups = _labels(entity.roles), _labels(entity.groups)

    @cached_property
    def shapes(self) -> set[str]:
        """Those that a new value's words may have."""
        seen = {shape_of(word) for spelling in self.values.meanings for word in spelling}
        return seen or {"letters"}

    @cached_property
    def most_words(self) -> int:
        longest = max(map(len, self.values.meanings), default=2)
        return min(max(longest + 1, 3), 12) if "letters" in self.shapes else longest

    @cached_property
    def is_capitalised(self) -> bool:
        values = [listed.value for listed in self.values.meanings.values() if listed.value[:1].isalpha()]
        return sum(value[0].isupper() for value in values) >= len(values) / 2


def _labels(labels: Sequence[EntityLabel]) -> Contexts[str]:
    return Contexts((context, label.name) for label in labels for context in label.contexts)


class Lexicon:
    def __init__(self, bot: Bot) -> None:
        self.entities = {entity.name: Vocabulary(entity) for entity in bot.settings.entities}
        self._examples = intents_of(bot).examples

    @cached_property
    def _usage(self) -> tuple[frozenset[str], dict[str, Counter[str]], dict[str, Counter[str]]]:
        ordinary: set[str] = set()
        holding, bare = ({name: Counter[str]() for name in self.entities} for _ in range(2))
        listing = {name: known.values for name, known in self.entities.items() if known.values.meanings}
        for intent, examples in self._examples:
            for words in map(spelling_of, examples):
                found = [(name, a, b) for name, values in listing.items() for a, b, _ in values.within(words)]
                covered = {index for _, first, last in found for index in range(first, last)}
                rest = {word for index, word in enumerate(words) if index not in covered}
                ordinary |= rest
                for name in {name for name, _, _ in found}:
                    holding[name][intent] += 1
                    bare[name][intent] += rest <= SMALL_WORDS
        return frozenset(word for word in ordinary if word.isalpha()), holding, bare

    @property
    def ordinary_words(self) -> frozenset[str]:
        """Those that the examples use for something other than a value."""
        return self._usage[0]

    def intents_holding(self, entity: str) -> Counter[str]:
        """How many of their examples hold a listed value."""
        return self._usage[1][entity]

    def intents_of_bare(self, entity: str) -> Counter[str]:
        """How many of their examples are little but a listed value."""
        return +self._usage[2][entity]


_indexed: dict[int, Lexicon] = {}


def lexicon_of(bot: Bot) -> Lexicon:
    if id(bot) not in _indexed:
        _indexed[id(bot)] = Lexicon(bot)
        finalize(bot, _indexed.pop, id(bot))
    return _indexed[id(bot)]
