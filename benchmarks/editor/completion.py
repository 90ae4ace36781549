"""Times the help for scripts over HTTP, on a small script and on one of 1,000 lines.

Run: python -m benchmarks.editor.completion
"""

import statistics
import time

from benchmarks.editor.harness import running_editor
from tests.support.bots import bot_files, flow, form

ROUNDS = 20
FIELDS = {"start": "date", "guests": "integer", "name": "text", "note": {"type": "text", "required": False}}
HEAD = """import aiohttp
from loguru import logger
from shared import FieldError, FormValidator


class form_validator(FormValidator):
    async def run(self, tracker_api, validated_slots):
"""
RULE = """        limit_{n} = validated_slots["start"].day + {n}
        if validated_slots["guests"] > limit_{n}:
            logger.info("Rule {n} refuses {{}}", validated_slots.get("note"))
            raise FieldError("guests", "That is too many.")

"""
SCRIPTS = {
    size: HEAD + "".join(RULE.format(n=n) for n in range(rules)) for size, rules in (("small", 2), ("long", 199))
}
# What is typed at the script's end, and what the answer must hold.
CASES = [
    ("completions", "tracker_api.", "get_slot"),
    ("completions", 'validated_slots["', "guests"),
    ("completions", 'validated_slots["start"].', "isoweekday"),
    ("completions", 'validated_slots["name"].', "upper"),
    ("completions", "logger.", "warning"),
    ("completions", "aiohttp.ClientSession().", "post"),
    ("completions", "lim", "limit_0"),
    ("hover", "tracker_api.utter", "Sends a message"),
    ("signature", "tracker_api.set_slot(", "value"),
    ("hints", 'print(validated_slots["note"])', "unguarded-field"),
]


def milliseconds(author, route, text):
    lines = text.split("\n")
    place = {"line": len(lines), "column": len(lines[-1]) + 1}
    began = time.perf_counter()
    answer = author.call("POST", f"/bots/bench/script-help/{route}", script="check.py", text=text, **place)
    return (time.perf_counter() - began) * 1000, answer


def typed_anew(author, script, route, typed, expected):
    """Each round changes the text, as typing does."""
    for number in range(ROUNDS):
        taken, answer = milliseconds(author, route, f"{script}        step = {number}\n        {typed}")
        assert expected in str(answer), answer
        yield taken


def main():
    with running_editor() as bench:
        files = bot_files({"book": flow(form(FIELDS, validator={"script": "check.py"}))}, {"check.py": HEAD})
        bench.import_bot("bench", files)
        began = time.perf_counter()
        headers = {"X-CSRFToken": bench.author.session.cookies["csrftoken"]}
        opened = {"script": "check.py", "text": SCRIPTS["small"]}
        bench.author.session.post("/bots/bench/script-help/warm-up", json=opened, headers=headers).raise_for_status()
        print(f"Warming up, with aiohttp: {time.perf_counter() - began:.1f} s\n")
        milliseconds(bench.author, "hints", SCRIPTS["small"])

        sizes = " | ".join(f"{script.count(chr(10)):,} lines" for script in SCRIPTS.values())
        print(f"| Median (slowest) of {ROUNDS}, in ms | {sizes} |\n|---|---|---|")
        for case in CASES:
            times = [list(typed_anew(bench.author, script, *case)) for script in SCRIPTS.values()]
            cells = " | ".join(f"{statistics.median(each):.0f} ({max(each):.0f})" for each in times)
            print(f"| {case[0]}: `{case[1]}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
