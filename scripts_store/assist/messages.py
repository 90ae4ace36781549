"""What the editor asks about a script, and what it is told. Lines and columns count from 1, columns in UTF-16."""

from typing import Literal

from pydantic import BaseModel

from runtime.sdk.kinds import ScriptKind

Topic = Literal["completions", "completion_details", "hover", "signature", "hints", "formatted"]
FAILED = b"!"
"""Opens the line that a helper process writes in place of an answer."""

SuggestionKind = Literal["slot", "module", "class", "function", "variable", "property", "argument", "keyword"]


class KnownSlot(BaseModel):
    type: str = "Any"
    """As Python spells it."""
    about: str = ""
    choices: tuple[str, ...] = ()
    optional: bool = False
    when: str | None = None
    decided_by: tuple[str, ...] = ()
    """The fields whose values decide whether this one is asked."""


class ScriptContext(BaseModel):
    """What the rest of the bot says about a script."""

    bot: str
    script: str
    kinds: list[ScriptKind]
    """As what the bot uses it."""
    value_types: list[str]
    """Of the fields that it validates."""
    fields: dict[str, KnownSlot] | None
    """Of the forms that it validates; None if there is no such form."""
    slots: dict[str, KnownSlot]
    scripts: dict[str, str]
    """Those that it may import."""


class Question(BaseModel):
    topic: Topic
    context: ScriptContext
    text: str
    language: str = "en"
    line: int = 1
    column: int = 1
    label: str = ""
    """The suggestion whose details are wanted."""


class Span(BaseModel):
    line: int
    column: int
    end_line: int
    end_column: int


class Explanation(BaseModel):
    code: str
    text: str = ""
    """Plain text, with code in backticks."""


class Suggestion(BaseModel):
    label: str
    kind: SuggestionKind
    detail: str = ""


class Completions(BaseModel):
    span: Span
    """The word that a suggestion replaces."""
    suggestions: list[Suggestion]
    """The likeliest first. They are not narrowed down to what has been typed of the word."""


class Hover(Explanation):
    span: Span


class Signature(Explanation):
    parameters: list[tuple[int, int]]
    """Where each begins and ends in `code`."""
    active: int | None


class Replacement(BaseModel):
    span: Span
    text: str


class QuickFix(BaseModel):
    title: str
    edits: list[Replacement]


class Hint(BaseModel):
    span: Span
    severity: Literal["error", "warning", "unused"]
    message: str
    rule: str
    fix: QuickFix | None = None


class Hints(BaseModel):
    hints: list[Hint]
    left_out: int = 0


class Formatted(BaseModel):
    text: str | None
    """None if the script has a syntax error."""
