"""Rasa projects in shorthand: `greet hi action_look tier=gold bye` is a story, and its domain follows from it."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

import yaml

from runtime.bot.checks import runnable_bot
from runtime.bot.model import Bot
from runtime.rasa.conversion import convert
from runtime.rasa.report import Report


def _step(word):
    """`/intent+entity:value`, `/one|/other`, `slot=value`, `@form` or `@` for none, `>checkpoint`, or an action."""
    if "|" in word:
        return {"or": [_step(one) for one in word.split("|")]}
    if word[0] == "/":
        intent, *entities = word[1:].split("+")
        return {"intent": intent, "entities": [dict([f"{one}:x".split(":")[:2]]) for one in entities]}
    if word[0] == ">":
        name, _, condition = word[1:].partition("?")
        return {"checkpoint": name, **(_step(condition) if condition else {})}
    if word[0] == "@":
        return {"active_loop": word[1:] or None}
    if "=" in word:
        name, value = word.split("=")
        return {"slot_was_set": [{name: yaml.safe_load(value)}]}
    return {"action": word if word.startswith("action_") or word.endswith("_form") else f"utter_{word}"}


def _written(text):
    """A rule's conditions end with ` : `. `^` is `conversation_start`, and `...` does not wait."""
    if not isinstance(text, str):
        return text
    conditions, _, steps = text.rpartition(" : ")
    keys = {"conversation_start": "^" in steps, "wait_for_user_input": "..." not in steps}
    words = [word for word in steps.split() if word not in ("^", "...")]
    return {**keys, "condition": list(map(_step, conditions.split())), "steps": list(map(_step, words))}


@dataclass
class Converted:
    bot: Bot
    findings: list

    def shape(self, flow):
        return [node.id for node in self.bot.flows[flow].nodes]

    def noted(self, words):
        """The rules and stories, such as `stories 1`, about which the report says so."""
        return [where for where, message in self.findings if words in message]


def converted(rules=(), stories=(), *, slots=None, says=(), intents=(), actions=(), url=None, policies=None, more=None):
    """Each response is its own name. The form `x_form` asks `x?` for the slot `x`, which `/inform{"x": …}` fills."""
    data = {"rules": list(map(_written, rules)), "stories": list(map(_written, stories))}
    text = yaml.dump(data, Dumper=yaml.CDumper)
    forms = sorted(set(re.findall(r"(\w+)_form\b", text)))
    slots = dict.fromkeys(forms, "any") | (slots or {})
    responses = {name: name for name in (*re.findall(r"utter_(\w+)", text), *says) if name != "missing"}
    responses |= {f"ask_{form}": f"{form}?" for form in forms}
    custom = set(re.findall(r"action_(?!listen|restart|back|deactivate|default|two|session|unlikely)\w+", text))
    domain = {
        "intents": sorted({*re.findall(r"intent: (\w+)", text), *intents, "inform"} - {"nlu_fallback", "missing"}),
        "entities": sorted({*slots, "city", "day"}),
        "slots": {
            name: {"type": kind, "mappings": [{"type": "from_entity", "entity": name}]} for name, kind in slots.items()
        },
        "forms": {f"{form}_form": {"required_slots": [form]} for form in forms},
        "responses": {f"utter_{name}": [{"text": words}] for name, words in responses.items()},
        "actions": sorted({*custom, *actions}),
    }
    files = {
        "domain.yml": domain | (more or {}),
        "config.yml": {"policies": policies},
        "endpoints.yml": {"action_endpoint": {"url": url or "http://127.0.0.1:9/webhook"}},
        **{f"data/{key}/{index:03}.yml": {key: [one]} for key in data for index, one in enumerate(data[key])},
    }
    contents = {PurePosixPath(path): yaml.dump(held, Dumper=yaml.CDumper).encode() for path, held in files.items()}
    bot = runnable_bot("test", convert("test", contents, report := Report()).files)
    places = [(re.sub(r"data/(\w+)/0*(\d+)\.yml", r"\1 \2", f.where.file), f.message) for f in report.in_order()]
    return Converted(bot, places)
