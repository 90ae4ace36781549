"""Finds the flow that a message asks for."""

import re
from dataclasses import dataclass, field
from typing import Any
from weakref import finalize

from runtime.bot.model import Bot, Flow, Trigger
from runtime.bot.nodes import FormNode
from runtime.engine.forms.grounding import grounded
from runtime.engine.forms.open_form import OpenForm
from runtime.engine.forms.understanding import field_parameters, today
from runtime.engine.model_calls import ModelCall, arguments_of, conversation, function, quoted
from runtime.engine.ports import Json, ModelRequest
from runtime.engine.state import FormState
from runtime.engine.turn import Turn

MAX_FLOWS_OFFERED = 40
MAX_PROSE_CHARACTERS = 400
TASK = (
    "Decide what the user's last message asks for. If one of the functions fits, call it, with only those values "
    "that the user has stated. If none fits, call no function and reply with the single word: none."
)


@dataclass(frozen=True, slots=True)
class Route:
    flow: str
    values: dict[str, Any] = field(default_factory=dict)


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


class Router:
    """The triggers of one snapshot, indexed so that a bot of many flows routes as fast as one of few."""

    def __init__(self, bot: Bot) -> None:
        self.triggers: dict[str, Trigger] = {name: flow.trigger for name, flow in bot.flows.items() if flow.trigger}
        self._by_name = {name.casefold(): name for name in self.triggers} | {name: name for name in self.triggers}
        self._by_example: dict[tuple[str, ...], str] = {}
        self._by_word: dict[str, set[str]] = {}
        for name, trigger in self.triggers.items():
            for words in filter(None, map(_words, trigger.examples)):
                self._by_example.setdefault(words, name)
            for word in _words(" ".join([name, trigger.description or "", *trigger.examples])):
                self._by_word.setdefault(word, set()).add(name)
        self._lengths = {len(words) for words in self._by_example if len(words) > 1}

    def by_name(self, name: str) -> str | None:
        return self._by_name.get(name) or self._by_name.get(name.casefold())

    def by_example(self, text: str) -> str | None:
        return self._by_example.get(_words(text))

    def by_contained_example(self, text: str) -> str | None:
        """The one flow with an example of several words that stands whole in the message."""
        words = _words(text)
        runs = (words[start : start + length] for length in self._lengths for start in range(len(words) - length + 1))
        found = {self._by_example[run] for run in runs if run in self._by_example}
        return found.pop() if len(found) == 1 else None

    def closest(self, text: str, most: int) -> list[str]:
        scores = dict.fromkeys(self.triggers, 0.0)
        for word in set(_words(text)):
            for name in self._by_word.get(word, ()):
                scores[name] += 1 / len(self._by_word[word])
        return sorted(scores, key=lambda name: -scores[name])[:most]


_routers: dict[int, Router] = {}


def router_of(bot: Bot) -> Router:
    if id(bot) not in _routers:
        _routers[id(bot)] = Router(bot)
        finalize(bot, _routers.pop, id(bot))
    return _routers[id(bot)]


async def route(turn: Turn, text: str) -> Route | None:
    router = router_of(turn.bot)
    if router.triggers and turn.model and turn.bot.settings.understanding == "auto":
        return await _ask_model(turn, router.closest(text, MAX_FLOWS_OFFERED))
    return Route(flow) if (flow := router.by_contained_example(text)) else None


async def _ask_model(turn: Turn, candidates: list[str]) -> Route | None:
    # Function names allow less than flow ids do; the number keeps them apart.
    names = {f"start_{re.sub(r'[^A-Za-z0-9_-]', '_', flow):.50}_{n}": flow for n, flow in enumerate(sorted(candidates))}
    tools = [_flow_function(name, turn.bot.flows[flow]) for name, flow in names.items()]
    request = ModelRequest(await conversation(turn, f"{TASK} {today(turn)}"), tools)
    decision = await ModelCall(turn, request).decide(MAX_PROSE_CHARACTERS)
    for call in decision.completion.calls if decision else ():
        if call.name in names:
            return Route(names[call.name], _given_values(turn, names[call.name], arguments_of(call)))
    return None


def _first_form(flow: Flow) -> FormNode | None:
    return next((node for node in flow.nodes if isinstance(node, FormNode)), None)


def _given_values(turn: Turn, flow: str, values: dict[str, Any]) -> dict[str, Any]:
    form = _first_form(turn.bot.flows[flow])
    return grounded(OpenForm(turn, form, FormState()), turn.message.text or "", values) if form else {}


def _flow_function(name: str, flow: Flow) -> Json:
    trigger = flow.trigger or Trigger()
    examples = f"For messages like {quoted(trigger.examples[:5])}." if trigger.examples else ""
    form = _first_form(flow)
    parameters = field_parameters(form) if form and form.understanding != "rules" else {}
    return function(name, f"{trigger.description or ''} {examples}".strip(), parameters)
