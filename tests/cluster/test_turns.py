"""Two servers on one PostgreSQL and one Redis, each with a data folder of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from copy import copy

import aiohttp
import psycopg
import pytest

from talkloom.jobs.kinds import KINDS
from talkloom.services import POOL_SIZE
from tests.support.bots import action, bot_files, flow, llm, run, text
from tests.support.clients import ApiConversation, Author, import_bot
from tests.support.model_server import DEFAULT_CHUNKS, text_reply
from tests.support.product import Installation, Server, eventually
from tests.support.services import cluster_variables, needs_services

pytestmark = needs_services
COUNT = action("seen = api.get_slot('n') or 0\nawait asyncio.sleep(0.005)\napi.set_slot('n', seen + 1)")


def bot(word="one"):
    flows = {"count": flow(run("count.py")), "word": flow(text(word)), "chat": flow(llm(), examples=None)}
    return bot_files(flows, {"count.py": COUNT}, fallback_flow="chat", understanding="rules")


@pytest.fixture(scope="module")
def servers(tmp_path_factory, postgres, redis, shared_model_server):
    variables = cluster_variables(postgres, redis) | shared_model_server.environment
    folders = [tmp_path_factory.mktemp("server") for _ in range(2)]
    with ThreadPoolExecutor() as pool:  # both find an empty database
        servers = list(pool.map(lambda folder: Server(folder, **variables), folders))
    yield servers
    for server in servers:
        server.kill()


@pytest.fixture(scope="module")
def author(servers):
    author = Author(servers[0])
    author.import_bot("bot", bot(), deploy=True)
    return author


@pytest.fixture
def chats(servers, author):
    """One conversation, through each server."""
    first = ApiConversation(servers[0], author.call("POST", "/keys")["key"], "bot")
    second = copy(first)
    second.server = servers[1]
    return first, second


def test_one_conversation_runs_on_one_server_at_a_time_and_an_id_once(chats):
    with ThreadPoolExecutor(10) as pool:
        counts = list(pool.map(lambda n: chats[n % 2].send("/count", id=f"m{n // 2}")["slots"]["n"], range(60)))
    assert counts[::2] == counts[1::2]
    assert sorted(counts[::2]) == list(range(1, 31))


def test_messages_that_wait_on_different_servers_run_in_the_order_of_arrival(chats, model_server):
    def waiting():
        with psycopg.connect(chats[0].server.environment["DATABASE_URL"]) as session:
            return session.execute("SELECT FROM pg_locks WHERE locktype = 'advisory' AND mode = 'ShareLock'").rowcount

    model_server.queue(text_reply(go_on := threading.Event(), "At last"))
    with ThreadPoolExecutor(6) as pool:
        for number, server in enumerate([0, 1, 0, 0, 1, 0]):
            pool.submit(chats[server].send, f"message {number}")
            eventually(lambda number=number: waiting() > number)
        go_on.set()
    assert [said["text"] for said in chats[0].stored()["messages"][::2]] == [f"message {n}" for n in range(6)]


@pytest.mark.parametrize(("deleted", "earlier"), [("conversation", 1), ("bot", 0)])
def test_a_turn_holds_nothing_that_an_erasure_needs_while_it_waits_for_one(chats, deleted, earlier):
    for _ in range(earlier):
        chats[0].send("/count")
    url = chats[0].server.environment["DATABASE_URL"]
    with ThreadPoolExecutor() as pool, psycopg.connect(url) as erasure:
        erasure.execute(f"SELECT FROM conversations_{deleted} FOR UPDATE")
        turn = pool.submit(chats[0].send, "/count")
        eventually(lambda: erasure.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
        erasure.execute("SELECT FROM transcripts_summary, insights_count FOR UPDATE NOWAIT")
    assert turn.result()["slots"]["n"] == earlier + 1


def test_turns_and_the_editor_take_no_connections_from_each_other(chats, author):
    def waiting():
        return session.execute("SELECT FROM pg_locks WHERE locktype = 'relation' AND NOT granted").rowcount

    chats[0].send("/count")
    requests = POOL_SIZE - len(KINDS) - 1  # each kind of job keeps one, and a chore may want another
    with ThreadPoolExecutor(requests) as pool, psycopg.connect(chats[0].server.environment["DATABASE_URL"]) as session:
        session.execute("LOCK flows_editor_flowversion")
        answers = [pool.submit(author.send, "GET", "/bots") for _ in range(requests)]
        eventually(lambda: waiting() == requests or any(answer.done() for answer in answers))
        assert chats[0].send("/count")["slots"]["n"] == 2
    assert {answer.result().status_code for answer in answers} == {200}


def test_a_deployment_reaches_the_other_server_with_its_next_turn(servers, chats):
    assert chats[1].texts("/word") == ["one"]
    import_bot(servers[0], "bot", bot("two"), "--deploy")
    assert chats[1].texts("/word") == ["two"]


async def test_a_dev_chat_reply_is_stopped_and_received_through_the_other_server(servers, author, model_server):
    model_server.queue(text_reply("Begun", never := threading.Event()))
    message = {"type": "message", "text": "hi", "id": "m1"}
    async with aiohttp.ClientSession(cookies=dict(author.session.cookies)) as session:
        one, two = [await session.ws_connect(f"{s.url}/ws/bots/bot/dev-chats/a", origin=s.url) for s in servers]
        await one.send_json(message)
        while (await one.receive_json(timeout=60))["type"] != "delta":
            pass
        await one.close()
        await two.send_json(message)
        await two.send_json({"type": "stop", "id": "m1"})
        while (frame := await two.receive_json(timeout=60))["type"] != "done":
            pass
    never.set()
    assert [event["payload"]["did"] for event in frame["turns"][0]["events"] if event["type"] == "AuthorEvent"] == [
        "stop"
    ]
    assert len(model_server.requests) == 1


def test_a_restart_of_the_services_drops_the_running_turn_and_then_heals(chats, postgres, redis, model_server):
    assert [chat.send("/count")["slots"]["n"] for chat in chats] == [1, 2]
    model_server.queue(text_reply("Begun", never := threading.Event()))
    frames = chats[0].stream("hi", id="cut")
    next(frames)
    postgres.stop()
    redis.stop()
    assert [frame["type"] for frame in frames][-1] == "error"
    assert chats[1].post(text="/count").status_code == 503
    never.set()
    postgres.start()
    for chat in chats:  # turns do not need Redis
        eventually(lambda chat=chat: chat.post(text="/count", id="again").status_code == 200)
    redis.start()
    assert chats[1].send("hi", id="cut")["slots"]["n"] == 3
    assert [said["text"] for said in chats[0].stored()["messages"]] == [*["/count"] * 3, "hi", "".join(DEFAULT_CHUNKS)]


def test_a_killed_server_frees_its_conversations_at_once(servers, chats, model_server):
    model_server.queue(text_reply("Begun", never := threading.Event()))
    next(frames := chats[0].stream("hi", id="cut"))
    servers[0].kill()
    frames.close()
    never.set()
    assert [said["text"] for said in chats[1].send("say: Whole", id="cut")["messages"]] == ["Whole"]


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"TALKLOOM_SECRET_KEY": ""}, "set TALKLOOM_SECRET_KEY"),
        ({"DATABASE_URL": "mysql://ada:hunter2@127.0.0.1/db"}, "must look like postgres://"),
        ({"REDIS_URL": "127.0.0.1"}, "must look like redis://"),
        ({"DATABASE_URL": "{url}x"}, "does not exist"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, servers, variables, cause):
    good = servers[0].environment
    bad = {name: value.format(url=good["DATABASE_URL"]) for name, value in variables.items()}
    done = Installation(tmp_path, **good | bad).run("key", check=False)
    assert (done.returncode, cause in done.stderr) == (1, True)
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr
