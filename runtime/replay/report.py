"""A replay's report for the terminal."""

from collections.abc import Iterator
from textwrap import indent

from runtime.replay.results import ReplayFinding, ReplayReport


def as_text(report: ReplayReport) -> str:
    lines = [line for finding in report.findings for line in _lines(finding)]
    if report.more_findings:
        lines += [f"… and {report.more_findings} more.", ""]
    lines.append(
        f"{report.same} same, {report.different} different, {report.not_replayable} not replayable "
        f"({report.turns} turns)."
    )
    if report.shortened:
        lines.append(f"Of {report.shortened}, only the beginning was replayed.")
    if report.unfinished:
        lines.append(f"The time ran out before {report.unfinished} more.")
    # Users' words must not steer the terminal.
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in "\n".join(lines))


def _lines(finding: ReplayFinding) -> Iterator[str]:
    where = f" at {finding.place.flow}/{finding.place.node}" if finding.place else ""
    count = f"{finding.conversations} conversation{'s' * (finding.conversations > 1)}"
    yield f"{finding.verdict.replace('_', ' ').upper()}{where}, in {count}"
    if finding.explanation:
        yield f"  {finding.explanation}"
    example = finding.examples[0]
    yield f"  conversation {example.conversation}, turn {example.turn}" + (
        f": {example.message!r}" if example.message else ""
    )
    for change in example.changes:
        yield f"  {change.aspect} {change.name}".rstrip()
        yield from (indent(text, f"    {sign} ") for sign, text in (("-", change.before), ("+", change.after)) if text)
    yield ""
