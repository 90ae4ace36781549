"""The model's process as the server sees it."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from runtime.local_model.problems import Problem, cut_short
from runtime.translation import tr

PROGRAM = Path(__file__).with_name("child.py")
# Keys and the rest of the server's environment stay out. These find libraries and choose a graphics card.
INHERITED_VARIABLES = re.compile(r"PATH|TMPDIR|(DY)?LD_LIBRARY_PATH|(CUDA|HIP|ROCR)_VISIBLE_DEVICES|GGML_\w+")
LOG_LINES = 40


@dataclass(frozen=True)
class Orders:
    file: str
    context: int
    threads: int
    key: str = field(repr=False)


class ModelProcess:
    def __init__(self, orders: Orders) -> None:
        self.orders = orders
        environment = {name: value for name, value in os.environ.items() if INHERITED_VARIABLES.fullmatch(name)}
        environment["PYTHONPATH"] = os.pathsep.join(entry for entry in sys.path if Path(entry).is_absolute())
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", PROGRAM],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        self.log: deque[str] = deque(maxlen=LOG_LINES)
        self._logger = threading.Thread(target=self.log.extend, args=[self._process.stderr], daemon=True)
        self._logger.start()

    def wait_for_port(self) -> int | None:
        """None if it ends before its model is loaded."""
        orders, report = self._process.stdin, self._process.stdout
        assert orders
        assert report
        with suppress(BrokenPipeError):
            print(json.dumps(asdict(self.orders)), file=orders, flush=True)
        return int(line) if (line := report.readline()) else None

    def wait_for_end(self) -> Problem:
        with suppress(BrokenPipeError), self._process:  # which closes its pipes
            status = self._process.wait()
            self._logger.join()
        return cause_of_end(Path(self.orders.file).name, status, "".join(self.log))

    def end(self) -> None:
        """At once: it has nothing to save, and llama.cpp can hang if it is asked to end during a reply."""
        self._process.kill()
        self._process.wait()


def cause_of_end(name: str, status: int, log: str) -> Problem:
    if status == -signal.SIGKILL:
        return Problem(lambda: tr("The system ended the model, most likely for lack of memory. Try a smaller one."))
    if status == -signal.SIGILL:
        return Problem(lambda: tr("This processor lacks instructions that the installed llama.cpp needs."))
    if re.search(r"(?i)failed to allocate|cannot allocate|out of memory|bad_alloc|MemoryError", log):
        return Problem(lambda: tr("There is not enough memory for {name}. Try a smaller model.", name=name))
    if "not within the file bounds" in log:
        return cut_short(name)
    if found := re.search(r"unknown model architecture: '(.*)'", log):
        family = found[1]
        return Problem(lambda: tr("llama.cpp does not know models of the kind {kind}. Upgrade xllamacpp.", kind=family))
    if status < 0:
        cause = signal.strsignal(-status)
    else:  # llama.cpp's first error, or else Python's
        found = re.search(r"(?m)^[\d.]+ E (.+)", log) or re.search(r"(?m)^(\w+Error: .+)", log)
        cause = found[1] if found else f"exit {status}"
    return Problem(lambda: tr("The model’s process ended: {cause}", cause=cause))
