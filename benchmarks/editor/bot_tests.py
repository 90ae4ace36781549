"""Times a draft with 100 conversation tests through the editor's API: `python -m benchmarks.editor.bot_tests`."""

import itertools
from concurrent.futures import ThreadPoolExecutor

from benchmarks.editor.harness import EXAMPLES, running_editor
from benchmarks.editor.versions import milliseconds
from runtime.bot.documents import is_test
from runtime.bot.folder import read_folder

TESTS = 100
URL = "/bots/tested"


def guesthouse_with_tests():
    """Each books a room in seven turns, with a field validator and an action; no two have the same text."""
    files = read_folder(EXAMPLES / "guesthouse").files
    booking = files["tests/booking.yaml"]
    tests = {f"tests/t{number}.yaml": booking.replace("Ada", f"Ada{number}") for number in range(TESTS)}
    return {path: text for path, text in files.items() if not is_test(path)} | tests


def measure(author):
    def open_draft():
        return author.call("GET", f"{URL}/draft")

    def run(tests=None):
        assert author.call("POST", f"{URL}/test-runs", tests=tests)["passed"]

    def edit_and_save():
        content["steps"][0]["not_contains"] = [f"x{next(steps)}"]
        edits = {"t0": {"base": 1, "content": content}}
        author.call("PATCH", f"{URL}/draft", tests=edits, tab="benchmark", step=next(steps), autosave=True)

    yield "open the draft, the first time", milliseconds(open_draft, 1)
    yield "open it again", milliseconds(open_draft)
    content, steps = open_draft()["tests"]["t0"]["content"], itertools.count(1)
    yield "save an edited step", milliseconds(edit_and_save)
    yield "find the faults of all tests", milliseconds(lambda: author.call("GET", f"{URL}/test-checks"))
    yield "run one test", milliseconds(lambda: run(["t0"]))
    yield f"run all {TESTS}", milliseconds(run, 3)
    with ThreadPoolExecutor() as pool:
        running, waits = pool.submit(run), []
        while not running.done():
            waits.append(milliseconds(lambda: author.call("GET", "/session"), 1))
        running.result()
    yield "the slowest other request meanwhile", max(waits)


def main():
    with running_editor() as bench:
        bench.import_bot("tested", guesthouse_with_tests())
        print(f"| With {TESTS} tests | ms |\n|---|--:|")
        for name, timing in measure(bench.author):
            print(f"| {name} | {timing:.0f} |")


if __name__ == "__main__":
    main()
