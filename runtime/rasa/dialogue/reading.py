"""Reads rules and stories into steps, and reports those that mean nothing here."""

from collections.abc import Iterator
from dataclasses import replace

from runtime.engine.commands import parse_command
from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.rasa.dialogue import guards
from runtime.rasa.dialogue.actions import TWO_STAGE, Actions
from runtime.rasa.dialogue.guards import ANY_VALUE, Guard, Guards
from runtime.rasa.dialogue.steps import DEACTIVATE, NLU_FALLBACK, Step, Steps, Story
from runtime.rasa.known import Known
from runtime.rasa.report import Report
from runtime.rasa.source import Item, Where
from runtime.translation import tr

Row = list[Step]
"""A step, or the alternatives of an `or`."""


class _DeadEnd(Exception):
    """No conversation gets past this step."""


def read(rules: list[Item], stories: list[Item], actions: Actions, known: Known, report: Report) -> Steps:
    reader = _Reader(actions, known, report)
    for items, is_rule in ((rules, True), (stories, False)):
        for item in items:
            reader.read(item, is_rule)
    for hub in reader.checkpoints.values():
        if not hub.next:
            reader.steps.add(Step("end", hub.where, hub.story), [hub])
    return reader.steps


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


class _Reader:
    def __init__(self, actions: Actions, known: Known, report: Report) -> None:
        self._actions, self._known, self._report = actions, known, report
        self.steps = Steps()
        self.checkpoints: dict[str, Step] = {}

    def read(self, item: Item, is_rule: bool) -> None:
        if any(isinstance(one, Item) and one.get("active_loop") == TWO_STAGE for one in _listed(item.get("condition"))):
            return self._report.left_out(item.where, tr("No two-stage fallback is ever active here."))
        story = Story(item.where, is_rule)
        opening = Step("slots", item.where, story)
        rows: list[Row] = []
        waits = item.get("wait_for_user_input") is not False
        try:
            for written in (*_listed(item.get("condition")), *_listed(item.get("steps"))):
                if row := self._row(written, opening):
                    rows.append(row)
        except _DeadEnd:
            waits = waits and any(row[0].kind == "action" for row in rows)
        if item.get("conversation_start") is True:
            opening.guards = (guards.FIRST_MESSAGE,)
        story.assumptions = len(opening.guards) + sum(len(row[0].guards) + (row[0].kind == "loop") for row in rows)
        rows = list(self._with_implied_form_steps(rows))
        last = next((row[0] for row in reversed(rows) if row[0].kind not in ("slots", "loop")), None)
        if last and waits and last.kind != "checkpoint" and (is_rule or last.kind != "user"):
            rows.append([Step("end", last.where, story)])
        self.steps.stories.append(story)
        if is_rule:
            self._loosen_after_resuming(rows, story)
        return self._link(opening, rows)

    def _loosen_after_resuming(self, rows: list[Row], rule: Story) -> None:
        """A resumed form ends as it would have anyway, so what a rule says about that counts as a story."""
        form, interrupted, rest = "", "", rule
        for row in rows:
            for step in row:
                step.story = rest
            if row[0].kind == "loop":
                form = row[0].name
            elif row[0].kind == "user" and form:
                interrupted = form
            elif rest is rule and row[0].kind == "action" and row[0].name == form == interrupted:
                self.steps.stories.append(rest := Story(rule.where, is_rule=False))

    def _link(self, opening: Step, rows: list[Row]) -> None:
        ends: list[Step] = []
        while rows and rows[0][0].kind == "checkpoint":
            entry = rows.pop(0)[0]
            ends.append(self.steps.add(entry, [self._hub(entry)]))
        if not ends:
            ends = [self.steps.add(opening, [])]
            self.steps.openings.append(opening)
        hubs: list[Step] = []
        depth = 0
        for row in rows:
            if row[0].kind == "checkpoint":
                hubs.append(self._hub(row[0]))
                for end in ends:
                    end.next.append(hubs[-1])
                continue
            ends, hubs = [self.steps.add(replace(step, depth=depth, next=[]), hubs or ends) for step in row], []
            depth += row[0].kind not in ("slots", "loop")

    def _hub(self, checkpoint: Step) -> Step:
        if checkpoint.name not in self.checkpoints:
            self.checkpoints[checkpoint.name] = self.steps.add(Step("junction", checkpoint.where, checkpoint.story), [])
        return self.checkpoints[checkpoint.name]

    def _with_implied_form_steps(self, rows: list[Row]) -> Iterator[Row]:
        """Authors leave out that a form has ended, and that it has run: after an action, or before its submit."""
        form, has_moved, has_acted = "", False, False
        for index, row in enumerate(rows):
            step = row[0]
            if step.kind == "loop" and step.name not in ("", form) and has_acted:
                yield [replace(step, kind="action")]
            elif step.kind == "loop" and form and not step.name and not has_moved:
                yield [replace(step, kind="action", name=form)]
            yield row
            if step.kind == "action" and step.name in self._known.forms:
                if form != step.name and self._ends_unsaid(step.name, [row[0] for row in rows[index + 1 :]]):
                    yield [replace(step, kind="loop", name="")]
                else:
                    form = step.name
            form = step.name if step.kind == "loop" else "" if step.name == DEACTIVATE else form
            has_moved |= step.kind not in ("slots", "loop")
            has_acted = step.kind == "action" or (has_acted and step.kind == "slots")

    def _ends_unsaid(self, form: str, later: list[Step]) -> bool:
        for step in later:
            if step.kind in ("loop", "checkpoint") or (step.kind == "action" and step.name in (form, DEACTIVATE)):
                return False
            if step.kind == "action" and step.name in self._known.forms:
                break
        return any(step.kind == "user" for step in later)

    def _row(self, written: object, opening: Step) -> Row:
        if not (isinstance(written, Item) and "or" in written):
            return list(self._steps(written, opening))
        row: Row = []
        for alternative in _listed(written["or"]):
            try:
                row += self._steps(alternative, opening)
            except _DeadEnd:
                continue
        if not row:
            raise _DeadEnd
        return row

    def _steps(self, item: object, opening: Step) -> Iterator[Step]:
        story = opening.story
        if not isinstance(item, Item):
            self._report.left_out(story.where, tr("The step {step!r:.60} cannot be read.", step=item))
        elif "intent" in item or "user" in item:
            yield self._message(item, story)
        elif "action" in item:
            yield from self._action(str(item["action"]), item.where, story)
        elif "bot" in item:
            yield Step("text", item.where, story, str(item["bot"]).strip())
        elif "checkpoint" in item:
            yield Step("checkpoint", item.where, story, str(item["checkpoint"]), self._slots(item, by_value=True))
        elif "slot_was_set" in item:
            yield Step("slots", item.where, story, guards=self._slots(item))
        elif "active_loop" in item:
            yield from self._loop(item, story)
        else:
            self._report.left_out(item.where, tr("The step {step!r:.60} cannot be read.", step=dict(item)))

    def _message(self, item: Item, story: Story) -> Step:
        command = parse_command(str(item.get("user") or ""), self._known.intents)
        intent = str(item.get("intent") or (command.name if command else "")).strip()
        if not intent:
            fault = tr("This message has no intent, so the story ends before it. Give it one.")
            self._report.left_out(item.where, fault)
            raise _DeadEnd
        intent = intent.partition("/")[0]
        if intent not in self._known.intents and intent != NLU_FALLBACK:
            fault = tr("The domain has no intent {name!r}, so nothing leads past this step.", name=intent)
            self._report.left_out(item.where, fault)
            raise _DeadEnd
        entities = dict(command.values or {}) if command else {}
        for entity in _listed(item.get("entities")):
            if not isinstance(entity, dict):
                entities[str(entity)] = ANY_VALUE
            elif "entity" in entity:
                entities[str(entity["entity"])] = entity.get("value", ANY_VALUE)
            else:
                entities |= entity
        return Step("user", item.where, story, intent, guards.of_entities(self._known, intent, entities))

    def _action(self, name: str, where: Where, story: Story) -> Iterator[Step]:
        if name == "action_listen":
            yield Step("listen", where, story)
        elif name == "action_unlikely_intent":
            self._report.left_out(where, tr("No intent counts as unlikely here, so nothing leads past this step."))
            raise _DeadEnd
        elif self._actions.admit(name, where):
            yield Step("action", where, story, name)

    def _loop(self, item: Item, story: Story) -> Iterator[Step]:
        name = str(item["active_loop"] or "")
        if not name or name in self._known.forms:
            yield Step("loop", item.where, story, name)
        elif name != TWO_STAGE:
            fault = tr("The bot has no form {name!r}, so nothing leads past this step.", name=name)
            self._report.left_out(item.where, fault)
            raise _DeadEnd

    def _slots(self, item: Item, *, by_value: bool = False) -> Guards:
        found: list[Guard] = []
        for entry in _listed(item.get("slot_was_set")):
            for name, value in entry.items() if isinstance(entry, dict) else [(str(entry), ANY_VALUE)]:
                if name not in self._known.slots:
                    if name != REQUESTED_SLOT:
                        self._report.left_out(item.where, tr("The domain has no slot {name!r}.", name=name))
                elif by_value or self._known.slots[name].influences:
                    found.append(guards.slot_guard(self._known, name, value, by_value=by_value))
        return guards.updated((), found)
