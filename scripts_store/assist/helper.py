"""A helper process as the server sees it. jedi is slow at times and not thread-safe, so it has a process to itself."""

import asyncio
import logging
import os
import select
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Literal

from runtime.translation import tr
from scripts_store.assist.messages import FAILED, Question

CPU_SECONDS = 8
WALL_SECONDS = 60
IDLE_SECONDS = 600

logger = logging.getLogger(__name__)


class Superseded(Exception):
    pass


class NoAnswer(Exception):
    pass


class Helper:
    """Starts with the first question. One thread talks to it, so questions wait in line and hold up nothing else."""

    def __init__(
        self, job: Literal["cursor", "review"], idle_seconds: float = IDLE_SECONDS, cpu_seconds: float = CPU_SECONDS
    ) -> None:
        self._job, self._limits = job, [str(idle_seconds), str(cpu_seconds)]
        self._line = ThreadPoolExecutor(1, f"code-help-{job}")
        self._latest: dict[Hashable, Question] = {}
        self.process: subprocess.Popen[bytes] | None = None

    async def ask(self, question: Question, asker: Hashable) -> bytes:
        """The answer as JSON. Raises Superseded if the asker asks again before it is this question's turn."""
        self._latest[asker] = question
        try:
            answer = await asyncio.wrap_future(self._line.submit(self._in_turn, question, asker))
        finally:
            if self._latest.get(asker) is question:
                del self._latest[asker]
        if answer is None:
            raise Superseded(tr("A newer request has taken the place of this one."))
        if not answer.endswith(b"\n"):
            raise NoAnswer(tr("Analysing this script took too long."))
        if answer.startswith(FAILED):
            logger.info("No %s for %s: %s", question.topic, question.context.script, answer[1:-1].decode())
            raise NoAnswer(tr("This script could not be analysed."))
        return answer

    def _in_turn(self, question: Question, asker: Hashable) -> bytes | None:
        if self._latest.get(asker) is not question:
            return None
        while True:
            is_new = self.process is None
            process = self.process = self.process or self._start()
            was_running = process.poll() is None
            if (answer := _exchange(process, question)).endswith(b"\n"):
                return answer
            self.process = None
            _end(process)
            if is_new or (was_running and process.returncode != 0):  # or else it had retired, and another takes over
                return answer

    def _start(self) -> subprocess.Popen[bytes]:
        folder = tempfile.mkdtemp(prefix="talkloom-code-help-")
        process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "scripts_store.assist.worker", self._job, folder, *self._limits],
            env={"PYTHONPATH": os.pathsep.join(entry for entry in sys.path if Path(entry).is_absolute())},
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl+C is for the server; this ends when its pipe does
        )

        def clear_up() -> None:
            process.wait()
            shutil.rmtree(folder, ignore_errors=True)

        threading.Thread(target=clear_up, daemon=True).start()
        return process


def _exchange(process: subprocess.Popen[bytes], question: Question) -> bytes:
    assert process.stdin
    assert process.stdout
    with suppress(BrokenPipeError):
        process.stdin.write(question.model_dump_json(exclude_defaults=True).encode() + b"\n")
        process.stdin.flush()
        waiting = select.poll()  # select() cannot take the high descriptors of a busy server
        waiting.register(process.stdout, select.POLLIN)
        if waiting.poll(WALL_SECONDS * 1000):
            return process.stdout.readline()
    return b""


def _end(process: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(1)  # one that is retiring closes its pipe just before it exits
    process.kill()
    with suppress(BrokenPipeError), process:
        pass  # leaving closes the pipes and waits
