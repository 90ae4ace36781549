"""Finds the intent of a message that is no command and no exact example: by the model, or else by similarity."""

from collections.abc import Collection, Sequence

from runtime.bot.model import Bot
from runtime.bot.nodes import CallNode, FormNode, JumpNode
from runtime.bot.remembering import remembered
from runtime.engine.commands import command_text
from runtime.engine.events import MessageButton
from runtime.engine.forms.by_model import field_parameters
from runtime.engine.forms.grounding import grounded
from runtime.engine.forms.in_passing import values_in_passing
from runtime.engine.forms.offer import Offer
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.intents import intents_of
from runtime.engine.likeness import likely_intents
from runtime.engine.model_calls import ModelCall, arguments_of, function, function_name, reading_task
from runtime.engine.ports import FunctionCall, Json, ModelRequest
from runtime.engine.state import FormState
from runtime.engine.turn import Turn

MAX_OFFERED = 40
TASK = "Call the function that fits the user's message, with only those values that the user has stated."
NOTHING_FITS = function("none_of_these", "The message asks for none of the other functions.", {})


def routes_by_model(turn: Turn) -> bool:
    return turn.model is not None and turn.bot.settings.understanding == "auto" and not turn.mask.covers_message


async def classify(turn: Turn, among: Collection[str]) -> Offer:
    """Sets the turn's intent, if it finds one, and returns what the message offers to that intent's form."""
    if not among:
        return Offer()
    if not routes_by_model(turn):
        return await by_similarity(turn, among)
    functions = IntentFunctions(turn, among)
    request = ModelRequest(await reading_task(turn, TASK), [*functions.tools, NOTHING_FITS], "required")
    return functions.read(await ModelCall(turn, request).tool_calls())


async def by_similarity(turn: Turn, among: Collection[str]) -> Offer:
    if not (among and turn.text.strip()):
        return Offer()
    found = await likely_intents(turn, among)
    if len(found) != 1 and not (found and turn.bot.settings.close_calls == "best"):
        return Offer(unsure_between=found)
    turn.understood(found[0], "similarity")
    form = _first_form(turn, found[0])
    return Offer(values_in_passing(form) if form else {})


def intent_buttons(turn: Turn, intents: Sequence[str]) -> list[MessageButton]:
    known = intents_of(turn.bot).by_name
    return [MessageButton(title=next(iter(known[name].examples), name), payload=command_text(name)) for name in intents]


class IntentFunctions:
    """One function an intent, with the fields of the form that it starts, so that one call reads both."""

    def __init__(self, turn: Turn, among: Collection[str]) -> None:
        self._turn, self._intents, self.tools = turn, dict[str, str](), list[Json]()
        for number, intent in enumerate(sorted(intents_of(turn.bot).sharing_most_words(turn.text, among, MAX_OFFERED))):
            stem, meaning, parameters = _described(turn, intent)
            self._intents[name := f"{stem}_{number}"] = intent
            self.tools.append(function(name, meaning, parameters))

    def read(self, calls: Sequence[FunctionCall]) -> Offer:
        if not (call := next((call for call in calls if call.name in self._intents), None)):
            return Offer()
        self._turn.understood(self._intents[call.name], "model")
        form = _first_form(self._turn, self._intents[call.name])
        return Offer(grounded(form, self._turn.text, arguments_of(call)) if form and form.uses_model else {})


@remembered
def _descriptions(bot: Bot) -> dict[tuple[str, str | None], tuple[str, str, Json]]:
    return {}


def _described(turn: Turn, intent: str) -> tuple[str, str, Json]:
    """Its function's name, meaning and parameters. Of the turn, only the flow that it would start bears on them."""
    known, intents = _descriptions(turn.bot), intents_of(turn.bot)
    if (key := (intent, intents.flow_for(turn, intent))) not in known:
        form = _first_form(turn, intent)
        parameters = field_parameters(form) if form and form.uses_model else {}
        known[key] = function_name("start", intent), intents.meaning(intent), parameters
    return known[key]


def _first_form(turn: Turn, intent: str) -> OpenForm | None:
    flow = intents_of(turn.bot).flow_for(turn, intent)
    reached = [flow] if flow else []
    for name in reached:
        for node in turn.bot.flows[name].nodes:
            if isinstance(node, FormNode):
                return OpenForm(turn, node, FormState())
            if isinstance(node, CallNode | JumpNode) and node.flow not in reached:
                reached.append(node.flow)
    return None
