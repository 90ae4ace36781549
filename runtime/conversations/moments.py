from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator

from runtime.translation import tr


def _aware(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 9000:
        raise ValueError(tr("the year must be between 1900 and 9000"))
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


Moment = Annotated[datetime, AfterValidator(_aware)]
"""From outside: in UTC unless it has an offset. PostgreSQL would refuse some offsets, so none is kept."""
