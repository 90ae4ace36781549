"""Answers about the place where the cursor is: from the bot inside strings, and from jedi elsewhere."""

import re
import sys
import time
from functools import cached_property
from typing import Any

from scripts_store.assist import explaining, sdk
from scripts_store.assist.messages import (
    Completions,
    Explanation,
    Hover,
    Question,
    Signature,
    Suggestion,
    SuggestionKind,
)
from scripts_store.assist.roles import Roles
from scripts_store.assist.slot_names import names_at
from scripts_store.assist.source import Source
from scripts_store.assist.typed_copy import OUTLINE, typed_copy
from scripts_store.assist.workspace import OFFERED_PACKAGES, Workspace

MAX_SUGGESTIONS = 2000
SECONDS_FOR_KINDS = 0.025
"""To tell a class from a function, jedi may have to read another module. After this long, the rest get no icon."""

_MODULES = ["shared", "scripts", *OFFERED_PACKAGES, *sorted(m for m in sys.stdlib_module_names if m[0] != "_")]
_BEFORE_MODULE = re.compile(r"\s*(?:from +|import +(?:[\w. ]+, *)*)")
_NUMBER_OR_RELATIVE_IMPORT = re.compile(r"\b\d\w*\.?$|^\s*from +\.")
_KINDS: dict[str, SuggestionKind] = {
    "module": "module", "namespace": "module", "class": "class", "function": "function", "property": "property",
    "keyword": "keyword",
}  # fmt: skip


class Cursor:
    def __init__(self, question: Question, workspace: Workspace) -> None:
        self._question, self._workspace = question, workspace
        self._source = Source(question.text)
        self._roles = Roles(self._source, question.context)
        self._offset = self._source.offset_of_cursor(question.line, question.column)
        self._start, self._end = self._source.word_at(self._offset)
        self._word = self._source.text[self._start : self._end]
        self._span = self._source.span(self._start, self._end)
        self._names = names_at(self._source, self._roles, question.context, self._offset)

    def completions(self) -> Completions:
        if self._names:
            suggestions = self._names.suggestions()
        elif self._names_a_module():
            suggestions = [Suggestion(label=name, kind="module") for name in _MODULES]
        else:
            found = self._candidates
            deadline = time.process_time() + SECONDS_FOR_KINDS
            suggestions = [self._suggestion(each, with_kind=time.process_time() < deadline) for each in found]
        return Completions(span=self._span, suggestions=suggestions)

    def completion_details(self) -> Explanation | None:
        if self._names:
            return self._names.explain(self._question.label)
        found = [] if self._names_a_module() else self._candidates
        return next((explaining.explain(each) for each in found if each.name == self._question.label), None)

    def hover(self) -> Hover | None:
        if self._names:
            explanation = self._names.explain(self._word)
        elif self._word.isidentifier() and self._source.is_code(self._offset):
            script, line, column = self._ask_at(self._start)
            found = script.goto(line, column + 1, follow_imports=True)
            explanation = explaining.explain(found[0], script.infer(line, column + 1)) if found else None
        else:
            return None
        return Hover(span=self._span, code=explanation.code, text=explanation.text) if explanation else None

    def signature(self) -> Signature | None:
        script, line, column = self._ask_at(self._offset)
        found = script.get_signatures(line, column)
        fitting = next((each for each in found if each.index is not None), found[0] if found else None)
        return fitting and explaining.signature(fitting)

    def _names_a_module(self) -> bool:
        return self._source.is_code(self._offset) and bool(
            _BEFORE_MODULE.fullmatch(self._source.line_before(self._start))
        )

    def _ask_at(self, offset: int) -> tuple[Any, int, int]:
        context = self._question.context
        copy, moved = typed_copy(self._source, self._roles, context, offset)
        return self._workspace.script(copy.text, context, self._question.language), *copy.position(moved)

    @cached_property
    def _candidates(self) -> list[Any]:
        before = self._source.line_before(self._offset)
        if not self._source.is_code(self._offset) or _NUMBER_OR_RELATIVE_IMPORT.search(before):
            return []
        script, line, column = self._ask_at(self._start)
        found = [each for each in script.complete(line, column) if self._is_offered(each, script)]
        # Named arguments come first, then the author's own names.
        found.sort(key=lambda each: (not each.name.endswith("="), each.module_path != script.path))
        return found[:MAX_SUGGESTIONS]

    def _is_offered(self, completion: Any, script: Any) -> bool:
        name = completion.name
        if name == OUTLINE or not name.removesuffix("=").isidentifier():
            return False
        if name.startswith("__"):
            return self._word.startswith("_")
        return not name.startswith("_") or completion.module_path == script.path

    def _suggestion(self, completion: Any, *, with_kind: bool) -> Suggestion:
        if completion.name.endswith("="):
            return Suggestion(label=completion.name, kind="argument")
        kind = _KINDS.get(completion.type, "variable") if with_kind else "variable"
        awaited = completion.name in sdk.awaited_methods() and completion.module_name == OUTLINE
        return Suggestion(label=completion.name, kind=kind, detail="await" if awaited else "")
