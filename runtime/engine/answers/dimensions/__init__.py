"""Finds values in the JSON shape of Duckling, which action servers written for Rasa read.

Unlike the readers of answers, these refuse nothing for its context, and settle what is ambiguous.
"""

from collections.abc import Callable, Iterator
from datetime import datetime

from runtime.bot.language import Dimension
from runtime.bot.model import Language
from runtime.engine.answers.dimensions import addresses, amounts, periods
from runtime.engine.answers.dimensions.scanning import Reading
from runtime.engine.answers.expected import Expected

_FINDERS: dict[Dimension, Callable[[str, Expected], Iterator[Reading]]] = {
    "number": amounts.numbers,
    "ordinal": amounts.ordinals,
    "amount-of-money": amounts.money,
    "duration": amounts.durations,
    "time": periods.times,
    "email": addresses.emails,
    "phone-number": addresses.phone_numbers,
    "url": addresses.urls,
}


def readings(text: str, dimension: Dimension, language: Language, now: datetime) -> list[Reading]:
    return list(_FINDERS[dimension](text, Expected("number", language, now)))
