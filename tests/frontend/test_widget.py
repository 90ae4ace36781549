"""What the widget's pickers send, and its colours."""

import json
import subprocess
from datetime import UTC, date, datetime, time
from itertools import product

import pytest

from runtime.engine.answers import Expected, read_bare
from runtime.engine.phrases import PHRASES
from tests.support.wording import FRONTEND

SCRIPT = """
import { runnerImport } from "vite";
const { spelt } = (await runnerImport("./src/widget/picked.ts")).module;
const { inkOn } = (await runnerImport("./src/widget/colour.ts")).module;
const [picks, colours] = JSON.parse(process.argv[1]);
console.log(JSON.stringify([picks.map((pick) => spelt(...pick)), colours.map(inkOn)]));
"""
TIMES = [f"{hour:02}:{minute}" for hour in range(24) for minute in ("00", "30")]
PICKED = {
    "date": (date.fromisoformat, ["2031-04-03", "2031-03-04", "1931-12-01"]),
    "time": (time.fromisoformat, TIMES),
    "datetime": (lambda value: datetime.fromisoformat(f"{value}Z"), [f"2031-04-03T{value}" for value in TIMES]),
    "number": (float, ["2.5", "1.250", "12.345", "123.456", "0.125", ".5", "-.5", "-3.75", "1250", "1e3", "0"]),
    "integer": (int, ["0", "-3", "1250", "1000000"]),
}
PICKS = [(language, kind, value) for language in PHRASES for kind, (_, values) in PICKED.items() for value in values]
COLOURS = ["#" + "".join(parts) for parts in product(["00", "33", "66", "77", "99", "cc", "ff"], repeat=3)]


@pytest.fixture(scope="module")
def results():
    picks = [[{"kind": kind, "decimal_mark": PHRASES[language].decimal_mark}, value] for language, kind, value in PICKS]
    command = ["node", "--input-type=module", "--eval", SCRIPT, json.dumps([picks, COLOURS])]
    return json.loads(subprocess.run(command, cwd=FRONTEND, stdout=subprocess.PIPE, check=True, timeout=120).stdout)


def test_a_form_reads_each_pick_as_it_was_meant_and_without_a_model(results):
    now = datetime(2030, 1, 1, tzinfo=UTC)
    for (language, kind, value), sent in zip(PICKS, results[0], strict=True):
        assert read_bare(sent, Expected(kind, language, now)) == PICKED[kind][0](value), (language, sent)


def luminance(colour):
    parts = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_text_is_legible_on_any_colour(results):
    for pair in zip(COLOURS, results[1], strict=True):
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
