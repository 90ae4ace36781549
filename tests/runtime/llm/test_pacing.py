import asyncio
from types import SimpleNamespace

import pytest

from runtime.llm import pacing


@pytest.fixture
async def clock(monkeypatch):
    """Stands still until a test moves it. Each beat is noted, and comes as soon as all have had their turn."""
    clock, loop = SimpleNamespace(now=0.0, pauses=[]), asyncio.get_running_loop()

    class Loop:
        create_future = loop.create_future

        def call_later(self, seconds, strike):
            clock.pauses.append(seconds)
            loop.call_soon(strike)

    own = Loop()
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pacing, "asyncio", SimpleNamespace(get_running_loop=lambda: own))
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


async def test_replies_share_a_beat_which_slows_down_for_hundreds_and_outlasts_one_that_is_stopped(clock):
    async def slow_reply():
        pace = pacing.Pace()
        await pauses_after(pace, clock)
        for _ in range(2):
            await pauses_after(pace, clock, wait=0.01)

    stopped, *replies = [asyncio.create_task(slow_reply()) for _ in range(400)]
    await asyncio.sleep(0)
    stopped.cancel()
    await asyncio.gather(*replies)
    await slow_reply()
    assert clock.pauses == [pacing.LEAST_SECONDS, pacing.MOST_SECONDS, pacing.MOST_SECONDS, pacing.LEAST_SECONDS]
