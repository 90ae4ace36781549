"""The intents of a bot, and the flow that each starts. A flow's own trigger is an intent with the flow's id."""

import re
from collections.abc import Callable, Collection
from typing import TypeVar
from weakref import finalize

from runtime.bot.language import Intent, Trigger
from runtime.bot.model import Bot
from runtime.engine.ports import Examples
from runtime.engine.turn import Turn

T = TypeVar("T")


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


class Intents:
    """Indexed once per snapshot, so that a bot of many flows routes as fast as one of few."""

    def __init__(self, bot: Bot) -> None:
        self._triggers = {name: flow.trigger for name, flow in bot.flows.items() if flow.trigger}
        self._named = {intent.name: intent for intent in bot.settings.intents}
        self.by_name: dict[str, Intent | Trigger] = {**self._triggers, **self._named}
        self.examples: Examples = tuple((name, tuple(i.examples)) for name, i in self.by_name.items() if i.examples)
        self._spellings = {name.casefold(): name for name in self.by_name} | {name: name for name in self.by_name}
        self._flows: dict[str, list[str]] = {}
        # The narrowest trigger first, so that a handler for one field wins over a flow for any time.
        for flow, trigger in sorted(self._triggers.items(), key=lambda item: _breadth(item[1])):
            for intent in (flow, *trigger.intents):
                self._flows.setdefault(intent, []).append(flow)
        self._by_example: dict[tuple[str, ...], list[str]] = {}
        self._by_word: dict[str, set[str]] = {}
        for name, meaning in sorted(self.by_name.items(), key=lambda item: _breadth(item[1])):
            for words in filter(None, map(words_of, meaning.examples)):
                self._by_example.setdefault(words, []).append(name)
            for word in words_of(" ".join([name, meaning.description or "", *meaning.examples])):
                self._by_word.setdefault(word, set()).add(name)
        self._lengths = {len(words) for words in self._by_example if len(words) > 1}

    def flow_for(self, turn: Turn, intent: str | None) -> str | None:
        return next((flow for flow in self._flows.get(intent or "", ()) if _applies(turn, self._triggers[flow])), None)

    def is_available(self, turn: Turn, intent: str) -> bool:
        return intent in self._named or self.flow_for(turn, intent) is not None

    def available(self, turn: Turn) -> list[str]:
        return [intent for intent in self.by_name if self.is_available(turn, intent)]

    def for_open_form(self, turn: Turn) -> list[str]:
        """The intents of the handlers that apply only because this form or field is open."""
        narrow = (item for item in self._triggers.items() if item[1].form or item[1].field)
        return [intent for flow, trigger in narrow if _applies(turn, trigger) for intent in (flow, *trigger.intents)]

    def named(self, turn: Turn, name: str) -> str | None:
        intent = self._spellings.get(name) or self._spellings.get(name.casefold())
        return intent if intent and self.is_available(turn, intent) else None

    def with_example(self, turn: Turn) -> str | None:
        return next((i for i in self._by_example.get(words_of(turn.text), ()) if self.is_available(turn, i)), None)

    def with_example_inside(self, turn: Turn, among: Collection[str]) -> tuple[str, set[str]] | None:
        """The one intent with an example of several words that stands whole in the message, and those words."""
        words = words_of(turn.text)
        runs = (words[start : start + length] for length in self._lengths for start in range(len(words) - length + 1))
        found = [(intent, run) for run in runs for intent in self._by_example.get(run, ()) if intent in among]
        if len({intent for intent, _ in found}) != 1:
            return None
        return found[0][0], {word for _, run in found for word in run}

    def uses_word(self, intent: str, word: str) -> bool:
        return any(intent in self._by_word.get(form, ()) for form in (word, word.removesuffix("s"), f"{word}s"))

    def sharing_most_words(self, text: str, among: Collection[str], most: int) -> list[str]:
        scores = dict.fromkeys(among, 0.0)
        for word in set(words_of(text)):
            for name in scores.keys() & self._by_word.get(word, ()):
                scores[name] += 1 / len(self._by_word[word])
        return sorted(scores, key=lambda name: -scores[name])[:most]

    def is_named_in(self, text: str, intent: str) -> bool:
        return any(intent in self._by_word.get(word, ()) for word in words_of(text) if len(word) > 4)

    def meaning(self, intent: str) -> str:
        """For the model."""
        known = self.by_name[intent]
        examples = "; ".join(known.examples[: 2 if known.description else 4])
        return " ".join(filter(None, [known.description, examples and f"(like: {examples})"])) or intent


def _breadth(meaning: Intent | Trigger) -> tuple[bool, ...]:
    return (not meaning.field, not meaning.form, not meaning.when) if isinstance(meaning, Trigger) else (True,) * 3


def _applies(turn: Turn, trigger: Trigger) -> bool:
    if trigger.form or trigger.field:
        frame = turn.state.stack[-1] if turn.state.stack else None
        if not (frame and frame.form) or (trigger.form or frame.node) != frame.node:
            return False
        if trigger.field and trigger.field != frame.form.asked:
            return False
    return turn.holds(trigger.when)


def once_per_bot(index: Callable[[Bot], T]) -> Callable[[Bot], T]:
    """Keeps what `index` makes of a snapshot for as long as that lives."""
    indexed: dict[int, T] = {}

    def of(bot: Bot) -> T:
        if id(bot) not in indexed:
            indexed[id(bot)] = index(bot)
            finalize(bot, indexed.pop, id(bot))
        return indexed[id(bot)]

    return of


intents_of = once_per_bot(Intents)
