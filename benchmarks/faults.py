"""Sends turns while servers, workers and services are killed, then checks every acknowledged turn against the log.

With TALKLOOM_TEST_SERVICES set, two servers and a Celery worker run on PostgreSQL and Redis; otherwise one on SQLite.
"""

import argparse
import asyncio
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import aiohttp
import psutil

from tests.support.bots import action, bot_files, flow, run, text
from tests.support.clients import import_bot
from tests.support.product import COMMAND, Server
from tests.support.services import PROGRAMS, Postgres, Redis, cluster_variables

CONVERSATIONS, PAUSE_SECONDS = 40, 0.25
COUNT = action("seen = api.get_slot('n') or 0\nawait asyncio.sleep(0.005)\napi.set_slot('n', seen + 1)")
FLOWS = {"count": flow(run("count.py"), text("{{ n }}"), examples=None), "sorry": flow(text("failed"), examples=None)}
BOT = bot_files(FLOWS, {"count.py": COUNT}, fallback_flow="count", error_flow="sorry")


class Site:
    def __init__(self, stack):
        self.chance, self.counts = random.Random(6), Counter()
        self.services = [stack.enter_context(closing(kind())) for kind in (Postgres, Redis) if PROGRAMS]
        variables = cluster_variables(*self.services) if self.services else {}
        self.servers = []
        for _ in range(2 if self.services else 1):
            self.servers.append(Server(Path(stack.enter_context(tempfile.TemporaryDirectory())), **variables))
            stack.callback(self.servers[-1].kill)
        import_bot(self.servers[0], "bot", BOT, "--deploy")
        self.key = self.servers[0].run("key").stdout.strip()
        self.worker = None
        if self.services:
            self.kill_celery_worker()
            stack.callback(lambda: self.worker.kill())

    def url(self, conversation):
        return f"{self.chance.choice(self.servers).url}/api/v1/bots/bot/conversations/{conversation}"

    def kill_server(self):
        server = self.chance.choice(self.servers)
        server.kill()
        server.start(port=server.url.rpartition(":")[2])

    def kill_script_workers(self):
        for process in psutil.Process(self.chance.choice(self.servers).process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if self.chance.random() < 0.5:
                    process.kill()

    def kill_celery_worker(self):
        if self.worker:
            self.worker.kill()
            self.worker.wait()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.worker = subprocess.Popen([COMMAND, "worker"], env=self.servers[0].environment, **quiet)

    def crash_postgres(self):
        self.services[0].restart()

    def kill_redis(self):
        self.services[1].restart()

    async def wreck(self, finished):
        faults = [self.kill_server, self.kill_script_workers] * 2
        faults += [self.kill_celery_worker, self.crash_postgres, self.kill_redis] if self.services else []
        while True:
            for fault in self.chance.sample(faults, len(faults)):
                await asyncio.sleep(self.chance.uniform(0.3, 1.5))
                if finished.done():
                    return
                self.counts[fault.__name__] += 1
                await asyncio.to_thread(fault)


async def attempt(session, site, conversation, number):
    """The reply, if the turn was acknowledged."""
    body = {"text": f"message {number}", "id": number, "stream": number % 2 == 1}
    with suppress(aiohttp.ClientError, TimeoutError):
        async with session.post(f"{site.url(conversation)}/messages", json=body) as response:
            content = await response.text()
        if response.status == 200 and not body["stream"]:
            return json.loads(content)["messages"][0]["text"]
        frames = [json.loads(line[5:]) for line in content.splitlines() if line.startswith("data:")]
        if frames and frames[-1]["type"] == "done":
            return next(frame["text"] for frame in frames if frame["type"] == "message")
    site.counts["sent again"] += 1
    return None


async def converse(session, site, conversation, turns):
    """Every tenth message goes out twice at once, as from an impatient client."""
    said = []
    for number in range(turns):
        while True:
            tries = [attempt(session, site, conversation, number) for _ in range(1 if number % 10 else 2)]
            if replies := set(await asyncio.gather(*tries)) - {None}:
                break
            await asyncio.sleep(PAUSE_SECONDS)
        said += [f"message {number}", *replies]
    return said


def is_sound(said, stored):
    """The log is what was acknowledged, and the script's count has neither a gap nor a repeat."""
    counted = [int(reply) for reply in said[1::2] if reply.isdigit()]
    return [message["text"] for message in stored["messages"]] == said and counted == list(range(1, len(counted) + 1))


async def exercise(site, turns):
    headers, timeout = {"Authorization": f"Bearer {site.key}"}, aiohttp.ClientTimeout(60)
    async with aiohttp.ClientSession(headers=headers, timeout=timeout) as session:
        talk = asyncio.gather(*(converse(session, site, name, turns // CONVERSATIONS) for name in range(CONVERSATIONS)))
        await site.wreck(talk)
        for name, said in enumerate(talk.result()):
            response = await session.get(site.url(name), raise_for_status=True)
            site.counts["acknowledged"] += len(said) // 2
            site.counts["of those, failed with their worker"] += said.count("failed")
            site.counts["unsound conversations"] += not is_sound(said, await response.json())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=10_000)
    turns, began = parser.parse_args().turns, time.monotonic()
    with ExitStack() as stack:
        site = Site(stack)
        asyncio.run(exercise(site, turns))
    for what, count in sorted(site.counts.items()):
        print(f"{count:>7,}  {what.replace('_', ' ')}")
    print(f"{time.monotonic() - began:>7.0f}  seconds")
    sys.exit(site.counts["unsound conversations"] > 0)


if __name__ == "__main__":
    main()
