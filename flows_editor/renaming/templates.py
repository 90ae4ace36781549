"""Renames within templates and conditions, token by token. Plain text, comments and raw blocks stay as they are."""

import json
import re
from collections.abc import Callable, Iterator

from flows_editor.renaming.results import Rewritten
from runtime.bot.comparing import STRING
from runtime.bot.responses import json_or_text
from runtime.bot.tags import Tag, tags_of
from runtime.bot.value_names import KINDS
from runtime.translation import tr


def _found(tags: list[Tag], fits: Callable[[Tag, int], bool]) -> Iterator[re.Match[str]]:
    return (token for tag in tags for index, token in enumerate(tag.tokens) if fits(tag, index))


def rename_variable(text: str, old: str, new: str, is_condition: bool) -> Rewritten:
    if old in KINDS:  # in a template, that word never meant the slot
        return Rewritten(text)
    tags = tags_of(text, is_condition)
    found = list(_found(tags, lambda tag, index: tag.word(index) == old and tag.is_variable(index)))
    if found and (clash := {old, new} & {name for tag in tags for name in tag.own_names()}):
        return Rewritten(text, tr("The template has a variable of its own named {name}.", name=min(clash)))
    for token in reversed(found):
        text = text[: token.start()] + new + text[token.end() :]
    return Rewritten(text)


def rename_compared(text: str, variable: str, old: str, new: str, is_condition: bool) -> Rewritten:
    """Renames the text that a variable is compared with, as in `latest_intent == 'book'` or `in ['book', 'ask']`."""

    def is_compared(tag: Tag, index: int) -> bool:
        if tag.word(index) not in (f"'{old}'", f'"{old}"'):
            return False
        if tag.word(index + 1) in ("==", "!=") and tag.word(index + 2) == variable:
            return True
        while tag.word(index - 1) in (",", "[", "(") or tag.word(index - 1)[:1] in ("'", '"'):
            index -= 1
        left = index - 3 if tag.word(index - 2) == "not" else index - 2
        return tag.word(index - 1) in ("==", "!=", "in") and tag.word(left) == variable

    return _with_quoted(text, list(_found(tags_of(text, is_condition), is_compared)), new)


def rename_key(text: str, variable: str, old: str, new: str, is_condition: bool) -> Rewritten:
    """As in `latest_entities['city']`, `latest_entities.get('city')`, `'city' in latest_entities` and `.city`."""

    def is_quoted_key(tag: Tag, index: int) -> bool:
        before, after = ([tag.word(index + step * side) for step in range(1, 5)] for side in (-1, 1))
        return tag.word(index) in (f"'{old}'", f'"{old}"') and (
            before[:2] == ["[", variable]
            or before == ["(", "get", ".", variable]
            or after[:2] == ["in", variable]
            or after[:3] == ["not", "in", variable]
        )

    def is_attribute(tag: Tag, index: int) -> bool:
        return [tag.word(index - 2), tag.word(index - 1), tag.word(index)] == [variable, ".", old]

    for token in reversed(list(_found(tags_of(text, is_condition), is_attribute))):
        start = text.rindex(".", 0, token.start())
        text = text[:start] + (f".{new}" if new.isidentifier() else f"['{new}']") + text[token.end() :]
    return _with_quoted(text, list(_found(tags_of(text, is_condition), is_quoted_key)), new)


def _with_quoted(text: str, tokens: list[re.Match[str]], new: str) -> Rewritten:
    for token in reversed(tokens):
        quote = token[0][0]
        escaped = new.replace("\\", "\\\\").replace(quote, f"\\{quote}")
        text = text[: token.start() + 1] + escaped + text[token.end() - 1 :]
    return Rewritten(text)


def within_json(written: str, rewrite: Callable[[str], Rewritten]) -> Rewritten:
    """Each text in JSON is a template, and what is no JSON is one as a whole. The spacing stays."""
    if json_or_text(written) == written:
        return rewrite(written)
    doubts = []

    def rewritten(token: re.Match[str]) -> str:
        text, doubt = rewrite(before := json.loads(token[0]))
        doubts.append(doubt)
        return token[0] if text == before else json.dumps(text, ensure_ascii=False)

    return Rewritten(re.sub(STRING, rewritten, written, flags=re.VERBOSE), next(filter(None, doubts), None))
