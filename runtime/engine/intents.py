"""The intents of a bot, and the flow that each starts. A flow's own trigger is an intent with the flow's id."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from runtime.bot.language import Intent, Trigger
from runtime.bot.model import Bot
from runtime.bot.remembering import remembered
from runtime.engine.ports import Examples
from runtime.engine.turn import Turn
from runtime.engine.words import words_of

MOST_SHARING = 100  # a word that more intents use tells none of them apart


@dataclass(frozen=True, slots=True)
class _AllBut(Collection[str]):
    """Costs nothing to make, however many there are."""

    names: Collection[str]
    left_out: set[str]

    def __contains__(self, name: object) -> bool:
        return name in self.names and name not in self.left_out

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.names if name not in self.left_out)

    def __len__(self) -> int:
        return len(self.names) - sum(name in self.names for name in self.left_out)


class Intents:
    """Indexed once per snapshot, so that a bot of many flows routes as fast as one of few."""

    def __init__(self, bot: Bot) -> None:
        self._triggers = {name: flow.trigger for name, flow in bot.flows.items() if flow.trigger}
        self.declared = {intent.name: intent for intent in bot.settings.intents}
        self.by_name: dict[str, Intent | Trigger] = {**self._triggers, **self.declared}
        self.examples: Examples = tuple((name, tuple(i.examples)) for name, i in self.by_name.items() if i.examples)
        self._spellings = {name.casefold(): name for name in self.by_name} | {name: name for name in self.by_name}
        self._flows: dict[str, list[str]] = {}
        # The narrowest trigger first, so that a handler for one field wins over a flow for any time.
        for flow, trigger in sorted(self._triggers.items(), key=lambda item: _breadth(item[1])):
            for intent in (flow, *trigger.intents):
                self._flows.setdefault(intent, []).append(flow)
        self._order = {name: number for number, name in enumerate(self.by_name)}
        self._with_flow = dict.fromkeys(name for name in self.by_name if name in self._flows)
        self._handlers = {flow: trigger for flow, trigger in self._triggers.items() if trigger.form or trigger.field}
        # Even the broadest trigger of each of these does not always apply.
        self._conditional = [
            name for name in self._with_flow if not all(_breadth(self._triggers[self._flows[name][-1]]))
        ]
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
        return intent in self.declared or self.flow_for(turn, intent) is not None

    def available(self, turn: Turn, but: str = "") -> Collection[str]:
        return _AllBut(self.by_name, {but, *(name for name in self._conditional if not self.is_available(turn, name))})

    def startable(self, turn: Turn) -> Collection[str]:
        return _AllBut(self._with_flow, {name for name in self._conditional if not self.flow_for(turn, name)})

    def for_open_form(self, turn: Turn) -> list[str]:
        """The intents of the handlers that apply only because this form or field is open."""
        handlers = self._handlers.items()
        return [intent for flow, trigger in handlers if _applies(turn, trigger) for intent in (flow, *trigger.intents)]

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
        """Filled up with those that share none."""
        scores: defaultdict[str, float] = defaultdict(float)
        for word in dict.fromkeys(words_of(text)):
            if len(sharing := self._by_word.get(word, ())) <= MOST_SHARING:
                for name in filter(among.__contains__, sharing):
                    scores[name] += 1 / len(sharing)
        best = sorted(scores, key=lambda name: (-scores[name], self._order[name]))
        return list(islice(chain(best, (name for name in among if name not in scores)), most))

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


intents_of = remembered(Intents)
