"""The model's process. It reads its orders from standard input, and writes its port to standard output."""

import json
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

PROMPT_CACHE_MIB = 512
WARNINGS = 2
TEMPERATURE = 0.3  # unless a request names one; llama.cpp's 0.8 is meant for prose, and forms get this too


def main() -> None:
    os.setsid()  # a group of its own, which the watch below ends as a whole
    orders = json.loads(sys.stdin.readline())
    report = os.dup(1)
    os.dup2(2, 1)  # whatever llama.cpp prints belongs in the log
    if os.fork() == 0:
        _end_with_the_server(report)
    with suppress(OSError):  # where memory runs out, Linux is to end this process, not the server
        Path("/proc/self/oom_score_adj").write_text("1000")
    server = _serve(orders)
    os.write(report, server.listening_address.rpartition(":")[2].encode() + b"\n")
    signal.pause()
    os._exit(1)  # llama.cpp has caught a signal and stopped serving; its clean-up can hang


def _end_with_the_server(report: int) -> None:
    """Standard input ends when the server does, however it ends.

    This is a process, because no Python thread runs while llama.cpp loads a model.
    """
    for pipe in (report, 1, 2):
        os.close(pipe)
    sys.stdin.read()
    os.killpg(0, signal.SIGKILL)


def _serve(orders: dict[str, Any]) -> Any:
    import xllamacpp  # type: ignore[import-untyped]

    settings = xllamacpp.CommonParams()
    settings.model.path, settings.model_alias = orders["file"], {Path(orders["file"]).stem}
    settings.hostnames, settings.port, settings.api_keys = ["127.0.0.1"], 0, [orders["key"]]
    settings.ui = settings.endpoint_slots = False
    settings.verbosity = WARNINGS
    settings.sampling.temp = TEMPERATURE
    settings.n_ctx, settings.cache_ram_mib = orders["context"], PROMPT_CACHE_MIB
    settings.enable_reasoning, settings.default_template_kwargs = 0, {"enable_thinking": "false"}
    settings.cpuparams.n_threads = settings.cpuparams_batch.n_threads = orders["threads"]
    return xllamacpp.Server(settings)


if __name__ == "__main__":
    main()
