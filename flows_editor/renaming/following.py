"""Goes through a bot in which one name has changed, and collects the consequences."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

from flows_editor.renaming import messages, scripts, templates
from flows_editor.renaming.namesakes import Meaning, Namesakes
from flows_editor.renaming.results import Consequences, Leftover, Place, Renaming, Rewritten, TextChange
from flows_editor.renaming.sites import Role, Site, sites_of
from runtime.bot.documents import ID_PATTERN, SETTINGS_PATH, script_path
from runtime.bot.language import NAME
from runtime.bot.model import Bot
from runtime.bot.slots import slot_name_faults
from runtime.bot.tags import KEYWORDS
from runtime.testing.document import TestDocument
from runtime.testing.spelling import spelled, value_of
from runtime.translation import tr

MOST_NAMED = 5


def consequences(bot: Bot, tests: Mapping[str, TestDocument], renaming: Renaming) -> Consequences:
    """`bot` has the new name already. `tests` are by their path."""
    found = list(_Follower(bot, renaming).through(tests))
    if refusal := _refusal(renaming):
        left = [_leftover(place, refusal) for place in found]
        return Consequences(changes=[], left=list(dict.fromkeys(left)), refused=True)
    return Consequences(
        changes=[item for item in found if isinstance(item, TextChange)],
        left=list(dict.fromkeys(item for item in found if isinstance(item, Leftover))),
        refused=False,
    )


def _refusal(renaming: Renaming) -> str | None:
    new = renaming.new
    match renaming.kind:
        case "slot":
            usable = not any(slot_name_faults("name", new)) and new not in KEYWORDS
        case "intent" | "entity":
            usable = bool(NAME.fullmatch(new))
        case kind:
            usable = kind != "flow" or bool(re.fullmatch(ID_PATTERN, new))
    return None if usable else tr("Nothing can refer to {name}. Choose another name, and this follows.", name=new)


def _leftover(place: Place, reason: str) -> Leftover:
    return Leftover(file=place.file, node=place.node, location=place.location, line=place.line, reason=reason)


class _Follower:
    def __init__(self, bot: Bot, renaming: Renaming) -> None:
        self._bot, self._renaming = bot, renaming
        self._old, self._new = renaming.old, renaming.new
        self._namesakes = Namesakes(bot, renaming) if renaming.kind == "slot" else None
        intents = {intent.name for intent in bot.settings.intents}
        intents |= {flow_id for flow_id, flow in bot.flows.items() if flow.trigger}
        self._flows_with_node = Counter(node for flow in bot.flows.values() for node in flow.by_id)
        self._intent_is_gone = renaming.kind in ("flow", "intent") and renaming.old not in intents

    def through(self, tests: Mapping[str, TestDocument]) -> Iterator[TextChange | Leftover]:
        sites = list(sites_of(self._bot, tests, self._old))
        keys = {(site.place, site.text) for site in sites if site.role.endswith("_key")}
        changes: dict[tuple[Place, str], TextChange] = {}
        for site in sites:
            if self._old not in site.text or (meaning := self._meaning_at(site)) == "namesake":
                continue
            # A payload is both a template and a message, and gets one change for both.
            earlier = changes.get((site.place, site.text))
            before = earlier.after if earlier else site.text
            text, doubt = self._rewritten(site.role, before)
            if text != before and meaning == "unclear":
                doubt = self._unclear()
            elif text != before and (site.place, text) in keys:
                doubt = tr("{name} is there already.", name=text)
            if doubt:
                yield _leftover(site.place, doubt)
            elif text != before:
                of_key = site.role.endswith("_key")
                changes[site.place, site.text] = TextChange(
                    **dict(site.place), before=site.text, after=text, of_key=of_key
                )
        yield from changes.values()
        yield from self._in_topics()
        for script, source in self._bot.scripts.items():
            if self._old in source:
                yield from self._in_script(script, source)

    def _meaning_at(self, site: Site) -> Meaning:
        if not self._namesakes:
            return "renamed"
        if site.role == "message" and (command := messages.command_of(site.text)) in self._bot.flows:
            return self._namesakes.in_flow(command)
        return self._namesakes.at(site.place)

    def _unclear(self) -> str:
        names = self._namesakes.names if self._namesakes else []
        others = ", ".join(names[:MOST_NAMED]) + (", …" if len(names) > MOST_NAMED else "")
        return tr("This may mean the {name} of {others}.", name=self._old, others=others)

    def _rewritten(self, role: Role, text: str) -> Rewritten:
        if role == "json_template":
            return templates.within_json(text, partial(self._rewritten, "template"))
        rules = {"slot": self._for_slot, "node": self._for_node, "entity": self._for_entity}
        rule = rules.get(self._renaming.kind, self._for_flow_or_intent)
        if rewritten := rule(role, text):
            return rewritten
        mentions = role in ("free", "event_value") and re.search(rf"(?<![\w-]){re.escape(self._old)}(?![\w-])", text)
        return Rewritten(text, tr("This mentions {name}.", name=self._old) if mentions else None)

    def _for_slot(self, role: Role, text: str) -> Rewritten | None:
        old, new = self._old, self._new
        match role:
            case "template" | "condition":
                asked = templates.rename_compared(text, "requested_slot", old, new, role == "condition")
                return templates.rename_variable(asked.text, old, new, role == "condition")
            case "slot" | "slot_key" if text == old:
                return Rewritten(new)
            case "message":
                return self._in_values(text)
            case "event_slots" if isinstance(slots := value_of(text), dict) and old in slots:
                return Rewritten(spelled({new if name == old else name: value for name, value in slots.items()}))
            case "event_value":
                return Rewritten(text)
        return None

    def _for_entity(self, role: Role, text: str) -> Rewritten | None:
        match role:
            case "template" | "condition":
                return templates.rename_key(text, "latest_entities", self._old, self._new, role == "condition")
            case "message":
                renamed = messages.rename_value(text, self._old, self._new)
                # The key of a flow's own command fills that flow's field.
                return Rewritten(text if self._has_field(messages.command_of(text), self._old) else renamed)
        return None

    def _has_field(self, flow_id: str | None, name: str) -> bool:
        forms = self._bot.flows[flow_id].forms if flow_id in self._bot.flows else []
        return any(form.field(name) and not form.follows_mappings for form in forms)

    def _in_topics(self) -> Iterator[TextChange | Leftover]:
        """The intent `faq/hours` is answered by the responses `…/hours`."""
        old, new = self._old.partition("/")[2], self._new.partition("/")[2]
        if not (self._intent_is_gone and old and old != new):
            return
        is_shared = any(intent.name.partition("/")[2] == old for intent in self._bot.settings.intents)
        for index, response in enumerate(self._bot.settings.responses):
            stem, _, topic = response.name.partition("/")
            place = Place(file=SETTINGS_PATH, location=("responses", index, "name"))
            if topic == old and new and not is_shared and f"{stem}/{new}" not in self._bot.responses:
                yield TextChange(**dict(place), before=response.name, after=f"{stem}/{new}")
            elif topic == old:
                yield _leftover(place, tr("This mentions {name}.", name=old))

    def _for_flow_or_intent(self, role: Role, text: str) -> Rewritten | None:
        old, new, is_flow = self._old, self._new, self._renaming.kind == "flow"
        match role:
            case "template" | "condition" if self._intent_is_gone:
                return templates.rename_compared(text, "latest_intent", old, new, role == "condition")
            case "message" if self._intent_is_gone:
                return Rewritten(messages.rename_command(text, old, new))
            case "function" if self._intent_is_gone and text in (old, f"start_{old}"):
                return Rewritten(text.removesuffix(old) + new)
            case "stand_in_key" | "node" if is_flow and text.startswith(f"{old}/"):
                return Rewritten(new + text.removeprefix(old))
            case "event_value" if is_flow and text == old and not self._flows_with_node[old]:
                return Rewritten(spelled(new))
        return None

    def _for_node(self, role: Role, text: str) -> Rewritten | None:
        old, new, flow = self._old, self._new, self._renaming.flow
        is_gone = not self._flows_with_node[old]
        match role:
            case "template" | "condition" if is_gone:
                return templates.rename_compared(text, "active_form", old, new, role == "condition")
            case "stand_in_key" | "node" if text == f"{flow}/{old}" or (text == old and is_gone):
                # A bare id does only while one flow has it.
                return Rewritten(new if text == old and self._flows_with_node[new] == 1 else f"{flow}/{new}")
            case "event_value" if text == old and is_gone and old not in self._bot.flows:
                return Rewritten(spelled(new))
        return None

    def _in_values(self, message: str) -> Rewritten:
        text = messages.rename_value(message, self._old, self._new)
        if text == message or not any(entity.name == self._old for entity in self._bot.settings.entities):
            return Rewritten(text)
        slot = self._bot.declared_slots.get(self._new)
        if slot and any(mapping.entity == self._old for mapping in slot.mappings):
            return Rewritten(message)  # the entity still fills the slot
        return Rewritten(message, tr("This may mean the entity {name}.", name=self._old))

    def _in_script(self, script: str, source: str) -> Iterator[TextChange | Leftover]:
        meaning = self._namesakes.in_script(script) if self._namesakes else "renamed"
        if meaning == "namesake" or not (self._namesakes or self._intent_is_gone):
            return
        rename = scripts.rename_slot if self._namesakes else scripts.rename_intent
        result, file = rename(source, self._old, self._new), script_path(script)
        if meaning == "unclear":
            pairs = enumerate(zip(source.split("\n"), result.source.split("\n"), strict=False), 1)
            lines = [number for number, (before, after) in pairs if before != after]
            yield from (Leftover(file=file, line=line, reason=self._unclear()) for line in lines)
        elif result.source != source:
            yield TextChange(file=file, before=source, after=result.source)
        reason = tr("This mentions {name}.", name=self._old) if result.parsed else tr("The script has a syntax error.")
        yield from (Leftover(file=file, line=line, reason=reason) for line in result.lines)
