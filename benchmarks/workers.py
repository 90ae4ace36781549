"""Times script workers through the pool alone, without engine, model or database.

.venv/bin/python -m benchmarks.workers
"""

import asyncio
import os
import statistics
import time
from contextlib import aclosing
from dataclasses import replace
from unittest.mock import Mock

from runtime.engine.ports import ScriptJob
from runtime.toolbox import Toolbox
from tests.support.bots import flow, make_bot, processor, text

CHUNKS = 200
SCRIPTS = {
    "validator.py": "value = value + 1",
    "stream.py": processor("stream", "return given.upper()"),
    "request.py": "import aiohttp\nasync with aiohttp.ClientSession() as web, web.get(value) as got: await got.read()",
}
BOT = make_bot({"go": flow(text("Hello"))}, SCRIPTS)
JOB = ScriptJob(BOT, None, "field_validator", "validator.py", 1, {}, "conversation", "key", "1", None, {}, False)


async def report(label, work, repeats, pause=0):
    times = []
    for number in range(repeats):
        await asyncio.sleep(pause)
        began = time.perf_counter()
        await work(number)
        times.append((time.perf_counter() - began) * 1000)
    print(f"{label:<38} median {statistics.median(times):8.2f} ms   least {min(times):8.2f} ms")


async def answer(reader, writer):
    await reader.readuntil(b"\r\n\r\n")
    writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
    writer.close()


async def main():
    site = await asyncio.start_server(answer, "127.0.0.1")
    address = f"127.0.0.1:{site.sockets[0].getsockname()[1]}"
    os.environ |= {"TALKLOOM_EMBEDDING_MODEL": "off", "TALKLOOM_ALLOWED_NETWORKS": address}
    host = Mock()

    async def cold(_):
        async with aclosing(Toolbox.from_environment()) as fresh:
            await fresh.workers.scripts("live").call(JOB, host)

    async def chunks():
        for _ in range(CHUNKS):
            yield ["word "]
            await asyncio.sleep(0)

    async def stream(_):
        job = replace(JOB, kind="stream", script="stream.py")
        assert "".join([part async for part in scripts.stream(job, host, chunks())]) == "WORD " * CHUNKS

    await report("fork server: start, one call, stop", cold, 5)
    async with site, aclosing(Toolbox.from_environment()) as tools:
        scripts = tools.workers.scripts("live")
        await scripts.call(JOB, host)
        for label, pause in (("new worker and its first call", 0.15), ("the same, one right after another", 0)):
            await report(label, lambda n, new=label: tools.workers.scripts(f"{new} {n}").call(JOB, host), 20, pause)
        await report("validator call", lambda _: scripts.call(JOB, host), 1000)
        await report(f"stream of {CHUNKS} chunks", stream, 100)
        request = replace(JOB, script="request.py", value=f"http://{address}")
        await report("call with an HTTP request on loopback", lambda _: scripts.call(request, host), 100)


if __name__ == "__main__":
    asyncio.run(main())
