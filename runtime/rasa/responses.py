"""The domain's responses as a bot's."""

import json
from typing import Any

from runtime.bot.checks import faults_by_itself
from runtime.bot.responses import Variation
from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.rasa import shapes
from runtime.rasa.domain import Domain
from runtime.rasa.known import Json, Known
from runtime.rasa.names import unused
from runtime.rasa.report import Report
from runtime.rasa.source import Item
from runtime.rasa.templates import Templates, as_written, equality, literal
from runtime.translation import tr

KEYS = {"text", "buttons", "quick_replies", "image", "attachment", "custom", "elements", "condition", "channel", "id"}
OWN_CHANNEL = "collector"  # what Rasa compares a variation's channel with, for a message that came over REST


def responses_of(domain: Domain, known: Known, templates: Templates, report: Report) -> list[Json]:
    converter, responses = _Converter(known, templates, report), []
    for name, section in domain.responses.items():
        written = sorted(shapes.items(section, name, report), key=lambda item: item.get("channel") != OWN_CHANNEL)
        if written and written[0].get("channel") == OWN_CHANNEL and not written[0].get("condition"):
            written = [item for item in written if item.get("channel")]
        if name.strip() and (variations := [found for item in written if (found := converter.variation(name, item))]):
            responses.append({"name": name, "variations": variations})
        else:
            report.left_out(section.at(name), tr("The response `{name}` has nothing to send.", name=name))
    return responses


class _Converter:
    def __init__(self, known: Known, templates: Templates, report: Report) -> None:
        self.known, self.templates, self.report = known, templates, report

    def variation(self, name: str, item: Item) -> Json | None:
        shapes.only(item, KEYS, self.report)
        tests = [self.test(condition) for condition in shapes.items(item, "condition", self.report)]
        if None in tests:
            return None
        tests.insert(0, self.channel_test(item))
        custom, attachment = (self.templates.of_value(item.get(key)) for key in ("custom", "attachment"))
        keys = {
            "when": " and ".join(filter(None, tests)),
            "text": self.text(item, "text").strip("\n"),
            "buttons": self.buttons(item),
            "image": self.text(item, "image"),
            "attachment": attachment and as_written(attachment),
            "data": custom and _as_json(custom),
            "cards": [self.card(card) for card in shapes.items(item, "elements", self.report)],
        }
        variation = {key: value for key, value in keys.items() if value}
        if fault := next(faults_by_itself(Variation.model_validate(variation)), None):
            message = tr("This variation of `{name}` cannot be used: {fault}.", name=name, fault=fault)
            self.report.left_out(item.where, message)
            return None
        return variation

    def text(self, item: Item, key: str) -> str:
        if isinstance(value := item.get(key), dict | list):
            shapes.misshapen(item.at(key), key, self.report)
            return ""
        return "" if value is None else self.templates.of_text(str(value))

    def buttons(self, item: Item) -> list[Json]:
        buttons = []
        for button in (b for key in ("buttons", "quick_replies") for b in shapes.items(item, key, self.report)):
            sends = "payload" if "payload" in button else "url"
            shapes.only(button, ("title", sends), self.report)
            if (title := self.text(button, "title")).strip():
                buttons.append({"title": title} | ({"payload": sent} if (sent := self.text(button, sends)) else {}))
            else:
                self.report.left_out(button.where, tr("This button has no title."))
        return buttons

    def card(self, item: Item) -> Json:
        shapes.only(item, ("title", "subtitle", "buttons"), self.report)
        keys = {key: self.text(item, key) for key in ("title", "subtitle")} | {"buttons": self.buttons(item)}
        return {key: value for key, value in keys.items() if value}

    def channel_test(self, item: Item) -> str | None:
        if (channel := str(item.get("channel") or OWN_CHANNEL)) == OWN_CHANNEL:
            return None
        slot = unused("channel", {known.name for known in self.known.slots.values()})
        message = tr(
            "Variations for {channel} are sent only if the slot `{slot}` says so. Rasa's REST channel skips them.",
            channel=channel,
            slot=slot,
        )
        self.report.changed(item.at("channel"), message)
        return f"{slot} == {literal(channel)}"

    def test(self, condition: Item) -> str | None:
        shapes.only(condition, ("type", "name", "value"), self.report)
        if not (slot := self.known.slots.get(name := str(condition.get("name")))):
            message = tr("This variation depends on the slot `{name}`, which the domain lacks.", name=name)
            self.report.left_out(condition.where, message)
            return None
        value = condition.get("value")
        if name == REQUESTED_SLOT and isinstance(value, str) and value in self.known.slots:
            value = self.known.slots[value].name
        return equality(slot.name, value)


def _as_json(value: Any) -> str:
    line = json.dumps(value, ensure_ascii=False)
    return line if len(line) < 80 else json.dumps(value, ensure_ascii=False, indent=2)
