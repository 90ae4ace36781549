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


def rendered_buttons(turn: Turn, buttons: Sequence[Button], slots: Slots | None = None) -> list[MessageButton]:
    rendered = []
    for button in buttons:
        title = turn.render(button.title, slots)
        payload = button.payload and turn.evaluated(expressions.render_payload, button.payload, slots)
        rendered.append(MessageButton(title=title, payload=payload or title))
    return rendered


def wording_of(turn: Turn, name: str, slots: Slots | None = None) -> Wording:
    """Empty if no variation fits."""
    if (chosen := _choose(turn, name, slots)) is None:
        return Wording()
    return Wording(
        text=turn.render(chosen.text, slots),
        buttons=rendered_buttons(turn, chosen.buttons, slots),
        data=_filled(turn, json_or_text(chosen.data), slots),
        image=turn.render(chosen.image, slots) or None,
        attachment=_filled(turn, json_or_text(chosen.attachment), slots),
        cards=[
            Wording.of_card(
                turn.render(card.title, slots),
                turn.render(card.subtitle, slots),
                rendered_buttons(turn, card.buttons, slots),
            )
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


def _filled(turn: Turn, value: Any, slots: Slots | None) -> Any:
    if isinstance(value, dict):
        return {key: _filled(turn, item, slots) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(turn, item, slots) for item in value]
    return turn.render(value, slots) if isinstance(value, str) else value
