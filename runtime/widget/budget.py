"""The model calls that a bot's visitors may cause in a day. The database counts them, so all servers share them."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import UTC, date, datetime

from channels.db import database_sync_to_async
from django.db.models import Case, F, IntegerField, QuerySet, When

from runtime.engine.ports import Completion, Model, ModelRequest, StepFailed
from runtime.translation import tr
from runtime.widget.models import Widget


def today() -> date:
    return datetime.now(UTC).date()


def calls_today(widget: Widget) -> int:
    return widget.counted_calls if widget.counted_day >= today() else 0


def _with_calls_left(bot: str) -> tuple[QuerySet[Widget], Case]:
    used = Case(When(counted_day__gte=today(), then=F("counted_calls")), default=0, output_field=IntegerField())
    return Widget.objects.filter(bot=bot, daily_calls__gt=used), used


@database_sync_to_async
def _has_calls_left(bot: str) -> bool:
    return _with_calls_left(bot)[0].exists()


@database_sync_to_async
def _take_call(bot: str) -> bool:
    """One statement, so that two servers cannot both take the last."""
    rows, used = _with_calls_left(bot)
    return rows.update(counted_calls=used + 1, counted_day=today()) > 0


class Ration:
    """Of one turn."""

    def __init__(self, bot: str) -> None:
        self._bot = bot
        self.is_spent = False

    async def __call__(self, model: Model) -> Model | None:
        """A turn without a model goes by rules."""
        self._model, self.is_spent = model, not await _has_calls_left(self._bot)
        return None if self.is_spent else self

    async def stream(self, request: ModelRequest) -> AsyncGenerator[list[str] | Completion, None]:
        if not await _take_call(self._bot):
            self.is_spent = True
            raise StepFailed("model", tr("The widget's model calls for today are used up."))
        async with aclosing(self._model.stream(request)) as stream:
            async for item in stream:
                yield item
