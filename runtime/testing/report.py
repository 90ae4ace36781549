"""Results as text for a terminal."""

import re
from collections.abc import Iterator
from difflib import ndiff
from itertools import groupby
from textwrap import indent

from runtime.testing.results import ConversationResult, Coverage, Difference, RunResult, StepResult

STEPS_SHOWN = 3  # once a conversation has gone astray, every later step differs
MAX_MARKED_CHARACTERS = 2000  # finding the changed letters takes cubic time
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def as_text(result: RunResult) -> str:
    lines = []
    for test in result.tests:
        lines.append(f"{'ok  ' if test.passed else 'FAIL'}  {title(test)}")
        if not test.passed:
            lines += [indent(details(test), " " * 6), ""]
    failed = sum(not test.passed for test in result.tests)
    legend = " In differences, - is expected and + is actual." if failed else ""
    summary = f"{len(result.tests) - failed} passed, {failed} failed.{legend}"
    return printable("\n".join([*lines, *([""] if lines[-1:] != [""] else []), *_coverage(result.coverage), summary]))


def title(test: ConversationResult) -> str:
    return f"{test.file}: {test.name}" if test.name else test.file


def details(test: ConversationResult) -> str:
    differing = [step for step in test.steps if step.differences]
    lines = [*map(str, test.problems), *(line for step in differing[:STEPS_SHOWN] for line in _step(step))]
    if later := differing[STEPS_SHOWN:]:
        lines.append(f"More differences follow in step {', '.join(str(step.number) for step in later)}.")
    return "\n".join(lines)


def printable(text: str) -> str:
    """So that no reply can steer the terminal or break the XML."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def _step(step: StepResult) -> Iterator[str]:
    yield f"Step {step.number}, " + ("without a message" if step.user is None else f"user: {step.user:.200}")
    for difference in step.differences:
        yield f"  {difference.subject}: {indent(difference.message, '    ').lstrip()}".rstrip()
        yield from (f"    {line.rstrip()}" for line in _diff(difference))


def _diff(difference: Difference) -> list[str]:
    expected, actual = difference.expected, difference.actual
    if sum(map(len, (*expected, *actual))) > MAX_MARKED_CHARACTERS:
        return [*(f"- {line}" for line in expected), *(f"+ {line}" for line in actual)]
    return list(ndiff(expected, actual))


def _coverage(coverage: Coverage) -> Iterator[str]:
    visited, total = len(coverage.visited), len(coverage.visited) + len(coverage.missed)
    yield f"Nodes visited: {visited} of {total} ({100 * visited // total if total else 100}%)"
    for flow, places in groupby(coverage.missed, lambda place: place.flow):
        yield f"  not visited in {flow}: {', '.join(place.node for place in places)}"
