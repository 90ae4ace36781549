"""Values that nobody has listed: what stands in a context, or answers a question."""

from collections.abc import Iterator
from dataclasses import dataclass

from runtime.bot.model import Language
from runtime.engine.answers.calendar_words import MONTH_NAMES
from runtime.engine.answers.context import NEGATIONS, is_question
from runtime.engine.answers.dimensions.amounts import is_number_word
from runtime.engine.answers.spelling import LONGEST_ANSWER, fold
from runtime.engine.entities.lexicon import Context, Lexicon, Spelling, Vocabulary
from runtime.engine.entities.words import SMALL_WORDS, Word, shape_of

Run = tuple[int, int]
"""Of words; the end is exclusive."""

_INSIDE_A_VALUE = ("", " ", "-")
_DIRECTIONS = (("from",), ("von",), ("nach",))


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    words: list[Word]
    folded: Spelling
    language: Language
    lexicon: Lexicon

    def span(self, run: Run) -> tuple[int, int]:
        return self.words[run[0]].start, self.words[run[1] - 1].end

    def is_capitalised(self, index: int) -> bool:
        return self.text[self.words[index].start].isupper()

    def is_name(self, index: int) -> bool:
        """It has a capital that no rule of spelling explains."""
        word = self.words[index]
        is_title = self.text[word.start : word.end].istitle()
        return is_title and self.language == "en" and index > 0 and self.joins(index)

    def joins(self, index: int) -> bool:
        """Whether no punctuation parts this word from the one before."""
        return self.text[self.words[index - 1].end : self.words[index].start] in _INSIDE_A_VALUE


def in_contexts(message: Message, known: Vocabulary, taken: set[int]) -> Iterator[Run]:
    """`taken` are the words of other values."""
    fits = [index not in taken and _may_be_new(message, known, index) for index in range(len(message.words))]
    for first, last in _stretches(message, fits):
        # A value that a context opens is cut short at its end; one that a context closes, at its start.
        runs = [(first, end) for end in range(min(last, first + known.most_words), first, -1)]
        runs += [(start, last) for start in range(max(first + 1, last - known.most_words), last)]
        for run in runs:
            contexts = known.contexts.around(message.folded, *run)
            if any(_vouches(context, message, known, run) for context in contexts):
                yield run
                break
        else:  # "Ada Lovelace" is more than the listed "Ada"
            is_listed = message.folded[first : first + 1] in known.values.meanings
            if is_listed and 1 < last - first <= known.most_words and message.is_name(first + 1):
                yield first, last


def whole_message(message: Message, known: Vocabulary) -> Run | None:
    """The message without the small words around it, if that can be a value. Its intent may yet say otherwise."""
    folded = message.folded
    if len(message.text) > LONGEST_ANSWER or is_question(fold(message.text)):
        return None
    if known.is_free_text:
        return (0, len(folded)) if not SMALL_WORDS.issuperset(folded) else None
    if not NEGATIONS.isdisjoint(folded) or "'t" in folded:
        return None
    core = [index for index, word in enumerate(folded) if word not in SMALL_WORDS or _is_first_name(message, index)]
    if not core or core[-1] - core[0] >= known.most_words or not all(_has_shape(message, known, i) for i in core):
        return None
    is_ordinary = [message.lexicon.is_ordinary(folded[i]) and not message.is_name(i) for i in core]
    return None if all(is_ordinary) else (core[0], core[-1] + 1)


def _is_first_name(message: Message, index: int) -> bool:
    """As "Will" is, in "Will Smith"."""
    is_pair = len(message.words) == 2 and index == 0 and message.is_capitalised(0) and message.is_name(1)
    return is_pair and message.folded[0] in ("will", "don", "an")


def _stretches(message: Message, fits: list[bool]) -> Iterator[Run]:
    """Runs of fitting words. Where capitals begin or end, so does a value."""
    first = None
    for index, fit in enumerate([*fits, False]):
        if first is not None and not (fit and _continues(message, index)):
            yield first, index
            first = None
        if fit and first is None:
            first = index


def _continues(message: Message, index: int) -> bool:
    word, before = message.folded[index], message.folded[index - 1]
    if message.words[index].start - message.words[index - 1].end == 0 or not (word.isalpha() and before.isalpha()):
        return message.joins(index)
    is_adverb = word.endswith("ly") and not message.is_capitalised(index)
    same_case = message.is_capitalised(index) == message.is_capitalised(index - 1) or before[0] == "'"
    return message.joins(index) and same_case and not is_adverb


def _may_be_new(message: Message, known: Vocabulary, index: int) -> bool:
    word = message.folded[index]
    is_ordinary = message.lexicon.is_ordinary(word) and not (known.is_capitalised and message.is_name(index))
    return word not in SMALL_WORDS and word not in MONTH_NAMES and _has_shape(message, known, index) and not is_ordinary


def _has_shape(message: Message, known: Vocabulary, index: int) -> bool:
    word = message.folded[index]
    shape = shape_of(word)
    is_number = shape == "letters" and "number" in known.shapes and is_number_word(word, message.language)
    return shape in known.shapes or is_number


def _vouches(context: Context, message: Message, known: Vocabulary, run: Run) -> bool:
    """Small words alone do not make a name of "hungry" in "I am hungry", as they do of "Grace"."""
    if not context.weight:
        return False
    is_plain_word = message.folded[run[0]].isalpha() and not message.is_capitalised(run[0])
    return context.is_telling or not (is_plain_word and known.is_capitalised and context.before[-1:] not in _DIRECTIONS)
