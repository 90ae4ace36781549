"""Whatever authors are told has its German, with the same placeholders."""

import ast
import tomllib
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["mypy"]["packages"]


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def english_of(call):
    match call.args:
        case [ast.Constant(value=str(english))]:
            return english
    return None


@pytest.fixture(scope="module")
def calls():
    """Each call of `tr`, with its place."""
    sources = {file: file.read_text(encoding="utf-8") for name in PACKAGES for file in (ROOT / name).rglob("*.py")}
    return [
        (f"{file.relative_to(ROOT)}:{node.lineno}", node)
        for file, source in sources.items()
        if "tr(" in source
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "tr"
    ]


@pytest.fixture(scope="module")
def entries():
    """For each English text, its German by the file that gives it."""
    found = defaultdict(dict)
    for file in (ROOT / "runtime/translation/de").iterdir():
        for english, german in tomllib.loads(file.read_text(encoding="utf-8")).items():
            found[english][file.name] = german
    return dict(found)


def test_each_message_is_a_literal(calls):
    assert calls
    assert [place for place, call in calls if english_of(call) is None] == []


def test_each_message_gets_the_values_that_it_names(calls):
    given = [(place, english_of(call), {keyword.arg for keyword in call.keywords}) for place, call in calls]
    assert [place for place, english, names in given if english and placeholders(english) != names] == []


def test_each_message_has_its_german(calls, entries):
    assert {english: place for place, call in calls if (english := english_of(call)) and english not in entries} == {}


def test_the_german_has_the_same_placeholders(entries):
    pairs = [(english, german) for english, by_file in entries.items() for german in by_file.values()]
    assert [german for english, german in pairs if not german or placeholders(german) != placeholders(english)] == []


def test_no_entry_is_unused(calls, entries):
    used = {english_of(call) for _, call in calls}
    assert {english: list(by_file) for english, by_file in entries.items() if english not in used} == {}


def test_no_message_is_translated_in_two_ways(entries):
    assert [by_file for by_file in entries.values() if len(set(by_file.values())) > 1] == []
