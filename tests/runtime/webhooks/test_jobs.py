"""Who sends the deliveries: a server by itself, or a worker."""

import signal
import sqlite3
import subprocess
import threading
from contextlib import closing

import psutil
import pytest
from redis import Redis

from tests.support.bots import bot_files, flow, form
from tests.support.clients import ApiConversation, Author
from tests.support.product import COMMAND, eventually, has_ended
from tests.support.receiver import Receiver
from tests.support.services import needs_services

FILES = bot_files({"book": flow(form({"n": "integer"}))}, understanding="rules")


@pytest.fixture
def receiver():
    with closing(Receiver()) as receiver:
        receiver.gate = threading.Event()
        receiver.answers["/slow"].append(receiver.gate)
        yield receiver
        receiver.gate.set()


def set_up(server, receiver):
    author = Author(server)
    author.import_bot("bot", FILES, deploy=True)
    for path in ("/slow", "/quick"):
        author.call("POST", "/bots/bot/webhooks", url=receiver.url + path, events=["form.completed"], active=True)
    return author, ApiConversation(server, author.call("POST", "/keys", name="test")["key"], "bot")


def numbers(receiver, path):
    return sorted(one.json["data"]["values"]["n"] for one in receiver.got[path])


def states(author, webhook):
    return [one["state"] for one in author.call("GET", f"/bots/bot/webhooks/{webhook}/deliveries")["deliveries"]]


def test_a_server_delivers_past_a_slow_receiver_and_after_a_kill(start_server, receiver):
    server = start_server(TALKLOOM_ALLOWED_NETWORKS=receiver.address)
    author, chat = set_up(server, receiver)
    chat.send('/book{"n": 1}')
    eventually(lambda: receiver.got["/slow"])
    chat.send('/book{"n": 2}')
    eventually(lambda: states(author, 2) == ["delivered"] * 2)
    assert (numbers(receiver, "/slow"), numbers(receiver, "/quick")) == ([1], [1, 2])

    server.kill()
    with closing(sqlite3.connect(server.folder / "home/talkloom.sqlite3")) as database, database:
        database.execute("UPDATE webhooks_webhook SET busy_until = datetime(busy_until, '-61 seconds')")
    server.start()
    eventually(lambda: numbers(receiver, "/slow") == [1, 1, 2])
    assert len({one.headers["webhook-id"] for one in receiver.got["/slow"]}) == 2
    assert numbers(receiver, "/quick") == [1, 2]


@needs_services
def test_a_worker_delivers_each_once_and_the_server_takes_over(start_server, cluster, receiver):
    """The server may not reach the receiver, so what arrives has come from the worker."""
    server = start_server(**cluster)
    environment = server.environment | {"TALKLOOM_ALLOWED_NETWORKS": receiver.address}
    worker = psutil.Popen([COMMAND, "worker"], env=environment, stdout=subprocess.DEVNULL)
    try:
        author, chat = set_up(server, receiver)
        eventually(lambda: Redis.from_url(cluster["REDIS_URL"]).exists("talkloom:webhooks:worker"))
        for n in range(10):
            chat.send(f'/book{{"n": {n}}}')
        eventually(lambda: states(author, 2) == ["delivered"] * 10)
        assert "waiting" in states(author, 1)
        receiver.gate.set()
        eventually(lambda: states(author, 1) == ["delivered"] * 10)
        assert numbers(receiver, "/slow") == numbers(receiver, "/quick") == list(range(10))
        children = worker.children()
        worker.send_signal(signal.SIGTERM)
        assert worker.wait(30) == 0
        eventually(lambda: all(map(has_ended, children)))
    finally:
        if worker.poll() is None:
            worker.kill()
    author.call("POST", "/bots/bot/webhooks/2/test")
    eventually(lambda: states(author, 2)[0] == "failed")
