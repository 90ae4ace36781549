"""Turns similarities into an answer. The figures come from the tuning half of `benchmarks/routing.py`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

MAX_SUGGESTIONS = 3


@dataclass(frozen=True, slots=True)
class Thresholds:
    sentence: float
    single_word: float
    """Higher, because a lone word such as "Monday" resembles every example that holds it."""
    margin: float = 0.04
    """Labels nearer than this to the best one are too close to call."""

    def choose(self, scores: Mapping[str, float], among: Collection[str], words: int) -> list[str]:
        least = self.sentence if words > 1 else self.single_word
        # Labels outside `among` compete too: a message that clearly means one of those must not start its neighbour.
        rival = max(scores.values(), default=0.0) - self.margin
        close = [label for label, score in scores.items() if score >= rival and label in among]
        close.sort(key=lambda label: -scores[label])
        return close[:MAX_SUGGESTIONS] if close and scores[close[0]] >= least else []


NGRAMS = Thresholds(sentence=0.53, single_word=0.65, margin=0.08)
ENGLISH_MINILM = Thresholds(sentence=0.38, single_word=0.5)
MULTILINGUAL_MINILM = Thresholds(sentence=0.52, single_word=0.6)
