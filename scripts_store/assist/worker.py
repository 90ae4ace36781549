"""A helper process. It reads a question a line and writes an answer a line, until it has been idle for a while."""

import gc
import select
import shutil
import signal
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pydantic_core import to_json

from runtime.translation import author_language, german
from scripts_store.assist.messages import FAILED, Question

SLOW_SECONDS = 0.5

Answerer = Callable[[Question], object]
"""Makes an object that has a method for each of its topics."""


def main(job: str, folder: str, idle_seconds: str, cpu_seconds: str) -> None:
    warnings.simplefilter("ignore")
    gc.set_threshold(50_000, 20, 100)  # parsing makes a great many objects that all stay
    try:
        answerer = _at_the_cursor(Path(folder)) if job == "cursor" else _of_whole_scripts()
        while select.select([sys.stdin], [], [], float(idle_seconds))[0] and (line := sys.stdin.buffer.readline()):
            began = time.process_time()
            signal.setitimer(signal.ITIMER_PROF, float(cpu_seconds))  # its signal ends the process
            sys.stdout.buffer.write(_answer(answerer, Question.model_validate_json(line)) + b"\n")
            sys.stdout.buffer.flush()
            signal.setitimer(signal.ITIMER_PROF, 0)
            if time.process_time() - began > SLOW_SECONDS:
                gc.collect()
                gc.freeze()  # it has read a library, which the collector would take half a second to walk
    finally:
        shutil.rmtree(folder, ignore_errors=True)  # the server does so too, unless it was killed


def _at_the_cursor(folder: Path) -> Answerer:
    from scripts_store.assist.inference import Cursor
    from scripts_store.assist.workspace import Workspace

    workspace = Workspace(folder)
    german()  # read while it can be
    workspace.hide_all_else()
    return partial(Cursor, workspace=workspace)


def _of_whole_scripts() -> Answerer:
    from scripts_store.assist.lint.review import Review

    return Review


def _answer(answerer: Answerer, question: Question) -> bytes:
    author_language.set(question.language)
    try:
        return to_json(getattr(answerer(question), question.topic)())
    except Exception as error:  # jedi has many ways to fail on half-typed code
        return FAILED + to_json(traceback.format_exception_only(error)[-1].strip())


if __name__ == "__main__":
    main(*sys.argv[1:])
