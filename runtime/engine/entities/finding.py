"""Gathers what each entity finds, and settles who gets the words that several want."""

from collections.abc import Iterator
from itertools import groupby

from runtime.bot import patterns
from runtime.bot.language import Entity
from runtime.engine.answers import Expected, Unreadable
from runtime.engine.answers.dimensions import readings
from runtime.engine.answers.mentions import mentions
from runtime.engine.commands import Command
from runtime.engine.entities.labels import labelled, run_of
from runtime.engine.entities.lexicon import Context, Vocabulary, lexicon_of
from runtime.engine.entities.new_values import Message, in_contexts, whole_message
from runtime.engine.entities.question import asked_mappings, asking_form
from runtime.engine.entities.words import SMALL_WORDS, spelling_of, words_in
from runtime.engine.forms.by_rules import wants_to_cancel
from runtime.engine.intents import intents_of
from runtime.engine.mentions import ANSWER, DUCKLING, EntityMention
from runtime.engine.turn import Turn

_READ = ("type", DUCKLING)


def find_entities(turn: Turn, command: Command | None) -> list[EntityMention]:
    """In the message's order. Routing takes back an `answer` if the message turns out to mean something else."""
    if not turn.bot.settings.entities:
        return []
    lexicon = lexicon_of(turn.bot)
    if command:
        return [mention for mention in _given(turn.text, command) if mention.entity in lexicon.entities]
    words = words_in(turn.text)
    message = Message(turn.text, words, tuple(word.folded for word in words), turn.bot.settings.language, lexicon)
    form = asking_form(turn)
    wanted = [mapping for mapping in asked_mappings(form) if mapping.source == "entity"]
    asked = [name for mapping in wanted if (name := mapping.entity or "") in lexicon.entities]
    found: list[EntityMention] = []
    for known in lexicon.entities.values():
        found += _read(turn, known.entity)
        found += _matched(turn.text, known)
        found += _listed(message, known, is_asked=known.entity.name in asked)
    found += [new for known in lexicon.entities.values() for new in _new(message, known, found)]
    if not form and not found:
        found += _unasked_answer(turn, message)
    elif len(set(asked)) == 1:
        found += _answer(turn, message, lexicon.entities[asked[0]], found)
    return labelled(_settled(found, message, asked), message, wanted)


def _given(text: str, command: Command) -> Iterator[EntityMention]:
    for name, given in (command.values or {}).items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None:
                yield EntityMention(name, value, text.find("{"), text.rfind("}") + 1)


def _read(turn: Turn, entity: Entity) -> Iterator[EntityMention]:
    language = turn.bot.settings.language
    if entity.type:
        for mention in mentions(turn.text, Expected(entity.type, language, turn.now)):
            if not isinstance(mention.value, Unreadable):
                yield EntityMention(entity.name, mention.value, mention.start, mention.end, extractor="type")
    if entity.dimension:
        for start, end, value, details in readings(turn.text, entity.dimension, language, turn.now):
            yield EntityMention(entity.name, value, start, end, details=details, extractor=DUCKLING)


def _matched(text: str, known: Vocabulary) -> Iterator[EntityMention]:
    for _, pattern in known.entity.patterns():
        for start, end in patterns.spans_in(pattern, text) if pattern else ():
            yield _mention(text, known, start, end, "pattern")


def _listed(message: Message, known: Vocabulary, *, is_asked: bool) -> Iterator[EntityMention]:
    for first, last, listed in known.values.within(message.folded):
        if listed.needs_context and not is_asked:
            contexts = known.contexts.around(message.folded, first, last)
            if not any(context.weight or last - first == len(message.words) for context in contexts):
                continue
        yield _mention(message.text, known, *message.span((first, last)), "values")


def _new(message: Message, known: Vocabulary, found: list[EntityMention]) -> list[EntityMention]:
    if not (known.entity.open and known.entity.contexts):
        return []
    runs = in_contexts(message, known, _taken(message, known, found))
    return [_mention(message.text, known, *message.span(run), "context") for run in runs]


def _answer(turn: Turn, message: Message, known: Vocabulary, found: list[EntityMention]) -> list[EntityMention]:
    if not known.entity.open or wants_to_cancel(turn.text) or not (run := whole_message(message, known)):
        return []
    start, end = message.span(run)
    own = [mention for mention in found if mention.entity == known.entity.name]
    if any(mention.extractor != "values" or (mention.start, mention.end) == (start, end) for mention in own):
        return []
    is_one_phrase = SMALL_WORDS.isdisjoint(message.folded[slice(*run)]) and all(
        map(message.joins, range(run[0] + 1, run[1]))
    )
    if (own and not is_one_phrase) or len(own) > 1:  # "Bonn and Rome" are two
        return []
    if not known.is_free_text and not _taken(message, known, found).isdisjoint(range(*run)):
        return []
    example_of = intents_of(turn.bot).with_example(turn)
    if example_of and example_of not in message.lexicon.uses_of(known.entity.name):
        return []
    return [_mention(message.text, known, start, end, ANSWER)]


def _unasked_answer(turn: Turn, message: Message) -> list[EntityMention]:
    """Of the entities that can be a whole message, it is of the one whose values look most like it."""
    likeness = [
        (known.count_like(len(message.words), message.is_capitalised(0)), mention)
        for known in message.lexicon.entities.values()
        if Context((), ()) in known.contexts.meanings
        for mention in _answer(turn, message, known, [])
        if run_of(mention, message) == (0, len(message.words))
    ]
    best = [mention for score, mention in likeness if score == max(score for score, _ in likeness)]
    return best if len(best) == 1 else []


def _taken(message: Message, known: Vocabulary, found: list[EntityMention]) -> set[int]:
    """Words that cannot be a new value. What another open entity lists can: any origin may be a destination."""
    has_numbers = "number" in known.shapes
    sure = (
        mention
        for mention in found
        if mention.entity != known.entity.name
        and not (mention.extractor == "values" and message.lexicon.entities[mention.entity].entity.open)
        and not (has_numbers and mention.extractor in _READ and isinstance(mention.value, int | float))
    )
    return {index for mention in sure for index in range(*run_of(mention, message))}


def _mention(text: str, known: Vocabulary, start: int, end: int, extractor: str) -> EntityMention:
    """A synonym gives its value. Otherwise an open entity keeps the user's spelling, and a closed one its own."""
    value = text[start:end]
    listed = known.values.meanings.get(spelling_of(value))
    if listed and (listed.is_synonym or not (known.entity.open or value in known.as_written)):
        value = listed.value
    return EntityMention(known.entity.name, value, start, end, extractor=extractor)


def _settled(found: list[EntityMention], message: Message, asked: list[str]) -> list[EntityMention]:
    """The longest wins, so that "New York" is not "York". A dimension yields only to another, and a type to none."""

    def claim(mention: EntityMention) -> tuple[int, bool, bool]:
        context = message.lexicon.entities[mention.entity].contexts.best(message.folded, *run_of(mention, message))
        return context.weight if context else 0, mention.entity in asked, mention.extractor != "context"

    owners: dict[int, list[EntityMention]] = {}
    kept: list[EntityMention] = []
    found = sorted(found, key=lambda mention: (mention.start - mention.end, mention.start))
    for (start, end), same_words in groupby(found, key=lambda mention: (mention.start, mention.end)):
        longer = {(m.entity, m.extractor) for at in range(start, end) for m in owners.get(at, ())}
        rivals = list({mention.entity: mention for mention in reversed(list(same_words))}.values())[::-1]
        winners = [
            mention
            for mention in rivals
            if mention.extractor in _READ
            and not any(name == mention.entity or by == mention.extractor == DUCKLING for name, by in longer)
        ]
        if not longer and (worded := [(claim(m), m) for m in rivals if m.extractor not in _READ]):
            strongest = max(strength for strength, _ in worded)
            winners += [mention for strength, mention in worded if strength == strongest]
        for at in range(start, end) if winners else ():
            owners.setdefault(at, []).extend(winners)
        kept += winners
    return sorted(kept, key=lambda mention: mention.start)
