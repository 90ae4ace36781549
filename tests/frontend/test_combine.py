"""Joining two authors' edits of one file."""

import json
import subprocess

import pytest

from tests.support.wording import FRONTEND

COMBINE = """
import { runnerImport } from "vite";
const { combine } = (await runnerImport("./src/saving/combine.ts")).module;
console.log(JSON.stringify(JSON.parse(process.argv[1]).map((sides) => combine(...sides) ?? null)));
"""
CHECK = "def {}(value):\n    if not value:\n        return {}\n    return value\n\n"


def code(email="None", phone="None", head=""):
    return head + CHECK.format("email", email) + CHECK.format("phone", phone)


def nodes(names, **texts):
    return {"nodes": [{"id": name, "text": texts.get(name, "")} for name in names.split()]}


CASES = {
    "the same line": (code(), code(email="1"), code(email="2"), None),
    "twin lines": (code(), code(phone="1"), code(head="import re\n" * 5), code(phone="1", head="import re\n" * 5)),
    "the same addition": ("a\nb\n", "a\nb\nc\n", "top\na\nb\nc\n", "top\na\nb\nc\n"),
    "a renamed entry": (nodes("a b"), nodes("z b"), nodes("a b", b="x"), nodes("z b", b="x")),
    "a new entry": (nodes("a b"), nodes("z a b"), nodes("a b c"), nodes("z a b c")),
    "an entry renamed beside an insertion": (nodes("a b"), nodes("z b"), nodes("a y b"), nodes("z y b")),
    "two new entries": (nodes("a"), nodes("y a"), nodes("z a"), None),
    "two new nodes": (nodes("a"), nodes("a y"), nodes("a z"), nodes("a z y")),
    "a deleted node that was edited": (nodes("a b"), nodes("a"), nodes("a b", b="x"), None),
}


@pytest.fixture(scope="module")
def combined():
    command = ["node", "--input-type=module", "--eval", COMBINE, json.dumps([case[:3] for case in CASES.values()])]
    printed = subprocess.run(command, cwd=FRONTEND, stdout=subprocess.PIPE, check=True, timeout=120).stdout
    return dict(zip(CASES, json.loads(printed), strict=True))


@pytest.mark.parametrize("case", CASES)
def test_edits_are_joined_in_place_or_not_at_all(combined, case):
    assert combined[case] == CASES[case][3]
