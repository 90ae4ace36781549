"""Times the chunk tester on a sample of 500 characters: `python -m benchmarks.editor.trials`."""

import statistics
import time

import psutil

from benchmarks.editor.harness import running_editor
from scripts_store.catalog import starters
from tests.support.bots import bot_files, flow, llm

RUNS = 7
SAMPLE = ("Your table is booked. The price list is confidential, so please ask our team! " * 7)[:500]
MODES = ("stream", "advanced_stream")


def cpu_seconds(server):
    """Of the server and its workers."""
    process = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


def measure(bench, run):
    run()  # starts a worker
    seconds, cpu_before = [], cpu_seconds(bench.server)
    for _ in range(RUNS):
        began = time.perf_counter()
        run()
        seconds.append(time.perf_counter() - began)
    cpu = (cpu_seconds(bench.server) - cpu_before) / RUNS
    return f"{statistics.median(seconds) * 1000:.0f} ms (median of {RUNS}), {cpu * 1000:.0f} ms of server CPU"


def time_mode(bench, mode):
    bench.import_bot(mode, bot_files({"chat": flow(llm(mode))}, {"post.py": starters()[mode]}))

    def by_api():
        trial = {"script": "post.py", "role": {"kind": mode}, "sample": SAMPLE}
        chunks = bench.author.call("POST", f"/bots/{mode}/trials/reply", **trial)["chunks"]
        assert [cut["verdict"] for cut in chunks["at_each_position"]] == ["same"] * (len(SAMPLE) - 1)

    print(f"{mode}, request to answer: {measure(bench, by_api)}")
    with bench.window() as page:
        page.goto(f"/bots/{mode}/scripts/post.py")
        page.get_by_role("textbox", name="What the model writes").fill(SAMPLE)

        def by_keyboard():
            with page.expect_response("**/trials/reply"):
                page.keyboard.press("ControlOrMeta+Enter")
            page.get_by_text("Up to date").wait_for()

        print(f"{mode}, key press to result: {measure(bench, by_keyboard)}")


if __name__ == "__main__":
    with running_editor() as editor:
        for each_mode in MODES:
            time_mode(editor, each_mode)
