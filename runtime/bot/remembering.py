"""What is worked out once for something that never changes, such as a flow or a snapshot of a bot."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import finalize

Work = TypeVar("Work", bound=Callable[..., Any])


def remembered(work: Work) -> Work:
    """Keeps each result for as long as the first argument lives, so a result must not hold that argument itself."""
    results: dict[int, dict[Hashable, object]] = {}

    def recall(subject: object, *others: Hashable) -> object:
        if (known := results.get(id(subject))) is None:
            known = results[id(subject)] = {}
            finalize(subject, results.pop, id(subject), None)
        if others not in known:
            known[others] = work(subject, *others)
        return known[others]

    return cast(Work, recall)
