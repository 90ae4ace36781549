"""The `now` and `after` that repeat a conversation's times."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from runtime.bot.model import Settings

_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_LARGEST_AMOUNT = 99_999


def clock_of(moments: Sequence[datetime], settings: Settings) -> tuple[str, list[str | None]]:
    """To the minute, which spares most steps an `after`, unless the seconds decide whether a session expires."""
    exact = [moment.astimezone(UTC) for moment in moments]
    rough = [moment.replace(second=0, microsecond=0) for moment in exact]
    if _expiries(rough, settings) != _expiries(exact, settings):
        rough = [moment.replace(microsecond=0) for moment in exact]
    local = rough[0].astimezone(ZoneInfo(settings.timezone))
    beginning = local if local.fold else local.replace(tzinfo=None)  # an hour comes twice when the clocks go back
    now = beginning.isoformat(" ", "seconds" if beginning.second else "minutes")
    return now, [None, *(_duration(later - earlier) for earlier, later in pairwise(rough))]


def _expiries(moments: list[datetime], settings: Settings) -> list[bool]:
    minutes = settings.session.expires_after_minutes
    return [bool(minutes and (b - a) / timedelta(minutes=1) > minutes) for a, b in pairwise(moments)]


def _duration(pause: timedelta) -> str | None:
    if (seconds := round(pause.total_seconds())) <= 0:
        return None
    for unit, length in _UNITS.items():
        amount, rest = divmod(seconds, length)
        if not rest and amount <= _LARGEST_AMOUNT:
            return f"{amount} {unit}{'s' * (amount > 1)}"
    return f"{seconds / _UNITS['day']:.6f} days"
