"""Answers about a whole script."""

from collections.abc import Iterator

from runtime.bot.documents import script_path
from runtime.bot.script_checks import script_problems, tree_of
from runtime.sdk.kinds import ScriptKind
from scripts_store.assist.lint import ruff
from scripts_store.assist.lint.absent_fields import unguarded_reads
from scripts_store.assist.lint.course import run_hints, unreachable_lines
from scripts_store.assist.lint.misspelt import fields_as_attributes, misspelt_slots, unknown_fields
from scripts_store.assist.lint.sdk_use import sdk_hints
from scripts_store.assist.lint.tree import Tree
from scripts_store.assist.messages import Formatted, Hint, Hints, Question
from scripts_store.assist.roles import Roles
from scripts_store.assist.source import Source

MAX_HINTS = 100


class Review:
    def __init__(self, question: Question) -> None:
        self._context = question.context
        self._source = Source(question.text)
        self._roles = Roles(self._source, question.context)

    def hints(self) -> Hints:
        problems = list(self._problems())
        found = sorted(
            [*problems, *self._mistakes()], key=lambda hint: (hint.severity != "error", hint.severity == "unused")
        )
        kept = sorted(found[:MAX_HINTS], key=lambda hint: (hint.span.line, hint.span.column))
        return Hints(hints=kept, left_out=sum(hint.severity != "unused" for hint in found[MAX_HINTS:]))

    def formatted(self) -> Formatted:
        return Formatted(text=ruff.formatted(self._source))

    def _problems(self) -> Iterator[Hint]:
        """What the draft's checks say of this text, in their words, so that the editor shows each fault once."""
        script = self._context.script
        scripts = self._context.scripts | {script: self._source.text}
        kinds: list[ScriptKind | None] = [*self._context.kinds] or [self._roles.kind]
        found = (each for kind in kinds for each in script_problems(scripts, script, kind))
        for problem in dict.fromkeys(found):
            if problem.file == script_path(script):
                span = self._source.span_of_line(problem.line or 1)
                yield Hint(span=span, severity="error", message=problem.message, rule="problem")

    def _mistakes(self) -> Iterator[Hint]:
        if not (root := tree_of(self._source.text)):
            return  # it is among the problems
        tree, roles, fields = Tree(self._source, root), self._roles, self._context.fields
        yield from ruff.ruff_hints(self._source, ["value", "tracker_api"] if roles.kind == "field_validator" else [])
        yield from sdk_hints(tree, roles)
        yield from run_hints(tree, roles)
        yield from unreachable_lines(tree)
        yield from misspelt_slots(tree, roles, self._context.slots)
        if fields is not None:
            yield from unknown_fields(tree, roles, fields)
            yield from fields_as_attributes(tree, roles, fields)
            yield from unguarded_reads(tree, roles, fields)
