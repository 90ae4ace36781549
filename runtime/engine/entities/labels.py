"""Gives values their roles and groups."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

from runtime.bot.slots import Mapping
from runtime.engine.entities.lexicon import Contexts
from runtime.engine.entities.new_values import Message, Run
from runtime.engine.mentions import EntityMention


def run_of(mention: EntityMention, message: Message) -> Run:
    first = bisect_right(message.words, mention.start, key=lambda word: word.end)
    return first, bisect_left(message.words, mention.end, key=lambda word: word.start)


def labelled(mentions: list[EntityMention], message: Message, wanted: list[Mapping]) -> list[EntityMention]:
    """The words around a value decide; else the question that it answers; else, for a group, the value before."""
    result: list[EntityMention] = []
    open_group = None
    for mention in mentions:
        known, run = message.lexicon.entities[mention.entity], run_of(mention, message)
        (role, any_role), (group, any_group) = (_label(each, message, run) for each in (known.roles, known.groups))
        asked = [mapping for mapping in wanted if mapping.entity == mention.entity]
        if asked:
            any_role = any_role if any(mapping.role == any_role for mapping in asked) else asked[0].role
            any_group = any_group if any(mapping.group == any_group for mapping in asked) else asked[0].group
        if not group and any(label.name == open_group for label in known.entity.groups):
            group = open_group
        result.append(replace(mention, role=role or any_role, group=group or any_group))
        open_group = result[-1].group or open_group
    return result


def _label(contexts: Contexts[str], message: Message, run: Run) -> tuple[str | None, str | None]:
    """The one that words speak for, or else the one that fits any value."""
    if (context := contexts.best(message.folded, *run)) is None:
        return None, None
    return (contexts.meanings[context], None) if context.weight else (None, contexts.meanings[context])
