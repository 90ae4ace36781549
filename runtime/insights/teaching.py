"""Which flow or intent an unclaimed message could become an example of."""

from collections.abc import Sequence

from runtime.bot.model import Language
from runtime.engine.words import words_of
from runtime.insights.ledger import MAX_TEXT_CHARACTERS
from runtime.insights.period import Finding
from runtime.matching.texts import cleaned

LEAST_SIMILARITY = 0.15


class ExampleTarget(Finding):
    """A flow or an intent."""

    name: str
    description: str | None = None
    examples: list[str]


class Advice(Finding):
    """Targets are named by their position."""

    can_be_example: bool
    """Not if it has no words, or has been cut."""
    example_of: int | None
    likeliest: int | None


def advice_on(texts: Sequence[str], targets: Sequence[ExampleTarget], language: Language) -> list[Advice]:
    from runtime.matching.index import Index

    known = {words_of(example): at for at, target in reversed(list(enumerate(targets))) for example in target.examples}
    wordings = ((target.name, target.description or "", *target.examples) for target in targets)
    index = Index(tuple((str(at), wording) for at, wording in enumerate(wordings)), language)
    found = []
    for text in texts:
        words, scores = words_of(text), index.by_spelling(cleaned(text))
        best = max(scores, key=scores.__getitem__, default=None)
        found.append(
            Advice(
                can_be_example=bool(words) and len(text) <= MAX_TEXT_CHARACTERS,
                example_of=known.get(words) if words else None,
                likeliest=int(best) if best and scores[best] >= LEAST_SIMILARITY else None,
            )
        )
    return found
