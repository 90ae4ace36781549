import asyncio
import os
from contextlib import closing
from dataclasses import replace
from datetime import date
from decimal import Decimal

import psutil
import pytest

from runtime.sandbox import crew
from runtime.sandbox import pool as pool_module
from runtime.sandbox.pool import WorkerPool
from runtime.sandbox.process import Worker
from tests.support.bots import action, flow, llm_bot, processor, run, text, with_error_flow
from tests.support.chat import Chat
from tests.support.model_server import text_reply
from tests.support.product import eventually, has_ended

PID = action("api.set_slot('pid', os.getpid())")


def actions(helpers=None, **scripts):
    flows = {name: flow(run(f"{name}.py"), text("RAN")) for name in scripts}
    return with_error_flow(flows, {f"{name}.py": source for name, source in scripts.items()} | (helpers or {}))


async def test_a_worker_is_another_process_and_is_reused(chat_with):
    chat = chat_with(actions(pid=PID))
    pids = {(await chat.send("/pid")).slots["pid"] for _ in range(3)}
    assert len(pids - {os.getpid()}) == 1


async def test_bots_and_stages_share_no_worker(toolbox):
    bot = actions(pid=PID)
    chats = [Chat(bot, toolbox.services(stage, None)) for stage in ("live", "draft")]
    chats.append(Chat(bot.model_copy(update={"id": "other"}), toolbox.services("live", None)))
    assert len({(await chat.send("/pid")).slots["pid"] for chat in chats}) == 3


async def test_a_script_has_its_libraries_and_nothing_of_the_server(monkeypatch, toolbox):
    monkeypatch.setenv("OPENAI_API_KEY", "for the server alone")
    body = """
        import aiohttp, loguru, pydantic, sys
        loaded = [name for name in sys.modules if name.startswith(("django", "talkloom", "runtime.engine"))]
        api.set_slot("seen", [loaded, os.environ.get("OPENAI_API_KEY"), os.listdir()])
    """
    with closing(WorkerPool(60)) as own:
        assert (
            await Chat(actions(go=action(body)), replace(toolbox, workers=own).services("test", None)).send("/go")
        ).slots["seen"] == [
            [],
            None,
            [],
        ]


async def test_output_comes_back_with_the_scripts_own_lines(chat_with):
    body = """
        from loguru import logger
        from scripts.tools import email
        print('a', 1)
        logger.warning('b {}', 2)
        email.fail()
    """
    helpers = {"tools/email.py": "import email.utils\n\ndef fail():\n    print('c', end='')\n    1 / 0\n"}
    reply = await chat_with(actions(helpers, go=action(body))).send("/go")
    logs = [(log.script, log.line, log.level, log.message) for log in reply.payloads("ScriptLogEvent")]
    assert logs == [("go.py", 7, "PRINT", "a 1"), ("go.py", 8, "WARNING", "b 2"), ("go.py", None, "PRINT", "c")]
    assert (reply.failure.script, reply.failure.line) == ("tools/email.py", 5)
    assert 'File "scripts/go.py", line 9, in run\n    email.fail()' in reply.failure.traceback
    assert "runtime" not in reply.failure.traceback


async def test_slots_keep_their_types_and_changes_in_place_count(chat_with):
    first = "import datetime, decimal\napi.set_slot('cart', [(datetime.date(2031, 1, 2), decimal.Decimal('1.10'))])"
    second = "day, price = api.get_slot('cart')[0]\napi.get_slot('cart').append(price * day.day)"
    reply = await chat_with(actions(first=action(first), second=action(second))).send("/first", "/second")
    assert reply.slots["cart"] == [(date(2031, 1, 2), Decimal("1.10")), Decimal("2.20")]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("api.set_slot('a', object())", "a slot cannot hold"),
        ("api.set_slot('a', {frozenset([1]): 2})", "a slot cannot hold"),
        ("api.set_slot('a', 'x' * 2_000_000)", "at most 1,000,000 bytes"),
        ("api.set_slot('a', 'x' * 9_000_000)", "more than 4 MB"),
    ],
)
async def test_what_slots_cannot_hold_fails_the_script(chat_with, body, cause):
    reply = await chat_with(actions(go=action(body))).send("/go")
    assert (reply.texts, reply.slots) == (["SORRY"], {})
    assert cause in reply.failure.message


@pytest.mark.usefixtures("_one_second_a_script")
async def test_a_script_reads_the_conversation_and_asks_the_model_in_its_own_time(chat_with, model_server):
    model_server.queue(text_reply(1.6, "fine"))
    body = """
        answer = await api.a_call_llm(messages=api.get_history())
        in_thread = await asyncio.to_thread(api.get_history)
        api.set_slot("seen", [answer, [(m.role, m.content) for m in in_thread], api.get_latest_user_message()])
    """
    reply = await chat_with(actions(pid=PID, go=action(body))).send("/pid", "/go")
    assert reply.slots["seen"] == ["fine", [("user", "/pid"), ("assistant", "RAN"), ("user", "/go")], "/go"]
    assert reply.texts == ["RAN"]


async def test_a_script_can_go_on_without_the_model(chat_with):
    body = "try:\n    await api.a_call_llm(messages=[])\nexcept ModelError as error:\n    await api.utter(str(error))"
    reply = await chat_with(actions(go=action(body)), model=False).send("/go")
    assert reply.texts == ["This step needs a model, and none is connected.", "RAN"]


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("while True: pass", 5),
        ("time.sleep(60)", 5),
        ("await asyncio.sleep(60)", 5),
        ("while True: print('flood')", 5),
        ("b'x' * 4_000_000_000", 5),
        ("os._exit(1)", None),
        ("while True:\n    try: time.sleep(60)\n    except BaseException: pass", None),
        ("import signal\nfor n in (signal.SIGALRM, signal.SIGUSR2): signal.signal(n, 1)\nwhile True: pass", None),
        ("os.read(os.pipe()[0], 1)", 5),
    ],
)
@pytest.mark.usefixtures("_one_second_a_script")
async def test_a_runaway_script_fails_its_own_turn_alone(chat_with, body, line):
    bot = actions(bad=action(body), pid=PID)
    bad, other = chat_with(bot), chat_with(bot)
    reply, beside = await asyncio.gather(bad.send("/bad"), other.send("/pid"))
    assert (reply.texts, reply.failure.script, reply.failure.line) == (["SORRY"], "bad.py", line)
    assert len(reply.payloads("ScriptLogEvent")) <= 200
    assert beside.texts == (await bad.send("/pid")).texts == ["RAN"]


@pytest.mark.usefixtures("_one_second_a_script")
async def test_a_spinning_stream_does_not_fail_those_that_share_its_worker(chat_with):
    body = "while given == 'spin': pass\nawait asyncio.sleep(0.05)\nreturn f'{os.getpid()} '"
    bot = llm_bot("stream", processor("stream", body))
    *good, bad = await asyncio.gather(*(chat_with(bot).send(m) for m in ["slowly: a|b|c"] * 3 + ["slowly: a|spin"]))
    pid = bad.only("MessageAbortedEvent").text
    assert [reply.texts for reply in (*good, bad)] == [[pid * 3]] * 3 + [["SORRY"]]


async def test_slow_calls_run_side_by_side(chat_with):
    met = asyncio.Barrier(3)

    async def meet(_reader, writer):
        await met.wait()
        writer.close()

    async with await asyncio.start_server(meet, "127.0.0.1") as place:
        bot = actions(meet=action(f"import socket\nsocket.create_connection({place.sockets[0].getsockname()}).recv(1)"))
        replies = await asyncio.gather(*(chat_with(bot).send("/meet") for _ in range(3)))
    assert [reply.texts for reply in replies] == [["RAN"]] * 3


async def test_chunks_are_pipelined(chat_with, model_server, monkeypatch):
    sent, send = [], Worker.send
    monkeypatch.setattr(Worker, "send", lambda worker, message: (sent.append(message), send(worker, message)))
    body = "await asyncio.sleep(0.002)\nreturn given"
    reply = await chat_with(llm_bot("stream", processor("stream", body))).send("say: " + "|".join("x" * 200))
    assert reply.texts == ["x" * 200]
    assert len(sent) < 100


async def gone(pid):
    async with asyncio.timeout(20):
        while psutil.pid_exists(pid):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_an_idle_worker_is_retired_and_a_dead_fork_server_replaced(monkeypatch, toolbox):
    with closing(WorkerPool(60)) as own:
        chat = Chat(actions(pid=PID), replace(toolbox, workers=own).services("test", None))
        first = (await chat.send("/pid")).slots["pid"]
        fork_server, dead = psutil.Process(first).parent(), own.warm_up()
        with monkeypatch.context() as patch:
            patch.setattr(pool_module, "IDLE_SECONDS", 0)
            await gone(first)
        fork_server.kill()
        while own.warm_up() is dead:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        second = (await chat.send("/pid")).slots["pid"]
    assert second != first
    await gone(second)


async def test_a_spare_worker_that_has_died_is_passed_over(toolbox):
    with closing(WorkerPool(60)) as own:
        chats = [Chat(actions(pid=PID), replace(toolbox, workers=own).services(stage, None)) for stage in "ab"]
        first = psutil.Process((await chats[0].send("/pid")).slots["pid"])
        (spare,) = eventually(lambda: set(first.parent().children()) - {first})
        spare.kill()
        eventually(lambda: has_ended(spare))
        assert (await chats[1].send("/pid")).texts == ["RAN"]


@pytest.mark.usefixtures("_one_second_a_script")
async def test_a_worker_that_has_timed_out_is_not_used_again(chat_with):
    chat = chat_with(actions(pid=PID, bad=action("await asyncio.to_thread(time.sleep, 60)")))
    first = (await chat.send("/pid")).slots["pid"]
    assert (await chat.send("/bad")).texts == ["SORRY"]
    await gone(first)


async def test_calls_beyond_the_limit_of_workers_wait(chat_with, monkeypatch):
    monkeypatch.setattr(crew, "MAX_SOLO_WORKERS", 2)
    bot = actions(slow=action("await asyncio.sleep(0.1)\napi.set_slot('pid', os.getpid())"))
    replies = await asyncio.gather(*(chat_with(bot).send("/slow") for _ in range(6)))
    assert len({reply.slots["pid"] for reply in replies}) == 2
