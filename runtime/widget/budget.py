"""The model calls that a bot's visitors may cause in a day. The database counts them, so all servers share them."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import UTC, date, datetime

from django.db import transaction

from runtime.conversations.batching import Batcher
from runtime.conversations.statements import read_rows
from runtime.engine.ports import Completion, Model, ModelRequest, StepFailed
from runtime.translation import tr
from runtime.widget import publishing
from runtime.widget.models import Widget

_USED = "CASE WHEN counted_day >= %s THEN counted_calls ELSE 0 END"
# One statement, so that two servers cannot both take the last.
_TAKE = f"""
    UPDATE widget_widget SET counted_calls = {_USED} + 1, counted_day = %s WHERE bot_id = %s AND daily_calls > {_USED}
    RETURNING daily_calls - counted_calls
"""


def today() -> date:
    return datetime.now(UTC).date()


def calls_today(widget: Widget) -> int:
    return widget.counted_calls if widget.counted_day >= today() else 0


@transaction.atomic
def _take_calls(bots: list[str]) -> list[int | None]:
    """For each, how many are left after it, or None if there was none. Every server locks the rows in one order."""
    left: list[int | None] = [None] * len(bots)
    day = today().isoformat()
    for place in sorted(range(len(bots)), key=bots.__getitem__):
        if taken := read_rows(_TAKE, day, day, bots[place], day):
            [(left[place],)] = taken
    return left


_take_call = Batcher(_take_calls)


class Ration:
    """Of one turn."""

    def __init__(self, bot: str) -> None:
        self._bot = bot
        self.is_spent = False

    async def __call__(self, model: Model) -> Model | None:
        """A turn without a model goes by rules."""
        if not (widget := await publishing.public_widget(self._bot)):
            return model  # it has no visitors any more
        self._model, self.is_spent = model, calls_today(widget) >= widget.daily_calls
        return None if self.is_spent else self

    async def stream(self, request: ModelRequest) -> AsyncGenerator[list[str] | Completion, None]:
        if not (left := await _take_call(self._bot)):
            publishing.read_anew()
        if left is None:
            self.is_spent = True
            raise StepFailed("model", tr("The widget's model calls for today are used up."))
        async with aclosing(self._model.stream(request)) as stream:
            async for item in stream:
                yield item
