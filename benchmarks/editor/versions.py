"""Times saving, history, deploying and zip files through the editor's API: `python -m benchmarks.editor.versions`."""

import itertools
import json
import statistics
import time

from benchmarks.editor.harness import running_editor
from runtime.bot.yaml_writing import dump
from tests.support.bots import bot_files, flow, text

SIZES = {"5 flows of 10 nodes": (5, 10), "1 flow of 500 nodes": (1, 500), "500 flows of 10 nodes": (500, 10)}


def milliseconds(work, runs=9):
    timings = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        timings.append((time.perf_counter() - began) * 1000)
    return statistics.median(timings)


def measure(author, bot):
    url, steps = f"/bots/{bot}", itertools.count(1)
    content = author.call("GET", f"{url}/draft")["flows"]["f0"]["content"]

    def save():
        edits = {"f0": {"base": 1, "content": content}}
        saved = author.call("PATCH", f"{url}/draft", flows=edits, tab="benchmark", step=next(steps), autosave=True)
        return saved["versions"]["flows/f0.yaml"]

    def type_and_save():
        content["nodes"][0]["text"] += "x"
        return save()

    def tidy_and_save():
        for node in content["nodes"]:
            node["position"] = {"x": next(steps), "y": 0}
        save()

    def export():
        return author.session.get(f"{url}/archive").raise_for_status().content

    def import_again():
        headers = {"X-CSRFToken": author.session.cookies["csrftoken"]}
        author.session.post("/archives", files={"file": ("bot.zip", archive)}, headers=headers).raise_for_status()

    yield "open the draft", milliseconds(lambda: author.call("GET", f"{url}/draft"))
    yield "save an edited node", milliseconds(type_and_save)
    yield "save a flow with every node moved", milliseconds(tidy_and_save, 3)
    yield "deploy", milliseconds(lambda: author.call("POST", f"{url}/deployments", note="benchmark"), 3)
    version = f"{url}/history/version?path=flows/f0.yaml&number={type_and_save()}"
    yield "changes since the deployment", milliseconds(lambda: author.call("GET", f"{url}/undeployed"))
    yield "compare two versions", milliseconds(lambda: author.call("GET", version))
    yield "export a zip", milliseconds(export)
    archive = export()
    yield "import that zip", milliseconds(import_again, 3)


def main():
    rows = {}
    with running_editor() as bench:
        for flows, nodes in SIZES.values():
            bot = f"bot-{flows}"
            made = {
                f"f{f}": flow(*(text(f"Step {n} of {f} for {{{{ name }}}}") for n in range(nodes)))
                for f in range(flows)
            }
            bench.import_bot(bot, {path: dump(json.loads(written)) for path, written in bot_files(made).items()})
            for name, timing in measure(bench.author, bot):
                rows.setdefault(name, []).append(f"{timing:.0f}")
    print(f"| ms | {' | '.join(SIZES)} |\n|---{'|--:' * len(SIZES)}|")
    for name, timings in rows.items():
        print(f"| {name} | {' | '.join(timings)} |")


if __name__ == "__main__":
    main()
