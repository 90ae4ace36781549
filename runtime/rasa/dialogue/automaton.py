"""Follows all rules and stories at once. Each set of them that a conversation can match becomes a node."""

from collections import defaultdict, deque
from collections.abc import Iterable
from typing import Literal, NamedTuple

from runtime.rasa.dialogue.actions import FALLBACK, RESTART, SESSION_START, Actions, builtin
from runtime.rasa.dialogue.choosing import Proposal, breadth, decisions
from runtime.rasa.dialogue.generalising import Guesses, is_bare_reply
from runtime.rasa.dialogue.graph import END, Node
from runtime.rasa.dialogue.guards import NO_FORM, Guards, condition, exclude_each_other
from runtime.rasa.dialogue.steps import DEACTIVATE, NLU_FALLBACK, Step
from runtime.rasa.dialogue.walking import Cursor, Walker
from runtime.rasa.known import Json, Known

EFFORT_A_STEP = 100
"""In cursors. Past that, only the stories that have matched the most are followed; past twice as much, none."""
SPARE_STEPS = 2000

Cursors = tuple[Cursor, ...]


class Situation(NamedTuple):
    rules: Cursors = ()
    tiers: tuple[Cursors, ...] = ()
    """Of stories, those first that have matched more of the conversation."""
    form: str | None = None
    """The active one. It is empty if there is none, and None if there may be any."""
    mode: Literal["usual", "unaware_of_form", "only_talk"] = "usual"
    must_match: bool = True
    """Or else the bot falls back."""


class Move(NamedTuple):
    kind: Literal["action", "text", "listen", "resume"]
    name: str = ""


class Automaton:
    def __init__(self, walker: Walker, guesses: Guesses, actions: Actions, known: Known, fallback: str) -> None:
        self._walker, self._steps, self._actions, self._known = walker, walker.steps, actions, known
        self.nodes = [Node("wait")]
        self._precedents, self._rounds = guesses.openings, guesses.rounds
        self.taken: set[Step] = set()
        self.overruled: dict[Step, Step] = {}
        self.first_simplified: Step | None = None
        self._numbers: dict[Situation, int] = {}
        self._starts: dict[tuple[str, str | None], int] = {}
        self._pending: deque[Situation] = deque()
        self._effort, self._budget = 0, EFFORT_A_STEP * (len(walker.steps) + SPARE_STEPS)
        self._listen = self.chain([builtin("listen")])
        # In Rasa, a form does not repeat its question after the fallback, and a story keeps its place.
        self._after_fallback = self._listen if known.forms or walker.replies else END
        sequel = self._situation([self._past(self._sequels(fallback, Situation()))], Situation(must_match=False))
        self.fallback = self.chain(actions.nodes(fallback), self._number(sequel) or self._after_fallback)

    def add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def chain(self, deeds: list[Json], then: int = END) -> int:
        for deed in reversed(deeds):
            then = self.add(Node("do", then, does=deed))
        return then

    def start(self, intent: str, form: str | None = None) -> int:
        """What the intent leads to when nothing waits for it. With a form, as if nothing were written for that."""
        if (intent, form) not in self._starts:
            begun = Situation(form=form, mode="unaware_of_form" if form else "usual")
            openings = self._openings(intent)
            if not (openings or form) and intent in self._precedents:
                begun, openings = begun._replace(mode="only_talk"), self._precedents[intent]
            self._starts[intent, form] = self._number(self._situation([self._past(openings)], begun))
        return self._starts[intent, form]

    def interruption(self, intent: str, form: str) -> int:
        tiers = [self._walker.interruptions[form].get(intent, []), self._openings(intent)]
        return self._number(self._situation(map(self._past, tiers), Situation(form=form)))

    def usual_run(self, form: str) -> int:
        return self.add(self._run_form(form, [], Situation()))

    def complete(self) -> None:
        while self._pending:
            situation = self._pending.popleft()
            self.nodes[self._numbers[situation]] = self._decide(situation)

    def _openings(self, intent: str) -> list[Cursor]:
        if intent in self._precedents and not is_bare_reply(intent):
            return self._precedents[intent]
        return self._walker.openings.get(intent, [])

    def _sequels(self, action: str, now: Situation) -> list[Cursor]:
        forms = ("", action, now.form if now.mode != "unaware_of_form" else "")
        return [cursor for cursor in self._walker.sequels.get(action, ()) if cursor.form in forms]

    def _past(self, cursors: Iterable[Cursor]) -> list[Cursor]:
        return [later for cursor in cursors for later in self._walker.after(cursor)]

    def _situation(self, tiers: Iterable[Iterable[Cursor]], like: Situation) -> Situation:
        rules: set[Cursor] = set()
        seen: set[Cursor] = set()
        stories = []
        for tier in tiers:
            new = set(tier) - seen
            seen |= new
            rules |= {cursor for cursor in new if self._walker.is_rule(cursor)}
            stories += [tuple(sorted(new - rules))] if new - rules else []
        self._effort += len(seen)
        if like.form is not None:
            rules = {_without(rule, (NO_FORM,)) for rule in rules if not (like.form and NO_FORM in rule.guards)}
        if self._effort > self._budget and stories:
            self.first_simplified = self.first_simplified or self._steps[stories[0][0].step]
            stories = stories[:1]
        return like._replace(rules=tuple(sorted(rules, key=self._precedence)), tiers=tuple(stories))

    def _precedence(self, rule: Cursor) -> tuple[int, int, Cursor]:
        step = self._steps[rule.step]
        return -step.depth, -step.story.assumptions, rule

    def _number(self, situation: Situation) -> int:
        if not (situation.rules or situation.tiers):
            return self.fallback if situation.must_match else END
        if situation not in self._numbers:
            self._effort += 10
            self._numbers[situation] = self.add(Node("wait"))
            self._pending.append(situation)
        return self._numbers[situation]

    def _move(self, cursor: Cursor, now: Situation) -> Move:
        step = self._steps[cursor.step]
        if step.kind == "text":
            return Move("text", step.name)
        if step.kind == "action" and (now.mode != "only_talk" or step.name in self._known.responses):
            return Move("resume") if step.name == now.form else Move("action", step.name)
        return Move("resume" if now.form and cursor.form != now.form else "listen")

    def _decide(self, now: Situation) -> Node:
        if self._effort > 2 * self._budget:
            now = now._replace(tiers=(), must_match=False)
        ways: list[tuple[str, int]] = []
        for guards, move, then in self._choices(now):
            node = self._make(move, then)
            if not guards and not ways:
                return node
            if not guards:
                return Node("condition", self.add(node), ways)
            ways.append((condition(guards), self.add(node)))
        return Node("condition", self.fallback if now.must_match else END, ways)

    def _choices(self, now: Situation) -> Iterable[tuple[Guards, Move, Situation]]:
        """Rules come first, and their guards must hold."""
        is_for_form = any(cursor.form for cursors in (now.rules, *now.tiers) for cursor in cursors)
        failed: list[set[object]] = []
        rules = list(now.rules)
        for rule in now.rules:
            move = self._move(rule, now)
            is_moot = any(guards <= set(rule.guards) for guards in failed)
            if is_moot or (is_for_form and not rule.form and move.kind == "resume"):
                continue
            fitting = [other for other in rules if not exclude_each_other(other.guards, rule.guards)]
            yield rule.guards, move, now._replace(rules=tuple(_without(other, rule.guards) for other in fitting))
            failed.append(set(rule.guards))
            rules = [other for other in rules if not failed[-1] <= set(other.guards)]
        proposals = [
            Proposal(self._move(cursor, now), tier, cursor.guards, cursor.recent)
            for tier, cursors in enumerate(now.tiers)
            # A story that merely stops here loses a tie.
            for cursor in sorted(cursors, key=lambda cursor: self._steps[cursor.step].kind == "end")
        ]
        for guards, move in decisions(proposals):
            if not any(impossible <= set(guards) for impossible in failed):
                yield guards, move, now._replace(rules=tuple(rules))

    def _make(self, move: Move, now: Situation) -> Node:
        tiers = [[cursor for cursor in tier if self._move(cursor, now) == move] for tier in (now.rules, *now.tiers)]
        self._effort += sum(map(len, now.tiers))
        self._note(tiers, now)
        if move.kind == "resume":
            return Node("wait")
        if move.kind == "listen":
            tiers = [list(self._walker.past_listening(tier)) for tier in tiers]
            again = [reply for tier in tiers for end in tier for reply in self._rounds.get(self._steps[end.step], ())]
            return self._wait_by_entities([*tiers, again], now)
        if move.kind == "action" and move.name in self._known.forms:
            return self._run_form(move.name, tiers, now)
        deeds = [self._actions.saying(move.name)] if move.kind == "text" else self._actions.nodes(move.name)
        later = [*map(self._past, tiers), self._past(self._sequels(move.name, now))]
        if move.name == FALLBACK and FALLBACK not in self._known.actions:
            return Node("do", self._after_fallback, does=deeds[0])
        ends_form = any(cursor.form for tier in tiers for cursor in tier) and not any(
            cursor.form for tier in later for cursor in tier
        )
        form = "" if move.name in (DEACTIVATE, RESTART, SESSION_START) or (ends_form and any(later)) else now.form
        then = self._situation(later, now._replace(form=form, must_match=any(later)))
        return Node("do", self.chain(deeds[1:], self._number(then)), does=deeds[0])

    def _note(self, agreeing: list[list[Cursor]], now: Situation) -> None:
        steps = [self._steps[cursor.step] for tier in agreeing for cursor in tier]
        self.taken.update(steps)
        for cursor in (*now.rules, *(cursor for tier in now.tiers[:2] for cursor in tier)):
            self.overruled.setdefault(self._steps[cursor.step], steps[0])

    def _run_form(self, form: str, tiers: list[list[Cursor]], now: Situation) -> Node:
        later: list[list[Cursor]] = []
        for tier in (*tiers, self._sequels(form, now), self._walker.form_runs[form]):
            passages = [self._walker.through_form(cursor) for cursor in tier]
            later.append([cursor for passage in passages for cursor in passage.finished])
            later.append([cursor for passage in passages for cursor in passage.finished_later])
        return Node("form", self._number(self._situation(later, Situation(form="", must_match=False))), form=form)

    def _wait_by_entities(self, tiers: list[list[Cursor]], now: Situation) -> Node:
        """The next message replaces the entities, so stories that they tell apart must part here."""
        rules, best, *others = tiers
        groups: dict[Guards, list[Cursor]] = defaultdict(list)
        for cursor in best:
            if self._steps[cursor.step].kind == "user":
                groups[tuple(guard for guard in cursor.guards if guard.about == "entity")].append(cursor)
        intents = [name for group in groups.values() for name in {self._steps[cursor.step].name for cursor in group}]
        if len(intents) == len(set(intents)):
            return self._wait(tiers, now)
        ways = [
            (condition(entities), self.add(self._wait([rules, groups[entities], best, *others], now)))
            for entities in sorted(filter(None, groups), key=breadth)
        ]
        return Node("condition", self.add(self._wait([rules, groups[()], best, *others], now)), ways)

    def _wait(self, tiers: list[list[Cursor]], now: Situation) -> Node:
        replies: dict[str, list[list[Cursor]]] = defaultdict(lambda: [[] for _ in tiers])
        for rank, tier in enumerate(tiers):
            for cursor in tier:
                if (step := self._steps[cursor.step]).kind == "user" and step.name != NLU_FALLBACK:
                    replies[step.name][rank] += self._walker.after(cursor)
        node = Node("wait", form=now.form or "")
        intents = sorted(intent for intent, later in replies.items() if any(later))
        is_question = sum(map(is_bare_reply, intents)) > 1
        for intent in intents:
            written = self._walker.interruptions[node.form].get(intent, []) if node.form else []
            later = [*replies[intent], self._past(written), self._past(self._openings(intent))]
            node.ways.append((intent, self._number(self._situation(later, Situation(form=node.form)))))
            # A form would see the message first, and a question reads better with its answers.
            if not node.form and (self._openings(intent) or (intent in self._precedents and not is_question)):
                node.usual[intent] = self.start(intent, "")
        return self.nodes[self._listen] if node.form and not node.ways else node


def _without(rule: Cursor, tested: Guards) -> Cursor:
    return rule._replace(guards=tuple(guard for guard in rule.guards if guard not in tested), recent=())
