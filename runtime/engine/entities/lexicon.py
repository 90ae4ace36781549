"""What a bot's entities and examples say about words. Indexed once per snapshot."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from runtime.bot.language import Entity, EntityLabel, EntityValue, sides_of
from runtime.bot.model import Bot
from runtime.bot.remembering import remembered
from runtime.engine.entities.words import SMALL_WORDS, shape_of, spelling_of
from runtime.engine.intents import intents_of

T = TypeVar("T")
Spelling = tuple[str, ...]

_LOOKUP_SEPARATOR = re.compile(r"[|\n]")
_SAMPLE = 500
_SENTENCE_WORDS = 4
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
    def _sample(self) -> list[tuple[Spelling, str]]:
        """Values that show what a new one looks like."""
        pairs = self.values.meanings.items()
        usual = [(spelling, it.value) for spelling, it in pairs if not (it.is_synonym and it.needs_context)]
        return usual[:: len(usual) // _SAMPLE + 1]

    @cached_property
    def shapes(self) -> set[str]:
        return {shape_of(word) for spelling, _ in self._sample for word in spelling} or {"letters"}

    @cached_property
    def _lengths(self) -> list[int]:
        """In words, in ascending order."""
        return sorted(len(spelling) for spelling, _ in self._sample) or [2]

    @property
    def most_words(self) -> int:
        usual = self._lengths[len(self._lengths) * 9 // 10]
        return min(max(usual + 1, 3), 12) if "letters" in self.shapes else usual

    @property
    def is_free_text(self) -> bool:
        return self._lengths[len(self._lengths) // 2] >= _SENTENCE_WORDS

    def count_like(self, words: int, is_capitalised: bool) -> int:
        return sum((len(spelling), value[:1].isupper()) == (words, is_capitalised) for spelling, value in self._sample)

    @cached_property
    def is_capitalised(self) -> bool:
        values = [value for _, value in self._sample if value[:1].isalpha()]
        return sum(value[0].isupper() for value in values) >= len(values) / 2


def _labels(labels: Sequence[EntityLabel]) -> Contexts[str]:
    return Contexts((context, label.name) for label in labels for context in label.contexts)


class Use(NamedTuple):
    """How many of an intent's examples hold a value of an entity."""

    alone: int
    among_small_words: int
    anyhow: int


@dataclass
class _Usage:
    ordinary_words: set[str] = field(default_factory=set)
    in_sentences: dict[str, Counter[Spelling]] = field(default_factory=dict)
    uses: dict[str, dict[str, Use]] = field(default_factory=dict)


class Lexicon:
    def __init__(self, bot: Bot) -> None:
        self.entities = {entity.name: Vocabulary(entity) for entity in bot.settings.entities}
        self._examples = intents_of(bot).examples

    @cached_property
    def _usage(self) -> _Usage:
        usage, values = _Usage(), Phrases[list[str]]()
        said = [(intent, spelling_of(text)) for intent, examples in self._examples for text in examples]
        all_words = {word for _, words in said for word in words}
        for name, known in self.entities.items():
            for spelling, listed in known.values.meanings.items():
                if spelling[0] in all_words and (not listed.needs_context or spelling[0].isdecimal()):
                    values.add(spelling, []).append(name)
        for intent, words in said:
            found = list(values.within(words))
            covered = {index for first, last, _ in found for index in range(first, last)}
            rest = {word for index, word in enumerate(words) if index not in covered}
            usage.ordinary_words.update(filter(str.isalpha, rest))
            for name, spelling in {name: words[first:last] for first, last, names in found for name in names}.items():
                usage.in_sentences.setdefault(name, Counter())[spelling] += bool(rest)
                uses = usage.uses.setdefault(name, {})
                alone, bare, anyhow = uses.get(intent, (0, 0, 0))
                uses[intent] = Use(alone + (not rest), bare + (rest <= SMALL_WORDS), anyhow + 1)
        return usage

    def is_ordinary(self, word: str) -> bool:
        """Whether the examples use it for something other than a value."""
        return word in self._usage.ordinary_words

    def usual_value(self, entity: str) -> str | None:
        """The one that the examples use most."""
        counts = self._usage.in_sentences.get(entity)
        return " ".join(counts.most_common(1)[0][0]) if counts else None

    def uses_of(self, entity: str) -> dict[str, Use]:
        """By intent."""
        return self._usage.uses.get(entity, {})


lexicon_of = remembered(Lexicon)
