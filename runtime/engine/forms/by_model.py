"""Reads a message to a form with one model call, which decides on values, corrections and asides together."""

import re
from typing import Any, cast

from runtime.bot.slots import FieldType, FormField
from runtime.engine.answers import Unreadable
from runtime.engine.answers.context import is_question
from runtime.engine.answers.mentions import mentions
from runtime.engine.answers.spelling import fold
from runtime.engine.forms.by_rules import answer, mentions_cancelling
from runtime.engine.forms.grounding import CLAIMING, grounded, overlooked_answer
from runtime.engine.forms.in_passing import has_doubts
from runtime.engine.forms.offer import Offer, Wish
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.intents import intents_of
from runtime.engine.model_calls import ModelCall, arguments_of, function, function_name, quoted, reading_task
from runtime.engine.ports import Json, ModelRequest
from runtime.engine.words import words_of

MAX_INTENTS_OFFERED = 20
_REQUEST = re.compile(r"\b(?:tell me|let me know|wonder|like to know|sag(?:en)?|wüsste|wissen)\b", re.IGNORECASE)
PARAMETERS: dict[FieldType, Json] = {
    "text": {"type": "string"},
    "integer": {"type": "integer"},
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "date": {"type": "string", "description": "YYYY-MM-DD"},
    "time": {"type": "string", "description": "HH:MM, 24-hour clock"},
    "datetime": {"type": "string", "description": "YYYY-MM-DDTHH:MM"},
    "email": {"type": "string", "description": "email address"},
    "phone": {"type": "string", "description": "phone number"},
    "choice": {"type": "string"},
    "list": {"type": "array", "items": {"type": "string"}},
}
WISHES: dict[Wish, str] = {
    "question": "asks you something",
    "why": "asks why you need the value",
    "keep": "confirms the values as they are",
    "change": "wants to change a value but gives no new one",
    "cancel": "gives up the whole form",
}
TASK = (
    "The user is filling in a form. Call the function with the values that their message gives or corrects, "
    "and with no others. Never guess or make up a value."
)


async def ask_model(form: OpenForm) -> Offer:
    turn, name = form.turn, function_name("fill", form.node.id)
    messages = await reading_task(turn, f"{TASK} {turn.render(form.node.prompt)}".strip(), progress(form))
    # Left to choose, small models talk in place of calling; so the call is required, and all that it says is checked.
    call = ModelCall(turn, ModelRequest(messages, [form_function(form)], "required"))
    if not (calls := [made for made in await call.tool_calls() if made.name == name]):
        return _without_call(form, call.text)
    arguments = {key: value for made in calls for key, value in arguments_of(made).items()}
    values = grounded(form, turn.text, {key: arguments.get(key) for key in field_parameters(form)})
    is_aside = arguments.get("_wish") in ("cancel", "change") or arguments.get("_intent") not in (None, "none")
    if not (values or is_aside):
        values = overlooked_answer(form, turn.text, {key: v for key, v in arguments.items() if not key.startswith("_")})
    # Small models fill in every key, so a plain answer is not also a question or a wish for another flow.
    plain_answer = bool(values) and not is_question(fold(turn.text)) and not _REQUEST.search(turn.text)
    intent = arguments.get("_intent")
    if intent in _other_intents(form) and (not plain_answer or intents_of(turn.bot).is_named_in(turn.text, intent)):
        turn.understood(intent, "model")
    wish = _wish(form, arguments.get("_wish"), bool(values), plain_answer)
    withdrawn = _withdrawn(form, arguments.get("_remove"), values)
    if not (values or wish or withdrawn or turn.intent) and form.asked and form.asked.type != "text":
        values = {form.asked.name: Unreadable()}  # so that the user hears what is needed
    return Offer(values, wish, withdrawn=withdrawn, calls=calls)


def _without_call(form: OpenForm, prose: str) -> Offer:
    """The model has talked in place of calling. If the message looks like an answer, rules read it."""
    text, asked = form.turn.text, form.asked
    if asked and asked.type == "text" and (values := overlooked_answer(form, text, {})):
        return Offer(values)
    if asked and asked.type in CLAIMING and not is_question(fold(text)) and mentions(text, form.expected(asked)):
        return answer(form)
    return Offer(wish="question" if prose else None)


def _wish(form: OpenForm, wish: Any, has_values: bool, plain_answer: bool) -> Wish | None:
    text = form.turn.text
    if wish == "cancel" and not has_values:
        # Answers are not thrown away on a model's word alone.
        is_plain = (mentions_cancelling(text) or not form.state.answers) and not is_question(fold(text))
        return "cancel" if is_plain else "perhaps_cancel"
    if wish == "keep" and form.state.phase == "confirming" and (has_doubts(text) or is_question(fold(text))):
        return None
    possible = {"question": not plain_answer, "why": not plain_answer, "keep": True, "change": not has_values}
    return cast(Wish, wish) if isinstance(wish, str) and possible.get(wish) else None


def _withdrawn(form: OpenForm, names: Any, values: dict[str, Any]) -> list[str]:
    listed = (field for field in form.node.fields if isinstance(names, list) and field.name in names)
    words = set(words_of(form.turn.text))
    meant = (field for field in listed if has_doubts(form.turn.text) or words & set(words_of(field.title)))
    return [field.name for field in meant if field.name not in values]


def progress(form: OpenForm) -> str:
    state = form.state
    text = f"Values so far: {quoted(form.turn.mask.slots({name: a.given for name, a in state.answers.items()}))}."
    if form.is_refused:
        text += " They were rejected as a whole; the user is to correct one."
    return f"{text} Asked for: {state.asked}." if state.asked else text


def _other_intents(form: OpenForm) -> list[str]:
    turn, intents = form.turn, intents_of(form.turn.bot)
    others = intents.available(turn, but=turn.state.stack[-1].flow)
    return sorted(intents.sharing_most_words(turn.text, others, MAX_INTENTS_OFFERED))


def form_function(form: OpenForm) -> Json:
    parameters = field_parameters(form)
    parameters["_wish"] = _one_of("Only if the user also does one of these.", {str(w): m for w, m in WISHES.items()})
    if others := _other_intents(form):
        meanings = {intent: intents_of(form.turn.bot).meaning(intent) for intent in others}
        parameters["_intent"] = _one_of("Only if the message is also about one of these.", meanings)
    if optional := [field.name for field in form.node.fields if not field.required]:
        names = {"type": "string", "enum": optional}
        parameters["_remove"] = {"type": "array", "items": names, "description": "Values that the user takes back."}
    return function(function_name("fill", form.node.id), "Records what the user has stated.", parameters)


def _one_of(lead: str, meanings: dict[str, str]) -> Json:
    listing = "; ".join(f"{name}: {meaning}" for name, meaning in meanings.items())
    return {"type": "string", "enum": ["none", *meanings], "description": f"{lead} {listing}"}


def field_parameters(form: OpenForm) -> Json:
    return {field.name: _parameter(form, field) for field in form.node.fields if form.is_read_by_type(field)}


def _parameter(form: OpenForm, field: FormField) -> Json:
    parameter = dict(PARAMETERS[field.type])
    if labels := list(form.choices(field)):
        parameter |= {"enum": labels} if field.type == "choice" else {"items": {"type": "string", "enum": labels}}
    response = form.turn.bot.responses.get(form.setting(field, "ask_response"))
    question = form.setting(field, "ask") or (response and response.variations[0].text)
    meaning, spelling = field.description or question or field.title, parameter.get("description")
    return parameter | {"description": f"{meaning} ({spelling})" if spelling else meaning}
