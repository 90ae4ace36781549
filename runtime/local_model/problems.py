"""Why a step cannot be taken."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from runtime.translation import tr


class Problem(Exception):
    """Worded when it is read: it may arise in the background, and be shown to authors of either language."""

    def __init__(self, wording: Callable[[], str]) -> None:
        self._wording = wording

    def __str__(self) -> str:
        return self._wording()


def cut_short(name: str) -> Problem:
    return Problem(lambda: tr("{name} is cut short or damaged. Download or copy it again.", name=name))


def disk_failure(error: OSError) -> Problem:
    return Problem(lambda: tr("The folder of models cannot be used: {cause}", cause=error.strerror))


@contextmanager
def disk_failures_as_problems() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise disk_failure(error) from None
