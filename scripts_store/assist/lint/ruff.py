"""Runs ruff, which reads the text from a pipe and no configuration."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from ruff import find_ruff_bin  # type: ignore[import-untyped]

from runtime.translation import tr
from scripts_store.assist import sdk
from scripts_store.assist.messages import Hint, QuickFix, Replacement, Span
from scripts_store.assist.source import Source

SECONDS = 10
# Mistakes only. What is a matter of taste is left to the author.
RULES = [
    "F", "PLE", "E722", "W605", "ASYNC210", "ASYNC251", "PLR0124", "PLW0127", "PLW0133", "RUF016",
    "B002", "B012", "B015", "B016", "B018", "B020", "B025", "B029", "B030", "B032", "B035",
]  # fmt: skip
IGNORED = [
    "F403", "F541",  # `from shared import *`, and an f-string without braces
    "F704", "PLE1142",  # field validators may await anywhere, and elsewhere it is a syntax error
    "PLE1205", "PLE1206",  # loguru fills in {}, not %s
]  # fmt: skip
UNUSED = ("F401", "F841")


def ruff_hints(source: Source, given_names: list[str]) -> Iterator[Hint]:
    starred = set(re.findall(r"from +(\S+) +import *\*", source.code))
    given_names = [*given_names, *(sdk.definitions() if "shared" in starred else ())]
    rules = ["--select", ",".join(RULES), "--ignore", ",".join(IGNORED)]
    done = _run(
        source, "check", *rules, "--config", f"builtins = {given_names}", "--output-format", "json", "--exit-zero"
    )
    done.check_returncode()
    for found in json.loads(done.stdout):
        # What `from shared import *` brings is among the given names, so F405 then means "undefined".
        rule = "F821" if found["code"] == "F405" and starred == {"shared"} else found["code"] or ""
        if re.fullmatch(r"[A-Z]+\d+", rule) and rule != "F405":  # the others are syntax errors
            span, severity = _span(source, found), "unused" if rule in UNUSED else "warning"
            message = _message(rule, found["message"])
            yield Hint(span=span, severity=severity, message=message, rule=rule, fix=_safe_fix(source, found))


def formatted(source: Source) -> str | None:
    done = _run(source, "format")
    return None if done.returncode else done.stdout


def _run(source: Source, *arguments: str) -> subprocess.CompletedProcess[str]:
    version = f"py3{sys.version_info.minor}"
    command = [find_ruff_bin(), *arguments, "--isolated", "--no-cache", "--target-version", version, "-"]
    return subprocess.run(command, input=source.text, capture_output=True, encoding="utf-8", timeout=SECONDS)


def _span(source: Source, found: dict[str, Any]) -> Span:
    start, end = (source.offset(found[key]["row"], found[key]["column"] - 1) for key in ("location", "end_location"))
    return source.span(start, end)


def _safe_fix(source: Source, found: dict[str, Any]) -> QuickFix | None:
    if not (fix := found["fix"]) or fix["applicability"] != "safe":
        return None
    edits = [Replacement(span=_span(source, edit), text=edit["content"]) for edit in fix["edits"]]
    titles = {
        "F401": tr("Remove the import"),
        "F632": tr("Compare with == or !="),
        "F811": tr("Remove the repetition"),
        "F841": tr("Remove the variable"),
        "W605": tr("Keep the backslash as it is"),
    }
    return QuickFix(title=titles.get(found["code"]) or fix["message"] or found["message"], edits=edits)


def _message(rule: str, original: str) -> str:
    """The commonest, in plainer words than ruff's and in the author's language."""
    name = next(iter(re.findall(r"`([^`]+)`", original)), "")
    return {
        "F401": tr("`{name}` is imported but not used.", name=name),
        "F601": tr("The key `{name}` is in this dict twice.", name=name),
        "F632": tr("Compare values with `==` or `!=`, not with `is`."),
        "F811": tr("`{name}` is defined again before it was used.", name=name),
        "F821": tr("`{name}` is not defined. Is it misspelt, or is an import missing?", name=name),
        "F823": tr("`{name}` is used before it has a value.", name=name),
        "F841": tr("`{name}` gets a value that is never used.", name=name),
        "E722": tr("A bare `except:` also swallows the time limit. Write `except Exception:`."),
        "W605": tr('`{name}` is no escape sequence. For a pattern, write `r"…"`.', name=name),
        "B015": tr("The result of this comparison is not used. Did you mean `=`, or is an `if` missing?"),
        "B016": tr('Only an exception can be raised, such as `ValueError("…")`.'),
        "B018": tr("This does nothing. Is a call or an assignment missing?"),
        "PLW0133": tr("This exception is never raised. Put `raise` before it."),
        "PLR0124": tr("This compares a value with itself."),
        "ASYNC210": tr("This request holds up other conversations. Use `aiohttp`."),
        "ASYNC251": tr("`time.sleep` holds up other conversations. Use `await asyncio.sleep(…)`."),
    }.get(rule, original)
