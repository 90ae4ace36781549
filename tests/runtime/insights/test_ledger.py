import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection, connections, transaction
from django.utils import timezone

from runtime.conversations.models import Bot
from runtime.insights.ledger import Cell, Ledger
from runtime.insights.models import Count


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
def test_servers_that_count_the_same_things_in_any_order_do_not_deadlock(transactional_db):
    Bot.objects.create(id="bot")

    def count(seed):
        chance = random.Random(seed)
        with closing(connections["default"]):
            for _ in range(20):
                ledger = Ledger(timezone.now())
                for name in chance.sample(range(30), 30):
                    ledger.add(Cell("bot", 1, "2030-01-01"), "latency", str(name))
                with transaction.atomic(), connection.cursor() as cursor:
                    ledger.write(cursor)

    with ThreadPoolExecutor() as pool:
        list(pool.map(count, range(3)))
    assert list(Count.objects.values_list("amount", flat=True)) == [60] * 30
