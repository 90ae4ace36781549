"""Streams that run away, and the number of workers."""

import asyncio
from contextlib import closing
from dataclasses import replace

import pytest

from runtime.sandbox.pool import WorkerPool
from tests.support.bots import action, flow, llm_bot, processor, run, text, with_error_flow
from tests.support.chat import Chat
from tests.support.kernel import needs_confinement

RUNAWAYS = {
    "spins": "while True: pass",
    "sleeps": "time.sleep(60)",
    "waits": "await asyncio.sleep(60)",
    "blocks": "os.read(os.pipe()[0], 1)",
    "raises SystemExit": "raise SystemExit",
    "eats memory": "b'x' * 4_000_000_000",
    "floods its log": "while True: print('flood')",
    "yields nothing for ever": "while True: yield ''",
    "yields text for ever": "while True: yield 'x' * 1000",
}


def stream_bot(line, bot_id):
    body = f"async for event in given:\n    if event.payload.text == 'bad':\n        {line}\n    yield event"
    return llm_bot("advanced_stream", processor("advanced_stream", body)).model_copy(update={"id": bot_id})


def action_bot(body, bot_id="test"):
    return with_error_flow({"go": flow(run("go.py"), text("RAN"))}, {"go.py": action(body)}).model_copy(
        update={"id": bot_id}
    )


@pytest.mark.usefixtures("_one_second_a_script")
async def test_a_runaway_stream_fails_alone(chat_with):
    async def outcome(number, line):
        bot = stream_bot(line, f"bot{number}")
        bad, good = await asyncio.gather(chat_with(bot).send("slowly: a|bad"), chat_with(bot).send("slowly: a|b|c"))
        return bad.texts, good.texts, len(bad.payloads("ScriptLogEvent")) <= 200

    outcomes = await asyncio.gather(*map(outcome, range(len(RUNAWAYS)), RUNAWAYS.values()))
    assert dict(zip(RUNAWAYS, outcomes, strict=True)) == dict.fromkeys(RUNAWAYS, (["SORRY"], ["abc"], True))


async def test_after_a_stream_has_ended_its_process_the_next_gets_another(chat_with):
    chat = chat_with(stream_bot("os._exit(1)", "test"))
    assert (await chat.send("say: a|bad")).texts == ["SORRY"]
    assert (await chat.send("say: a|b")).texts == ["ab"]


@pytest.mark.usefixtures("_one_second_a_script")
async def test_an_action_that_talks_for_ever_is_stopped(chat_with):
    reply = await chat_with(action_bot("while True: await api.utter('more')")).send("/go")
    assert reply.failure
    assert len(reply.texts) < 1000


@needs_confinement
async def test_the_memory_of_a_workers_processes_counts_together(toolbox):
    body = "held = b'x' * 300_000_000\nfor _ in range(7): os.fork() or time.sleep(60)\ntime.sleep(60)"
    with closing(WorkerPool(30)) as own:
        reply = await Chat(action_bot(body), replace(toolbox, workers=own).services("test", None)).send("/go")
    assert reply.failure.message == "A script's worker has at most 2 GB of memory."


@pytest.fixture(scope="module")
async def small(toolbox):
    with closing(WorkerPool(60, max_workers=8)) as pool:
        yield replace(toolbox, workers=pool)


async def test_bots_used_one_after_another_do_not_keep_a_worker_each(small):
    for number in range(20):
        assert (await Chat(action_bot("pass", f"bot{number}"), small.services("test", None)).send("/go")).texts == [
            "RAN"
        ]
    assert len(small.workers.workers) == 4


async def test_calls_and_streams_beyond_the_pools_limit_wait(small, chat_model):
    services = small.services("test", chat_model)
    sends = [Chat(action_bot("await asyncio.sleep(0.1)", f"slow{n}"), services).send("/go") for n in range(16)]
    sends += [Chat(stream_bot("pass", f"stream{n}"), services).send("say: RAN") for n in range(8)]
    replies, most = asyncio.gather(*sends), 0
    while not replies.done():
        most = max(most, len(small.workers.workers))
        await asyncio.sleep(0.005)
    assert ([reply.texts for reply in replies.result()], most) == ([["RAN"]] * 24, 8)
