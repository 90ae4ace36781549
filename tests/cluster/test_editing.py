"""Authors and workers on two servers that share PostgreSQL and Redis, and no disk."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx2
import psutil
import pytest
from redis import Redis

from runtime.knowledge.indexer import READ_BATCH
from tests.support.bots import bot_files, flow
from tests.support.clients import PASSWORD, ApiConversation, Author, import_bot
from tests.support.product import Installation, Server, eventually, has_ended
from tests.support.services import cluster_variables, needs_services

pytestmark = needs_services
BOT = bot_files({"ask": flow({"type": "knowledge"}, examples=None)}, fallback_flow="ask")
# `talkloom worker` with another time limit, and a reader that hangs once at its end if there is a file "hang".
WORKER = """
import os, time, talkloom.cli
from talkloom.jobs import time_limit
from runtime.knowledge import indexer

def passages_of(*file, read=indexer.passages_of):
    yield from read(*file)
    if os.path.exists("hang"):
        os.remove("hang")
        time.sleep(1000)

indexer.passages_of, time_limit.SECONDS = passages_of, {seconds}
talkloom.cli.main()
"""
at_once = ThreadPoolExecutor(8).map


@pytest.fixture(scope="module")
def servers(tmp_path_factory, postgres, redis):
    variables = cluster_variables(postgres, redis)
    servers = list(at_once(lambda folder: Server(folder, **variables), [tmp_path_factory.mktemp(n) for n in "ab"]))
    yield servers
    for server in servers:
        server.kill()


@pytest.fixture(scope="module")
def first_accounts(servers):
    """Both links are used at the same moment."""

    def use_link(server):
        author = Author.__new__(Author)
        author.server = server
        author.session = httpx2.Client(base_url=f"{server.url}/api/editor", timeout=60, trust_env=False)
        author.session.get("/session")
        account = {"token": server.setup_link.partition("#")[2], "username": server.folder.name, "password": PASSWORD}
        return author.send("POST", "/setup", json=account).status_code, author

    return sorted(at_once(use_link, servers), key=lambda outcome: outcome[0])


@pytest.fixture(scope="module")
def authors(first_accounts):
    """One login, through each server."""
    (_, first), (_, second) = first_accounts
    second.session.cookies = first.session.cookies
    return first, second


@pytest.fixture
def start_worker(servers, tmp_path):
    with ExitStack() as stack:

        def start(seconds):
            environment = servers[0].environment | {"TALKLOOM_HOME": str(tmp_path)}
            command = [sys.executable, "-c", WORKER.format(seconds=seconds), "worker"]
            worker = stack.enter_context(
                psutil.Popen(command, env=environment, cwd=tmp_path, stdout=subprocess.PIPE, text=True)
            )
            stack.callback(lambda: worker.poll() is None and worker.kill())
            assert "ready" in worker.stdout.readline()
            return worker

        yield start


def upload(author, name, rules):
    bot = author.call("POST", "/bots", name=name)["id"]
    content = "".join(f"# Rule {number}\n\nLocker {number} is blue.\n\n" for number in range(rules)).encode()
    author.send("POST", f"/bots/{bot}/knowledge", data={"name": "a.md"}, files={"file": content}).raise_for_status()
    return lambda: author.call("GET", f"/bots/{bot}/knowledge")["files"][0]


def test_two_links_make_one_first_account(first_accounts):
    assert [status for status, _ in first_accounts] == [200, 403]


def test_simultaneous_writes_each_get_an_id_or_a_number_of_their_own(authors):
    ids = at_once(lambda n: authors[n % 2].call("POST", "/bots", name="Twin")["id"], range(8))
    assert set(ids) == {"twin", *(f"twin-{n}" for n in range(2, 9))}

    def save(n):
        scripts = {"a.py": {"base": None, "content": f"x = {n}"}}
        return bool(authors[n % 2].call("PATCH", "/bots/twin/draft", scripts=scripts)["stale"])

    assert sorted(at_once(save, range(8))) == [False] + [True] * 7
    history = authors[0].call("GET", "/bots/twin/history/versions?path=scripts/a.py")["versions"]
    assert [version["number"] for version in history] == list(range(8, 0, -1))
    numbers = at_once(lambda n: authors[n % 2].call("POST", "/bots/twin/deployments", note="")["number"], range(8))
    assert sorted(numbers) == list(range(1, 9))


def test_a_bot_is_deleted_while_it_is_being_written(authors):
    bot = authors[0].call("POST", "/bots", name="Brief")["id"]

    def act(n):
        if n == 5:
            return authors[1].send("DELETE", f"/bots/{bot}")
        scripts = {f"s{n}.py": {"base": None, "content": ""}}
        return authors[n % 2].send("PATCH", f"/bots/{bot}/draft", json={"scripts": scripts})

    assert {response.status_code for response in at_once(act, range(20))} <= {200, 204, 404}
    assert bot not in [listed["id"] for listed in authors[0].call("GET", "/bots")]


def test_no_local_model_runs(authors):
    assert "vLLM" in (cause := authors[0].call("GET", "/local-model")["unavailable"])
    assert authors[0].send("POST", "/local-model/start", json={"name": "a.gguf"}).json() == {"detail": cause}


def test_with_no_worker_a_server_indexes(authors):
    state = upload(authors[0], "alone", 3)
    eventually(lambda: state()["state"] == "ready")
    assert authors[1].call("POST", "/bots/alone/knowledge/search", text="locker 2")["found"][0]["heading"] == "Rule 2"


def test_a_worker_outlasts_a_hanging_reader_and_a_restart_of_redis(servers, authors, start_worker, redis, tmp_path):
    eventually(lambda: not any("talkloom.jobs" in child for child in children_of(servers)))
    worker, queue = start_worker(seconds=5), Redis.from_url(redis.url)
    eventually(lambda: queue.exists("talkloom:indexing:worker"))
    reader = max(worker.children(), key=lambda child: (child.create_time(), child.pid))
    (tmp_path / "hang").touch()
    states = [upload(authors[n], "waiting", 3) for n in range(2)]
    lengths = set()
    eventually(
        lambda: lengths.add(queue.llen("talkloom:indexing")) or all(state()["state"] == "ready" for state in states)
    )
    assert 0 < max(lengths) <= len(servers) * len(states)
    assert has_ended(reader)
    assert not any("talkloom.jobs" in child for child in children_of(servers))

    redis.restart()
    eventually(lambda: queue.exists("talkloom:indexing:worker"))
    state = upload(authors[0], "later", 3)
    eventually(lambda: state()["state"] == "ready")
    assert not any("talkloom.jobs" in child for child in children_of(servers))
    worker.terminate()
    assert worker.wait(30) == 0


def test_the_job_of_a_killed_worker_is_done_once(authors, start_worker, redis, tmp_path):
    (hang := tmp_path / "hang").touch()
    worker = start_worker(seconds=600)
    eventually(lambda: Redis.from_url(redis.url).exists("talkloom:indexing:worker"))
    state = upload(authors[0], "large", READ_BATCH + 200)
    eventually(lambda: not hang.exists())  # the first batch is stored by now
    worker.kill()
    redis.flush()
    eventually(lambda: state()["state"] == "ready")
    assert state()["passages"] == READ_BATCH + 200


def test_every_server_answers_from_an_import_also_after_a_restart_of_the_database(servers, authors, postgres, tmp_path):
    import_bot(
        Installation(tmp_path, **servers[0].environment | {"TALKLOOM_HOME": str(tmp_path)}),
        "cafe",
        BOT | {"knowledge/a.txt": "Tea is at five."},
        "--deploy",
    )
    chats = [ApiConversation(server, authors[0].call("POST", "/keys")["key"], "cafe") for server in servers]
    assert [chat.texts("tea?") for chat in chats] == [["Tea is at five."]] * 2
    postgres.restart()
    for chat, author in zip(chats, authors, strict=True):
        eventually(lambda chat=chat: chat.post(text="tea?").status_code == 200)
        assert chat.texts("tea?") == ["Tea is at five."]
        assert author.call("POST", "/bots/cafe/knowledge/search", text="tea")["found"]
    assert not list(servers[0].folder.glob("home/knowledge/*"))


def test_a_worker_says_what_it_needs(tmp_path):
    refused = Installation(tmp_path, DATABASE_URL="postgres://127.0.0.1/none").run("worker", check=False)
    assert (refused.returncode, refused.stderr.partition(",")[0]) == (1, "A worker needs REDIS_URL")


def children_of(servers):
    for server in servers:
        for child in psutil.Process(server.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                yield child.cmdline()
