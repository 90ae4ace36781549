"""The `redact` rules of bot.yaml."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, create_model

from runtime.bot.parts import AnyCase, Faults, Referring
from runtime.sdk.redaction import PRESETS, REPLACEMENT, BadPattern, Preset, Rule
from runtime.sdk.redaction.patterns import prepared
from runtime.sdk.redaction.phrases import units
from runtime.translation import tr

MAX_PATTERNS = 100
MAX_PHRASE_CHARACTERS = 200_000
MAX_REPLACEMENT_CHARACTERS = 200


class _RedactRule(Referring):
    phrase: str | None = None
    """Found in any letter case, and with any white space between its words."""
    phrases: list[str] | None = None
    pattern: str | None = None
    """A regular expression."""
    preset: Annotated[Preset, AnyCase] | None = None
    whole_words: bool = False
    """Whether a phrase must not be part of a longer word."""

    @property
    def rule(self) -> Rule:
        pattern, replacement = PRESETS[self.preset] if self.preset else self.pattern, getattr(self, "with")
        return Rule(
            phrases=(self.phrase,) if self.phrase else tuple(self.phrases or ()),
            patterns=(pattern,) if pattern else (),
            whole_words=self.whole_words,
            replacement=REPLACEMENT if replacement is None else replacement,
        )

    def faults(self) -> Faults:
        if sum(kind is not None for kind in (self.phrase, self.phrases, self.pattern, self.preset)) != 1:
            yield (), tr("a rule has exactly one of `phrase`, `phrases`, `pattern` and `preset`")
        elif self.phrase is not None or self.phrases is not None:
            if not any(map(units, self.rule.phrases)):
                yield ("phrase" if self.phrases is None else "phrases",), tr("the rule has no phrase")
        elif self.whole_words:
            yield ("whole_words",), tr("this is for phrases; in a pattern, write \\b at the edge of a word")
        if self.pattern == "":
            yield ("pattern",), tr("the rule has no pattern")
        elif self.pattern and (fault := _fault_of(self.pattern)):
            yield ("pattern",), fault
        if len(self.rule.replacement) > MAX_REPLACEMENT_CHARACTERS:
            yield ("with",), tr("a replacement has at most {most} characters", most=MAX_REPLACEMENT_CHARACTERS)


if TYPE_CHECKING:
    RedactRule = _RedactRule
else:
    # `with` is a keyword. Under an alias, the key would depend on how each caller serialises the rule.
    _with = Field(None, description=f"The text that is sent in place of a match; by default {REPLACEMENT}.")
    RedactRule = create_model("RedactRule", __base__=_RedactRule, **{"with": (str | None, _with)})


def _fault_of(pattern: str) -> str | None:
    try:
        prepared(pattern)
    except BadPattern as error:
        return str(error)
    return None


def excess(rules: Sequence[RedactRule]) -> str | None:
    """Why these are too many, if they are."""
    if sum(rule.pattern is not None or rule.preset is not None for rule in rules) > MAX_PATTERNS:
        return tr("a bot has at most {most} patterns; put plain words into a list of phrases", most=MAX_PATTERNS)
    if sum(len(phrase) for rule in rules for phrase in rule.rule.phrases) > MAX_PHRASE_CHARACTERS:
        return tr("a bot's phrases have at most {most:,} characters together", most=MAX_PHRASE_CHARACTERS)
    return None
