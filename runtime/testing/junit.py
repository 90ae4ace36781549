"""Results as JUnit XML, which CI servers read."""

from xml.etree import ElementTree

from runtime.testing.report import details, printable, title
from runtime.testing.results import ConversationResult, RunResult


def as_junit(result: RunResult) -> bytes:
    errors = sum(bool(test.problems) for test in result.tests)
    totals = {
        "name": result.bot,
        "tests": str(len(result.tests)),
        "failures": str(sum(not test.passed for test in result.tests) - errors),
        "errors": str(errors),
        "time": f"{sum(test.seconds for test in result.tests):.3f}",
    }
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals)
    suite.extend([_case(result.bot, test) for test in result.tests])
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _case(bot: str, test: ConversationResult) -> ElementTree.Element:
    name, seconds = printable(title(test)), f"{test.seconds:.3f}"
    case = ElementTree.Element("testcase", classname=bot, name=name, file=test.file, time=seconds)
    if not test.passed:
        steps = (f"Step {step.number}: {found.subject}" for step in test.steps for found in step.differences)
        tag, message = ("error", str(test.problems[0])) if test.problems else ("failure", next(steps))
        ElementTree.SubElement(case, tag, message=printable(message)).text = printable(details(test))
    return case
