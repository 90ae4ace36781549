"""How a running turn is stopped."""

import asyncio


class Brake:
    """Brings the turn's time limit forward, so that its scripts and model calls end as they would at that limit."""

    def __init__(self) -> None:
        self.pulled = False
        self.deadline: asyncio.Timeout | None = None
        """Of the work that is under way."""

    def pull(self) -> None:
        self.pulled = True
        if self.deadline and not self.deadline.expired():
            self.deadline.reschedule(0)
