"""What the way through Django costs a request of the editor."""

import httpx2
import pytest
from asgiref.sync import SyncToAsync
from django.db import connection

from flows_editor.threads import MOST_THREADS, in_thread
from talkloom.editor_requests import with_editor_requests

pytestmark = pytest.mark.django_db(transaction=True)


async def test_a_synchronous_view_takes_few_trips_to_threads_and_all_of_its_middleware(monkeypatch):
    trips, call = [], SyncToAsync.__call__

    async def counted(self, *arguments, **options):
        trips.append(self.func)
        return await call(self, *arguments, **options)

    monkeypatch.setattr(SyncToAsync, "__call__", counted)
    transport = httpx2.ASGITransport(with_editor_requests(None))
    async with httpx2.AsyncClient(transport=transport, base_url="http://localhost") as client:
        answer = await client.get("/api/editor/session")
        assert len(trips) <= 6
        assert (answer.json()["needs_setup"], answer.headers["X-Frame-Options"]) == (True, "DENY")
        assert (await client.delete("/api/editor/session")).status_code == 403  # it has no CSRF token
        assert (await client.get("/api/editor/bots")).status_code == 401


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has a pool")
async def test_each_thread_opens_sqlite_once():
    def opened():
        connection.ensure_connection()
        return connection.connection

    assert len({await in_thread(opened)() for _ in range(MOST_THREADS + 1)}) <= MOST_THREADS
