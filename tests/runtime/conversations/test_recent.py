import asyncio
import itertools

import pytest

from runtime.conversations import recent

pytestmark = pytest.mark.django_db(transaction=True)


async def test_after_a_quiet_spell_nobody_gets_the_old_value_and_one_read_serves_all(monkeypatch):
    value = recent.Recent(itertools.count().__next__)
    assert await value.get() == 0
    monkeypatch.setattr(recent, "SECONDS", 0)
    monkeypatch.setattr(recent, "RENEWED_AFTER_SECONDS", 0)
    assert await asyncio.gather(*(value.get() for _ in range(3))) == [1, 1, 1]
