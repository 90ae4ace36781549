"""Runs each workload on Talkloom and on the peers that can do it, in turns, and prints the medians.

.venv/bin/python -m benchmarks.peers [--peers langgraph …] [--only form …]
"""

import argparse
import asyncio
import statistics
import time
from contextlib import AsyncExitStack
from typing import NamedTuple

import uvloop

from benchmarks.peers import lab as labs
from benchmarks.peers import load

PEERS = {"langgraph": ("stream", "form"), "rasa": ("form",), "langflow": ("stream",)}
REPEATS, SETTLE_SECONDS = 3, 3


class Case(NamedTuple):
    title: str
    workload: str
    model: str
    users: int
    rounds: int
    figure: str = "cpu"


CASES = {
    "instant": Case("Stream, instant model, 16 users: CPU ms a turn", "stream", "instant", 16, 4),
    "paced": Case("Stream, a token each 10 ms, 32 users: CPU ms a turn", "stream", "paced", 32, 1),
    "form": Case("Form with a validator, 16 users: CPU ms a turn", "form", "instant", 16, 12),
    "first-text": Case("Delay added before the first text, one user: ms", "stream", "instant", 1, 5, "first_text"),
    "first-token": Case("The same, with a token each 10 ms", "stream", "paced", 1, 1, "first_text"),
}
SLOW_PEERS = ("rasa", "langflow")  # they get one round, which takes them as long


async def compare(case, products, model_url):
    dialogue, figures = load.DIALOGUES[case.workload], {product: [] for product in products}
    async with AsyncExitStack() as stack:
        running = {}
        for product in products:
            lab = await stack.enter_async_context(labs.prepared(product, case.workload, case.model, model_url))
            running[product] = lab, (turn := await labs.driver_of(product).start(lab))
            await load.converse(turn, lab.http, dialogue)
            if case.workload == "stream":  # a product that forgot the history would have less to do
                async with lab.http.get(model_url.removesuffix("v1")) as latest:
                    assert (await latest.text()).lower().count("word199") >= len(dialogue) - 1, product
        for repeat in range(REPEATS):
            for product, (lab, turn) in running.items():
                repeats, rounds = (1, 1) if product in SLOW_PEERS else (REPEATS, case.rounds)
                if repeat < repeats:
                    taken = await load.measure(turn, dialogue, lab.cpu_seconds, case.users, rounds)
                    figures[product].append(getattr(taken, case.figure))
    own = 0
    if case.figure == "first_text":
        straight = load.straight_to_model(model_url, case.model)
        own = (await load.measure(straight, dialogue, time.process_time, case.users, case.rounds)).first_text
    return {product: statistics.median(values) - own for product, values in figures.items()}


async def starting(product, workload, model_url):
    """Seconds from a restart to the first answer, and megabytes once it is idle."""
    async with labs.prepared(product, workload, "instant", model_url) as lab:
        times = []
        for _ in range(1 + (1 if product == "langflow" else REPEATS)):
            lab.stop()
            began = time.perf_counter()
            await load.converse(await labs.driver_of(product).start(lab), lab.http, load.DIALOGUES[workload][:1])
            times.append(time.perf_counter() - began)
        await asyncio.sleep(SETTLE_SECONDS)
        return statistics.median(times[1:]), lab.megabytes()


async def rows(products, only):
    def able(workload):
        return [product for product in products if workload in PEERS.get(product, [workload])]

    async with labs.model_server() as model_url:
        for name, case in CASES.items():
            if name in only:
                yield case.title, await compare(case, able(case.workload), model_url)
        for workload in load.DIALOGUES if "start" in only else ():
            taken = {product: await starting(product, workload, model_url) for product in able(workload)}
            yield f"Start to the first answer of a {workload}: s", {name: pair[0] for name, pair in taken.items()}
            yield "Memory when idle after it: MB", {name: pair[1] for name, pair in taken.items()}
    if "size" in only:
        yield "Installed: MB", {product: labs.installed_megabytes(product) for product in products}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument("--only", nargs="+", choices=(parts := [*CASES, "start", "size"]), default=parts)
    options = parser.parse_args()
    products = ["talkloom", *options.peers]
    print("| |", " | ".join(products), "|\n|---|" + "--:|" * len(products))
    async for title, values in rows(products, options.only):
        cells = ["" if (value := values.get(product)) is None else figure(value) for product in products]
        print(f"| {title} |", " | ".join(cells), "|", flush=True)


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


if __name__ == "__main__":
    uvloop.run(main())
