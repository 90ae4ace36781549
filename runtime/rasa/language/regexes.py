"""Rasa's regexes as an entity's patterns."""

import re
from itertools import accumulate

from runtime.bot import patterns
from runtime.bot.expressions import ExpressionError
from runtime.rasa.language.annotations import Example
from runtime.rasa.language.data import Data
from runtime.rasa.language.pipeline import Pipeline
from runtime.rasa.report import Report
from runtime.translation import tr

_FLAGS = re.compile(r"(?:\(\?[aiLmsux]+\))*")
_OPENS_A_GROUP = re.compile(r"\\.|\[(?:\\.|[^\]])*+\]|(\((?!\?)|\(\?P<)")
_ESCAPE = re.compile(r"\\(?:([1-9]\d?)|.)")
_SAMPLE = 300  # examples on which a regex that is only a feature is tried


def patterns_of(name: str, data: Data, pipeline: Pipeline, report: Report) -> list[str]:
    extracts, found = pipeline.regex_option("use_regexes"), []
    for written, where in data.patterns[name].lines if name in data.patterns else ():
        pattern = _as_pattern(written, ignore_case=extracts and not pipeline.regex_option("case_sensitive", False))
        try:
            patterns.check_pattern(pattern)
        except ExpressionError as error:
            report.left_out(where, tr("This regex cannot be used: {cause}.", cause=error))
            continue
        if extracts:
            found.append(pattern)
        elif pipeline.learns and _finds_little_else(bounded := _as_pattern(written, whole_words=True), name, data):
            report.changed(where, tr("This regex is only a hint to Rasa's model. Here it finds `{name}`.", name=name))
            found.append(bounded)
        else:
            report.left_out(where, tr("This regex is only a hint to Rasa's model, and finds nothing here."))
    return list(dict.fromkeys(found))


def _as_pattern(written: str, *, ignore_case: bool = False, whole_words: bool = False) -> str:
    """Rasa takes the whole match, and a pattern its first group."""
    body = _FLAGS.sub("", written, count=1)
    flags = written.removesuffix(body) + ("(?i)" if ignore_case else "")
    if any(piece[1] for piece in _OPENS_A_GROUP.finditer(body)):
        body = _ESCAPE.sub(lambda escape: f"\\{int(escape[1]) + 1}" if escape[1] else escape[0], body)
        body = f"({body})"
    return rf"{flags}(?<!\w)(?:{body})(?!\w)" if whole_words else flags + body


def _finds_little_else(pattern: str, name: str, data: Data) -> bool:
    def mistakes(example: Example) -> int:
        own = [marked for marked in example.annotations if marked.entity == name]
        spans = patterns.spans_in(pattern, example.text)
        return sum(not any(start < marked.end and marked.start < end for marked in own) for start, end in spans)

    try:
        patterns.check_pattern(pattern)
    except ExpressionError:
        return False
    step, allowed = len(data.examples) // _SAMPLE + 1, len(data.entities.get(name, ())) / 4
    return all(count * step <= allowed for count in accumulate(map(mistakes, data.examples[::step])))
