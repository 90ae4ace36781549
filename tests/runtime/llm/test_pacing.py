import asyncio
from types import SimpleNamespace

import pytest

from runtime.llm import pacing


@pytest.fixture
def clock(monkeypatch):
    """Stands still until a test moves it, and notes each pause."""
    clock = SimpleNamespace(now=0.0, pauses=[])

    async def sleep(seconds):
        clock.pauses.append(seconds)
        await asyncio.sleep(0)

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(sleep=sleep))
    return clock


async def pauses_after(pace, clock, wait=0.0, size=100, has_text=True, is_ending=False):
    """One read, and whether the next is put off."""
    clock.now += wait
    pace.after_read(size, has_text=has_text, is_ending=is_ending)
    before = len(clock.pauses)
    await pace.before_read()
    return len(clock.pauses) > before


async def test_only_a_slow_reply_is_gathered_and_neither_its_start_its_backlog_nor_its_end(clock):
    pace = pacing.Pace()
    assert not await pauses_after(pace, clock, wait=2, has_text=False)
    assert not await pauses_after(pace, clock, wait=2)
    assert not await pauses_after(pace, clock)
    assert await pauses_after(pace, clock, wait=0.01)
    assert await pauses_after(pace, clock)  # what has gathered is there at once
    assert not await pauses_after(pace, clock, size=pacing.BACKLOG_BYTES)
    assert not await pauses_after(pace, clock, is_ending=True)


async def test_the_more_replies_the_longer_each_gathers_up_to_a_limit(clock):
    async def slow_reply():
        pace = pacing.Pace()
        await pauses_after(pace, clock)
        await pauses_after(pace, clock, wait=0.01)

    await asyncio.gather(*(slow_reply() for _ in range(400)))
    await slow_reply()
    *together, alone = clock.pauses
    assert together == sorted(together)
    assert (together[0], together[-1], alone) == (pacing.LEAST_SECONDS, pacing.MOST_SECONDS, pacing.LEAST_SECONDS)
