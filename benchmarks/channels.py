"""The CPU time of a turn through each channel, in a real server: `python -m benchmarks.channels [CHANNEL…]`.

With TALKLOOM_TEST_SERVICES set, on PostgreSQL too. It counts the server and its workers, not the database.
"""

import asyncio
import json
import secrets
import sys
import tempfile
import time
from contextlib import closing
from hashlib import sha256
from itertools import cycle, islice
from pathlib import Path

import aiohttp
import psutil

from tests.support.bots import bot_files, flow, form, llm, text
from tests.support.clients import Author, import_bot
from tests.support.model_server import ModelServer
from tests.support.product import Server
from tests.support.services import PROGRAMS, SECRET_KEY, Postgres

USERS, LONG_HISTORY, TOKENS = 16, 1000, 50
TURNS = 12  # of each kind and user: a visitor of the widget has 30 a minute
FILES = bot_files(
    {
        "chat": flow(llm(), examples=None),
        "book": flow(form({"name": "text", "guests": "integer", "email": "email"}), text("Booked for {{ name }}.")),
    },
    fallback_flow="chat",
    understanding="rules",
)
FORM, STREAM = ["/book", "Ada Lovelace", "4", "ada@example.org"], ["say: " + "|".join([" word"] * TOKENS)]
ENDINGS = {False: "Booked for Ada Lovelace.", True: "word"}


class ChatApi:
    def __init__(self, session, key):
        self.session, self.key, self.name = session, key, secrets.token_hex(16)

    async def post(self, path, body, token=None):
        async with self.session.post(path, json=body, headers={"Authorization": f"Bearer {token or self.key}"}) as sent:
            answer = await sent.text()
            assert sent.ok, answer
            return answer

    async def say(self, message, stream):
        path = f"/api/v1/bots/bot/conversations/{self.name}/messages"
        return await self.post(path, {"text": message, "stream": stream})

    async def fill(self):
        for message in islice(cycle(FORM), LONG_HISTORY // 2):
            await ChatApi.say(self, message, stream=False)


class Rest(ChatApi):
    async def say(self, message, stream):
        path = f"/api/v1/bots/bot/webhooks/rest/webhook?stream={stream}"
        return await self.post(path, {"sender": self.name, "message": message})


class Widget(ChatApi):
    def __init__(self, session, key):
        super().__init__(session, key)
        self.token, self.turns = secrets.token_hex(32), 0
        self.name = f"widget-{sha256(self.token.encode()).hexdigest()[:32]}"

    async def say(self, message, stream):
        body = {"id": secrets.token_hex(8), "text": message, "after": self.turns}
        answer = await self.post("/api/widget/bot/conversation", body, self.token)
        self.turns = json.loads(answer.rpartition("data: ")[2])["view"]["number"]
        return answer

    async def fill(self):
        await super().fill()
        self.turns = LONG_HISTORY // 2


class OpenAi(ChatApi):
    def __init__(self, session, key):
        super().__init__(session, key)
        self.history = ""  # as JSON, or this client would take longer than the server

    async def say(self, message, stream):
        self.history += json.dumps({"role": "user", "content": message})
        body = (
            f'{{"model": "bot", "user": "{self.name}", "stream": {json.dumps(stream)}, "messages": [{self.history}]}}'
        )
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        async with self.session.post("/api/v1/chat/completions", data=body, headers=headers) as sent:
            answer = await sent.text()
            assert sent.ok, answer
        parts = [json.loads(part.removeprefix("data: ")) for part in answer.split("\n\n") if "choices" in part]
        said = "".join(part["choices"][0]["delta" if stream else "message"].get("content", "") for part in parts)
        self.history += f",{json.dumps({'role': 'assistant', 'content': said})},"
        return said

    async def fill(self):
        for message in islice(cycle(FORM), LONG_HISTORY // 2):
            await self.say(message, stream=False)


CHANNELS = {"chat API": ChatApi, "REST": Rest, "widget": Widget, "OpenAI": OpenAi}


def cpu_seconds(server):
    """By each process's own clock, since psutil counts in hundredths of a second."""
    root = psutil.Process(server.process.pid)
    return sum(time.clock_gettime(~process.pid << 3 | 2) for process in [root, *root.children(recursive=True)])


async def milliseconds_a_turn(server, groups, stream):
    """The users of a group talk at once."""

    async def talk(user):
        for message in islice(cycle(STREAM if stream else FORM), TURNS):
            answer = await user.say(message, stream)
        assert ENDINGS[stream] in answer, answer

    before = cpu_seconds(server)
    for users in groups:
        await asyncio.gather(*map(talk, users))
    return (cpu_seconds(server) - before) * 1000 / TURNS / sum(map(len, groups))


async def measure(server, key, channel):
    async with aiohttp.ClientSession(server.url) as session:

        def groups(count, size):
            return [[channel(session, key) for _ in range(size)] for _ in range(count)]

        long = groups(1, 1)
        await long[0][0].fill()
        await milliseconds_a_turn(server, groups(1, 1), stream=True)  # loads the model's client
        return [
            await milliseconds_a_turn(server, users, stream)
            for stream in (False, True)
            for users in (groups(1 if stream else 2, USERS), groups(2, 1), long)
        ]


def run(database, names, **variables):
    with tempfile.TemporaryDirectory() as folder, closing(ModelServer()) as model:
        server = Server(Path(folder), TALKLOOM_ANONYMOUS_RATE="1000000", **model.environment, **variables)
        try:
            import_bot(server, "bot", FILES, "--deploy")
            author = Author(server)
            settings = author.call("GET", "/bots/bot/widget")["settings"]
            author.call("PUT", "/bots/bot/widget", **settings | {"daily_calls": 10**6})
            author.call("PUT", "/bots/bot/widget/publication", published=True)
            key = author.call("POST", "/keys", name="benchmark")["key"]
            for name in names:
                figures = asyncio.run(measure(server, key, CHANNELS[name]))
                print(f"| {database} | {name} | {' | '.join(f'{ms:.1f}' for ms in figures)} |", flush=True)
        finally:
            server.kill()


if __name__ == "__main__":
    wanted, loads = sys.argv[1:] or list(CHANNELS), (f"{USERS} users", "one user", f"after {LONG_HISTORY:,} messages")
    columns = [f"{kind}, {load}" for kind in ("form", f"{TOKENS} tokens") for load in loads]
    print(f"| ms of CPU a turn | | {' | '.join(columns)} |\n|---|---|{'--:|' * len(columns)}")
    run("SQLite", wanted)
    if PROGRAMS:
        with closing(Postgres()) as postgres:
            run("PostgreSQL", wanted, DATABASE_URL=postgres.new_database(), TALKLOOM_SECRET_KEY=SECRET_KEY)
