"""Reads a message to a form with one model call, which decides on values, corrections and asides together."""

from typing import Any, cast, get_args

from runtime.bot.slots import FieldType, FormField
from runtime.engine.forms.by_rules import mentions_cancelling
from runtime.engine.forms.grounding import grounded
from runtime.engine.forms.offer import Offer, Wish
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.intents import intents_of
from runtime.engine.model_calls import ModelCall, arguments_of, conversation, function, function_name, quoted, today
from runtime.engine.ports import Json, ModelRequest

MAX_PROSE_CHARACTERS = 4000
MAX_INTENTS_OFFERED = 20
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
    "The user is filling in a form. Call the function with the values that their last message gives or corrects, "
    "and with no others. Never guess or make up a value."
)


async def ask_model(form: OpenForm) -> Offer:
    turn, name = form.turn, function_name("fill", form.node.id)
    messages = await conversation(turn, "\n".join(filter(None, [TASK, today(turn), turn.render(form.node.prompt)])))
    # What changes from turn to turn comes last, so that the server can reuse the rest of the prompt.
    messages[-2]["content"] += f"\n\n({progress(form)})"
    # Left to choose, small models talk in place of calling; so the call is required, and its values are checked.
    request = ModelRequest(messages, [form_function(form)], "required")
    if (call := await ModelCall(turn, request).decide(MAX_PROSE_CHARACTERS)) is None:
        return Offer()
    if not (calls := [made for made in call.completion.calls if made.name == name]):
        return Offer(prose=[] if call.completion.calls else call.chunks)
    arguments = {key: value for made in calls for key, value in arguments_of(made).items()}
    if (intent := arguments.get("_intent")) in _other_intents(form):
        turn.understood(cast(str, intent), "model")
    values = grounded(form, turn.text, {key: arguments.get(key) for key in field_parameters(form)})
    withdrawn = [field.name for field in form.node.fields if field.name in _listed(arguments.get("_remove"))]
    return Offer(values, _wish(form, arguments.get("_wish"), values), withdrawn=withdrawn, calls=calls)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _wish(form: OpenForm, wish: Any, values: dict[str, Any]) -> Wish | None:
    if wish == "cancel" and (values or (form.state.answers and not mentions_cancelling(form.turn.text))):
        return None if values else "perhaps_cancel"  # answers are not thrown away on a model's word alone
    return cast(Wish, wish) if wish in get_args(Wish) else None


def progress(form: OpenForm) -> str:
    state = form.state
    text = f"Values so far: {quoted(form.turn.mask.slots({name: a.given for name, a in state.answers.items()}))}."
    if form.is_refused:
        text += " They were rejected as a whole; the user is to correct one."
    return f"{text} Asked for: {state.asked}." if state.asked else text


def _other_intents(form: OpenForm) -> list[str]:
    turn, intents = form.turn, intents_of(form.turn.bot)
    others = [intent for intent in intents.available(turn) if intent != turn.state.stack[-1].flow]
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
    return {"type": "string", "enum": list(meanings), "description": f"{lead} {listing}"}


def field_parameters(form: OpenForm) -> Json:
    return {field.name: _parameter(form, field) for field in form.node.fields if not form.setting(field, "mappings")}


def _parameter(form: OpenForm, field: FormField) -> Json:
    parameter = dict(PARAMETERS[field.type])
    if labels := list(form.choices(field)):
        parameter |= {"enum": labels} if field.type == "choice" else {"items": {"type": "string", "enum": labels}}
    meaning, spelling = field.description or form.setting(field, "ask") or field.title, parameter.get("description")
    return parameter | {"description": f"{meaning} ({spelling})" if spelling else meaning}
