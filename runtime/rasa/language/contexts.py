"""Works out from the examples which words announce a value, a role or a group."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal

from runtime.engine.answers.spelling import vocabulary
from runtime.engine.entities.lexicon import Context
from runtime.engine.entities.words import SMALL_WORDS, shape_of
from runtime.rasa.known import Json
from runtime.rasa.language.annotations import Annotation, Example

MOST_CONTEXTS = 60
_SIZES = ((1, 0), (2, 0), (3, 0), (0, 1), (0, 2))  # words before and after
_PREPOSITIONS = vocabulary("from to at in near via von nach aus bei")
_RARE = 2  # a word that the examples use no more often stands for the words that they lack
_SURE_OF_A_VALUE, _SURE_OF_A_LABEL = 0.6, 0.8


def _around(example: Example, first: int, last: int) -> Iterator[Context]:
    """Shorter ones first. Other values are no context."""
    for before, after in _SIZES:
        indexes = (*range(first - before, first), *range(last, last + after))
        if before > first or last + after > len(example.words) or not example.marked_words.isdisjoint(indexes):
            continue
        if not any("_" in example.words[index] or "@" in example.words[index] for index in indexes):
            yield Context(example.words[first - before : first], example.words[last : last + after])


def _marked(entity: str, examples: list[Example]) -> Iterator[tuple[Example, Annotation, tuple[int, int]]]:
    for example in examples:
        pairs = zip(example.annotations, example.runs, strict=True)
        yield from ((example, annotation, run) for annotation, run in pairs if annotation.entity == entity)


class Evidence:
    """How often each context holds something that could be taken for a new value."""

    def __init__(self, examples: list[Example]) -> None:
        counts = Counter(word for example in examples for word in example.words)
        self._holds: Counter[tuple[Context, bool]] = Counter()
        for example in examples:
            rare = (i for i, word in enumerate(example.words) if counts[word] <= _RARE and word not in SMALL_WORDS)
            for first, last in {*example.runs, *((i, i + 1) for i in rare if i not in example.marked_words)}:
                self._holds.update(_keys(example, first, last))

    def contexts_of(self, entity: str, examples: list[Example]) -> list[str]:
        marked = [(example, run, _keys(example, *run)) for example, _, run in _marked(entity, examples)]
        hits = Counter(key for _, _, keys in marked for key in keys)
        chosen: Counter[Context] = Counter()
        for example, run, keys in marked:
            sure = [key[0] for key in keys if hits[key] >= _SURE_OF_A_VALUE * self._holds[key]]
            before, after = [c for c in sure if c.before], [c for c in sure if c.after]
            chosen.update([c for c in before if len(c.before) > 1 or c.before[0] in _PREPOSITIONS][:1])
            chosen.update([c for c in before if c.is_telling][:1] or [c for c in after if c.is_telling][:1])
            if run == (0, len(example.words)):
                chosen[Context((), ())] += 1
        return [str(context) for context, _ in chosen.most_common(MOST_CONTEXTS)]


def _keys(example: Example, first: int, last: int) -> list[tuple[Context, bool]]:
    """A number after "for" says nothing about a word after it."""
    is_number = first < last and shape_of(example.words[first]) == "number"
    return [(context, is_number) for context in _around(example, first, last)]


def labels_of(entity: str, examples: list[Example], kind: Literal["role", "group"]) -> list[Json]:
    marked = [(getattr(a, kind), list(_around(example, *run))) for example, a, run in _marked(entity, examples)]
    totals = Counter(label for label, _ in marked)
    seen: defaultdict[Context, Counter[str | None]] = defaultdict(Counter)
    for label, contexts in marked:
        for context in contexts:
            seen[context][label] += 1
    chosen: dict[str, Counter[str]] = {label: Counter() for label in totals if label}
    for label, contexts in (pair for pair in marked if pair[0]):
        sure = [context for context in contexts if seen[context][label] >= _SURE_OF_A_LABEL * seen[context].total()]
        chosen[label].update(map(str, [c for c in sure if c.before][:1] + [c for c in sure if c.after][:1]))
    contexts_by_label = {label: [c for c, _ in found.most_common(MOST_CONTEXTS)] for label, found in chosen.items()}
    # Groups number things in their order, so the commonest is that of a thing that stands alone.
    for usual, count in totals.most_common(1):
        if usual and (kind == "group" or count >= _SURE_OF_A_LABEL * len(marked)):
            contexts_by_label[usual].append("_")
    return [{"name": label, **({"contexts": found} if found else {})} for label, found in contexts_by_label.items()]
