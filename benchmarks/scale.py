"""Whether a turn costs more in a long conversation, a large bot or a full database, and with 300 streams at once.

.venv/bin/python -m benchmarks.scale [--only streams long flows stored]
"""

import argparse
import asyncio
import os
import sqlite3
import statistics
import time
from contextlib import asynccontextmanager, closing

import uvloop

from benchmarks.peers import lab as labs
from benchmarks.peers import load
from benchmarks.peers.products.talkloom import driver
from runtime.bot import yaml_writing

STREAMS, TURNS, FLOWS, STORED_TURNS = 300, 1000, 500, 1_000_000
REPEATS, ROUNDS = 5, {"form": 20, "stream": 10}
INDEXING_SECONDS = 3
THINGS = ["order", "invoice", "parcel", "password", "contract", "voucher", "tariff", "card", "address", "claim"]
WISHES = ["cancel my", "where is my", "change the", "I have lost my", "send me the"]


@asynccontextmanager
async def talkloom(workload, model_url, model="instant", before_start=None):
    async with labs.prepared("talkloom", workload, model, model_url) as lab:
        if before_start:
            await before_start(lab)
        turn = await driver.start(lab)
        await load.converse(turn, lab.http, load.DIALOGUES[workload])
        yield lab, turn


async def in_turns(dialogue, rounds, small, large):
    """One user's mean time for a turn on each side, which is a lab, its turn and a conversation's name."""
    times = [], []
    for _ in range(REPEATS):
        for taken, (lab, turn, conversation) in zip(times, (small, large), strict=True):
            turns = [
                pair for _ in range(rounds) for pair in await load.converse(turn, lab.http, dialogue, conversation)
            ]
            taken.append(statistics.mean(whole for _, whole in turns) * 1000)
    return tuple(map(statistics.median, times))


async def many_streams(model_url):
    """All begin in the same instant. The model's server shares the cores, so it is timed under that load too."""
    dialogue, straight = load.DIALOGUES["stream"], load.straight_to_model(model_url, "paced")
    own = [await load.measure(straight, dialogue[:2], time.process_time, users, 1) for users in (1, STREAMS)]
    async with talkloom("stream", model_url, "paced") as (lab, turn):
        taken = await load.measure(turn, dialogue, lab.cpu_seconds, STREAMS, 1)
    yield f"{STREAMS} paced streams, p95: the model by itself; through Talkloom", own[1].whole_p95, taken.whole_p95
    yield "The same, against the model with one user", own[0].whole, taken.whole_p95
    yield "The same, median", own[0].whole, taken.whole


async def long_conversation(model_url):
    for workload, dialogue in load.DIALOGUES.items():
        async with talkloom(workload, model_url) as (lab, turn):
            await load.converse(turn, lab.http, dialogue * (TURNS // len(dialogue)), "long")
            times = await in_turns(dialogue, ROUNDS[workload], (lab, turn, None), (lab, turn, "long"))
        yield f"A {workload}: a new conversation; after {TURNS:,} turns", *times


async def add_flows(lab):
    for number in range(1, FLOWS):
        thing = f"{THINGS[number % len(THINGS)]} of kind {number}"
        asking = {"id": "ask", "type": "form", "fields": [{"name": f"code{number}", "type": "text"}], "next": "done"}
        flow = {
            "trigger": {"examples": [f"{wish} {thing}" for wish in WISHES]},
            "nodes": [asking, {"id": "done", "type": "response", "text": f"Your {thing} is {{{{ code{number} }}}}."}],
        }
        (lab.home / lab.workload / "flows" / f"flow{number}.yaml").write_text(yaml_writing.dump(flow))
    await driver.prepare(lab)


async def fill(lab):
    """Stores some conversations through the server, then doubles every row that hangs on one until there are enough."""
    await load.measure(await driver.start(lab), load.DIALOGUES[lab.workload], lab.cpu_seconds, 7, 7)
    await asyncio.sleep(INDEXING_SECONDS)  # or each copy would wait for the search index too
    lab.stop()
    with closing(sqlite3.connect(lab.home / "data" / "talkloom.sqlite3", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-500000")
        tables = database.execute("""
            SELECT name FROM sqlite_schema t WHERE name = 'conversations_conversation' OR EXISTS (
                SELECT 1 FROM pragma_foreign_key_list(t.name) WHERE "table" = 'conversations_conversation')
        """).fetchall()
        while database.execute("SELECT count(*) FROM conversations_turn").fetchone()[0] < STORED_TURNS:
            (last,) = database.execute("SELECT max(id) FROM conversations_conversation").fetchone()
            for (table,) in tables:
                anew = {"id": "NULL", "conversation_id": f"conversation_id + {last}"}
                if table == "conversations_conversation":
                    anew = {"id": f"id + {last}", "name": "lower(hex(randomblob(16)))"}
                columns = [anew.get(row[1], f'"{row[1]}"') for row in database.execute(f"PRAGMA table_info({table})")]
                database.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table}")
    os.sync()


def against_small(title, enlarge, dialogues):
    async def case(model_url):
        async with talkloom("form", model_url) as small, talkloom("form", model_url, before_start=enlarge) as large:
            for name, dialogue in dialogues.items():
                yield f"{name}: {title}", *await in_turns(dialogue, ROUNDS["form"], (*small, None), (*large, None))

    return case


FORM = {"A form": load.DIALOGUES["form"]}
CASES = {
    "streams": many_streams,
    "long": long_conversation,
    "flows": against_small(f"1 flow; {FLOWS}", add_flows, FORM | {"A typed wish": [("make a reservation", "name")]}),
    "stored": against_small(f"an empty database; {STORED_TURNS:,} stored turns", fill, FORM),
}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    only = parser.parse_args().only
    print("| A turn, in ms | Small | Large | Ratio |\n|---|--:|--:|--:|")
    async with labs.model_server() as model_url:
        for name in only:
            async for title, small, large in CASES[name](model_url):
                print(f"| {title} | {small:,.1f} | {large:,.1f} | {large / small:.2f} |", flush=True)


if __name__ == "__main__":
    uvloop.run(main())
