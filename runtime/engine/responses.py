"""Sends a named response."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from runtime.bot import expressions
from runtime.bot.expressions import Slots
from runtime.bot.parts import Button
from runtime.bot.responses import Variation, json_or_text
from runtime.engine.events import MessageButton
from runtime.engine.turn import Turn


@dataclass(slots=True)
class Wording:
    text: str = ""
    buttons: list[MessageButton] = field(default_factory=list)
    data: Any = None
    image: str | None = None
    attachment: Any = None
    cards: list["Wording"] = field(default_factory=list)

    @classmethod
    def of_card(cls, title: str, subtitle: str, buttons: list[MessageButton]) -> "Wording":
        return cls(f"{title} : {subtitle}", buttons)

    def say(self, turn: Turn) -> None:
        """Each part is a message of its own."""
        turn.say(self.text, self.buttons)
        turn.say("", data=self.data)
        turn.say("", image=self.image)
        turn.say("", attachment=self.attachment)
        for card in self.cards:
            card.say(turn)


@dataclass(frozen=True, slots=True)
class _Renderer:
    turn: Turn
    slots: Slots | None
    as_python: bool = False

    def text(self, template: str | None) -> str:
        how = expressions.render_as_python if self.as_python else expressions.render
        return self.turn.evaluated(how, template, self.slots) if template else ""

    def buttons(self, buttons: Sequence[Button]) -> list[MessageButton]:
        how, rendered = expressions.render_payload_as_python if self.as_python else expressions.render_payload, []
        for button in buttons:
            title = self.text(button.title)
            payload = button.payload and self.turn.evaluated(how, button.payload, self.slots)
            rendered.append(MessageButton(title=title, payload=payload or title))
        return rendered

    def json(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self.json(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.json(item) for item in value]
        return self.text(value) if isinstance(value, str) else value


def rendered_buttons(turn: Turn, buttons: Sequence[Button]) -> list[MessageButton]:
    return _Renderer(turn, None).buttons(buttons)


def wording_of(turn: Turn, name: str, slots: Slots | None = None) -> Wording:
    """Empty if no variation fits."""
    if (chosen := _choose(turn, name, slots)) is None:
        return Wording()
    render = _Renderer(turn, slots, turn.bot.settings.response_values == "python")
    return Wording(
        text=render.text(chosen.text),
        buttons=render.buttons(chosen.buttons),
        data=render.json(json_or_text(chosen.data)),
        image=render.text(chosen.image) or None,
        attachment=render.json(json_or_text(chosen.attachment)),
        cards=[
            Wording.of_card(render.text(card.title), render.text(card.subtitle), render.buttons(card.buttons))
            for card in chosen.cards
        ],
    )


def _choose(turn: Turn, name: str, slots: Slots | None) -> Variation | None:
    """In turns, not by chance: no user hears one twice in a row, and tests and replays can rely on it."""
    if not (response := turn.bot.responses.get(f"{name}/{turn.topic}") or turn.bot.responses.get(name)):
        return None
    fitting = [variation for variation in response.variations if variation.when and turn.holds(variation.when, slots)]
    fitting = fitting or [variation for variation in response.variations if not variation.when]
    if len(fitting) < 2:
        return next(iter(fitting), None)
    sent = turn.state.variations[response.name] = turn.state.variations.get(response.name, 0) + 1
    return fitting[(sent - 1) % len(fitting)]
