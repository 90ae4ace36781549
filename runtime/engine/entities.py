"""Finds a bot's entities in a message."""

from functools import lru_cache

from runtime.bot import patterns
from runtime.bot.language import Entity
from runtime.engine.answers import Expected, Unreadable
from runtime.engine.answers.mentions import mentions
from runtime.engine.answers.spelling import fold
from runtime.engine.commands import Command
from runtime.engine.intents import words_of
from runtime.engine.mentions import EntityMention
from runtime.engine.turn import Turn


def find_entities(turn: Turn, command: Command | None) -> list[EntityMention]:
    """A command such as /inform{"city": "Bonn"} names its entities itself."""
    found = []
    for entity in turn.bot.settings.entities:
        given = (command.values or {}).get(entity.name) if command else _in_text(turn, entity)
        for value in given if isinstance(given, list) else () if given is None else [given]:
            found.append(EntityMention(entity.name, value, 0, len(turn.text)))
    return found


def _in_text(turn: Turn, entity: Entity) -> list[object]:
    values: list[object] = []
    if entity.values:
        known = tuple((v, v) if isinstance(v, str) else (v.value, v.value, *v.synonyms) for v in entity.values)
        values += _known_values(words_of(fold(turn.text)), *_index(known))
    for _, pattern in entity.patterns():
        values += patterns.found_in(pattern, turn.text) if pattern else []
    if entity.type:
        typed = mentions(turn.text, Expected(entity.type, turn.bot.settings.language, turn.now))
        values += [mention.value for mention in typed if not isinstance(mention.value, Unreadable)]
    return list(dict.fromkeys(values))


@lru_cache(maxsize=256)
def _index(known: tuple[tuple[str, ...], ...]) -> tuple[dict[tuple[str, ...], str], int]:
    by_words = {words_of(fold(spelling)): value for value, *spellings in known for spelling in spellings}
    return by_words, max(map(len, by_words))


def _known_values(words: tuple[str, ...], by_words: dict[tuple[str, ...], str], longest: int) -> list[object]:
    """The longest spelling wins, so that "New York" is not "York"."""
    values: list[object] = []
    start = 0
    while start < len(words):
        length = next((n for n in range(longest, 0, -1) if words[start : start + n] in by_words), 0)
        if length:
            values.append(by_words[words[start : start + length]])
        start += length or 1
    return values
