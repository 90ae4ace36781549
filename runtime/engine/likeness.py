"""Which intents a message resembles, given its entities and the question that it may answer."""

from collections.abc import Collection

from runtime.engine.answers.context import FILLERS, is_question
from runtime.engine.answers.spelling import fold
from runtime.engine.entities.lexicon import lexicon_of
from runtime.engine.entities.question import asked_mappings, asking_form
from runtime.engine.entities.words import SMALL_WORDS
from runtime.engine.forms.in_passing import has_doubts
from runtime.engine.intents import intents_of
from runtime.engine.mentions import ANSWER, EntityMention
from runtime.engine.short_replies import intent_of_short_reply
from runtime.engine.turn import Turn
from runtime.engine.words import words_of


async def likely_intents(turn: Turn, among: Collection[str]) -> list[str]:
    """The best first. Takes back an entity that was only guessed to be the answer, if the message means otherwise."""
    guess = next((mention for mention in turn.mentions if mention.extractor == ANSWER), None)
    bare = _intent_of_bare_value(turn, among)
    if bare and not guess:
        return [bare]
    found = await _by_examples(turn, among)
    if guess:
        if _stands(turn, guess, found[0] if found else None):
            found = [bare] if bare else [i for i in found if i in lexicon_of(turn.bot).uses_of(guess.entity)]
        else:
            turn.mentions.remove(guess)
    return _as_free_text(turn, found, among)


async def _by_examples(turn: Turn, among: Collection[str]) -> list[str]:
    if short := intent_of_short_reply(turn.bot, turn.text, among):
        return [short]
    intents = intents_of(turn.bot)
    inside, its_words = (not has_doubts(turn.text) and intents.with_example_inside(turn, among)) or (None, ())
    beside_values = set(filter(str.isalpha, words_of(_with_values_replaced(turn, {})))) - FILLERS
    if inside and beside_values and beside_values.issubset(its_words):
        return [inside]
    # The rest may matter more, as in "hi there, where is my parcel".
    for text in dict.fromkeys((turn.text, _in_known_terms(turn))):
        if found := await turn.services.matcher.match(text, intents.examples, among, turn.bot.settings.language):
            return [inside] if inside and inside in found else found
    return [inside] if inside else []


def _with_values_replaced(turn: Turn, replacements: dict[int, str]) -> str:
    """By each mention's index; by default with a space."""
    pieces, done = [], 0
    for index, mention in enumerate(turn.mentions):
        if mention.start >= done:
            pieces += [turn.text[done : mention.start], replacements.get(index, " ")]
            done = mention.end
    return "".join(pieces) + turn.text[done:]


def _in_known_terms(turn: Turn) -> str:
    """A value that no example has would make "my name is Grace Hopper" look like none of them."""
    replacements = {}
    for index, mention in enumerate(turn.mentions):
        usual = mention.extractor == "context" and lexicon_of(turn.bot).usual_value(mention.entity)
        replacements[index] = usual or turn.text[mention.start : mention.end]
    return _with_values_replaced(turn, replacements)


def _intent_of_bare_value(turn: Turn, among: Collection[str]) -> str | None:
    """For a message that is nothing but values: the intent whose examples are most like that."""
    if not turn.mentions:
        return None
    rest = words_of(_with_values_replaced(turn, {}))
    if turn.mentions[0].extractor != ANSWER and not {"please", "bitte", "and", "und"}.issuperset(rest):
        return None
    uses = lexicon_of(turn.bot).uses_of(turn.mentions[0].entity)
    bare = [intent for intent, use in uses.items() if use.among_small_words and intent in among]
    return max(bare, key=uses.__getitem__, default=None)


def _stands(turn: Turn, guess: EntityMention, intent: str | None) -> bool:
    lexicon = lexicon_of(turn.bot)
    if intent and (use := lexicon.uses_of(guess.entity).get(intent)) and use.among_small_words:
        return True
    typed = turn.text[guess.start : guess.end]
    is_name = typed.istitle() and lexicon.entities[guess.entity].is_capitalised
    if not asking_form(turn):
        return not intent and (is_name or any(map(str.isdecimal, typed)))
    # Embeddings put "Grace" near "gracias". A name gives way only to an intent that knows one of its words.
    return not intent or (is_name and not any(intents_of(turn.bot).uses_word(intent, w) for w in words_of(typed)))


def _as_free_text(turn: Turn, found: list[str], among: Collection[str]) -> list[str]:
    """Any text may be the answer that a field asks for, so it takes more than likeness to turn one away."""
    form = asking_form(turn)
    takes_text = [mapping for mapping in asked_mappings(form) if mapping.source == "text"]
    if not (form and form.node.follows_mappings and takes_text) or is_question(fold(turn.text)):
        return found
    if found:
        intent = found[0].partition("/")[0]
        is_taken = any(intent in m.intents if m.intents else intent not in m.not_intents for m in takes_text)
        if (is_taken and intent not in form.node.ignored_intents) or _is_plainly(turn, found[0]):
            return found
    if any(not mapping.intents for mapping in takes_text):
        return []
    with_examples = dict(intents_of(turn.bot).examples)
    return [
        intent for mapping in takes_text for intent in mapping.intents if intent in among and intent in with_examples
    ][:1]


def _is_plainly(turn: Turn, intent: str) -> bool:
    """Whether the intent's examples have most of the message's words, or one of them stands in it."""
    words = [word for word in words_of(turn.text) if word.isalpha() and fold(word) not in SMALL_WORDS]
    intents = intents_of(turn.bot)
    if not words or 2 * sum(intents.uses_word(intent, word) for word in words) > len(words):
        return True
    return bool(intents.with_example_inside(turn, [intent]) or intent_of_short_reply(turn.bot, turn.text, [intent]))
