"""Times the way from an edit to the dev chat's answer that shows it. The target is 300 ms.

.venv/bin/python -m benchmarks.editor.edit_to_answer
"""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.editor.harness import running_editor
from benchmarks.features.bots import FORM_MESSAGE, SIZES, bot_folder
from tests.support.bots import form_validator

REPEATS = 9
# Inside the page, so that the driver's own delays stay out.
TIME_ANSWER = """(expected) => new Promise((resolve) => {
  const log = document.querySelector('[role="log"]');
  const began = performance.now();
  new MutationObserver((_, observer) => {
    if (!log.textContent.includes(expected)) return;
    observer.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - began));
  }).observe(log, { childList: true, characterData: true, subtree: true });
  document.querySelector('button[aria-label="Send"]').click();
})"""


def edit_flow(draft, words):
    content = draft["flows"]["flow0"]["content"]
    content["nodes"][0]["next"], content["nodes"][1]["next"] = content["nodes"][1]["id"], None
    content["nodes"][1]["text"] = words
    return "flows", "flow0", content


def edit_script(draft, words):
    return "scripts", "check0.py", form_validator(f"await api.utter({words!r})\nreturn slots")


def times(author, page, bot, edit):
    """The medians of the save, and of the first answer after it."""
    path, saves, answers = f"/bots/{bot}/draft", [], []
    for number in range(REPEATS):
        draft, words = author.call("GET", path), f"{edit.__name__} number {number}."
        kind, name, content = edit(draft, words)
        page.get_by_role("textbox", name="Message to the bot").fill(FORM_MESSAGE)
        began = time.perf_counter()
        author.call("PATCH", path, **{kind: {name: {"base": draft[kind][name]["version"], "content": content}}})
        saves.append((time.perf_counter() - began) * 1000)
        answers.append(page.evaluate(TIME_ANSWER, words))
    return statistics.median(saves), statistics.median(answers)


def main():
    print("| Bot | Edit | Save | From Send to the answer on screen |\n|---|---|---|---|")
    with running_editor() as bench, tempfile.TemporaryDirectory() as root:
        for name, size in SIZES.items():
            folder = bot_folder(Path(root), size)
            bench.server.run("import", folder)
            with bench.window() as page:
                page.goto(f"/bots/{folder.name}/flows/flow0", timeout=120_000)
                page.get_by_text("Try your bot").wait_for(timeout=120_000)
                for what, edit in (("a flow", edit_flow), ("a script", edit_script)):
                    save, answer = times(bench.author, page, folder.name, edit)
                    print(f"| {name} | {what} | {save:.0f} ms | {answer:.0f} ms |", flush=True)


if __name__ == "__main__":
    main()
