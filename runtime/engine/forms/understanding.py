"""Finds what a message offers to the open form: by rules where they suffice, or else with one model call."""

from collections import Counter
from typing import Any

from runtime.bot.slots import FormField, Mapping
from runtime.engine.answers import Unreadable
from runtime.engine.forms import by_rules
from runtime.engine.forms.by_model import ask_model
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.intents import intents_of
from runtime.engine.mappings import Situation, entity_of, mapped_value
from runtime.engine.ports import StepFailed
from runtime.engine.routing import by_similarity


async def understand(form: OpenForm) -> Offer:
    """Also sets the turn's intent, if the message has one."""
    turn, intents = form.turn, intents_of(form.turn.bot)
    if form.node.follows_mappings and not (form.uses_model and not turn.mask.covers_message):
        if intent := intents.with_example(turn):
            turn.understood(intent, "example")
        else:
            await by_similarity(turn, intents.available(turn))
        return Offer()
    bare = by_rules.bare_answer(form)
    if (intent := intents.with_example(turn)) and (bare is None or intent in _watched_intents(form)):
        turn.understood(intent, "example")
        return Offer()
    if offer := bare or by_rules.stock_phrase(form):
        return offer
    # The answer to a sensitive question goes to no model.
    if form.uses_model and not turn.mask.covers_message:
        try:
            offer, form.state.model_failed = await ask_model(form), False
        except StepFailed as error:
            if not form.state.model_failed:
                form.state.model_failed = True
                raise
            turn.record_failure(error.failure)  # the second in a row: rules get the user through the form
            turn.model = None
        else:
            return offer
    return await _without_model(form)


async def _without_model(form: OpenForm) -> Offer:
    turn, offer = form.turn, by_rules.answer(form)
    answered = offer.wish or any(not isinstance(value, Unreadable) for value in offer.values.values())
    # What can be an answer is one, unless the author has said that this form looks out for its intent.
    own = turn.state.stack[-1].flow
    among = set(_watched_intents(form)) - {own} if answered else intents_of(turn.bot).available(turn, but=own)
    routed = await by_similarity(turn, among)
    return routed if turn.intent or (routed.unsure_between and not answered) else offer


def _watched_intents(form: OpenForm) -> list[str]:
    mappings = (mapping for field in form.node.fields for mapping in form.setting(field, "mappings") or ())
    in_mappings = (intent for mapping in mappings for intent in (*mapping.intents, *mapping.not_intents))
    return [*form.node.ignored_intents, *in_mappings, *intents_of(form.turn.bot).for_open_form(form.turn)]


async def mapped_values(form: OpenForm, *, form_begins: bool = False) -> dict[str, Any]:
    mapped = [(field, mappings) for field in form.node.fields if (mappings := form.setting(field, "mappings"))]
    if not mapped:
        return {}
    taken = Counter(e for _, mappings in mapped for e in {entity_of(m) for m in mappings if m.source == "entity"})
    follows, values = form.node.follows_mappings, {}
    shared = frozenset(entity for entity, takers in taken.items() if takers > 1 and not follows)
    for field, mappings in mapped:
        is_asked = field.name == form.state.asked
        situation = Situation(form.slots, is_asked, form_begins, shared, form.ignores_message)
        own = _unshared(form, field) if follows and field.required and not is_asked else mappings
        if (value := await mapped_value(form.turn, field, own, situation)) is not None:
            values[field.name] = value
    return values


def _unshared(form: OpenForm, field: FormField) -> list[Mapping]:
    """If another field takes an entity in just the same way, it goes to the one that is asked."""
    others = (other for other in form.node.fields if other.required and other is not field)
    theirs = [m for other in others for m in form.setting(other, "mappings") or () if m.source == "entity"]
    return [mapping for mapping in form.setting(field, "mappings") if mapping not in theirs]
