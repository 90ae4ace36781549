"""What a bot does where nothing is written for it, and Rasa's learned policy would go by the nearest stories."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from runtime.engine.forms.open_form import REQUESTED_SLOT
from runtime.engine.words import letter_words
from runtime.rasa.dialogue.steps import DEACTIVATE, NLU_FALLBACK, Step, Steps, Story
from runtime.rasa.dialogue.walking import Cursor, Walker
from runtime.rasa.known import Known
from runtime.rasa.report import Report
from runtime.rasa.source import Where
from runtime.translation import tr

_REPLY_WORD = re.compile(
    r"affirm.*|confirm.*|deny|denial|inform|yes|no|nope|ok|okay|agree|disagree|accept|approve|reject|decline|refuse"
    r"|negat.*|choose|select|pick|enter|provide|give|answer|reply|ja|nein|zustimm.*|ablehn.*|best(ä|ae)tig.*"
)
_WHOLE_REPLIES = ("stop", "cancel", "continue", "proceed", "skip", "next", "done", "correct", "wrong", "sure")


@lru_cache(maxsize=4096)
def is_bare_reply(intent: str) -> bool:
    """It means nothing without the question before it."""
    words = letter_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", intent))
    return intent.lower() in _WHOLE_REPLIES or any(map(_REPLY_WORD.fullmatch, words))


def with_retrieval_rules(steps: Steps, known: Known, report: Report) -> Steps:
    """Adds the rule that a retrieval intent needs, where nothing mentions that intent."""
    mentioned = {step.name for step in steps.all if step.kind == "user"}
    answered, where = {name.partition("/")[0] for name in known.responses if "/" in name}, Where("domain.yml", 1)
    for intent in known.intents:
        if f"utter_{intent}" in answered and intent not in mentioned:
            rule = Story(where, is_rule=True)
            steps.openings.append(last := steps.add(Step("slots", where, rule), []))
            last = steps.add(Step("user", where, rule, intent), [last])
            last = steps.add(Step("action", where, rule, f"utter_{intent}", depth=1), [last])
            steps.add(Step("end", where, rule, depth=2), [last])
            report.changed(where, tr("No rule answers `{name}`; here its responses do.", name=intent))
    return steps


@dataclass
class Guesses:
    openings: dict[str, list[Cursor]] = field(default_factory=dict)
    """By intent, for those that begin nothing."""
    rounds: dict[Step, list[Cursor]] = field(default_factory=dict)
    """By the end of a story that has come back to an earlier question: the replies to that."""


def guessed(walker: Walker, steps: Steps, known: Known, report: Report) -> Guesses:
    return Guesses(_openings(walker, steps, known, report), dict(_rounds(walker, steps)))


def _rounds(walker: Walker, steps: Steps) -> Iterator[tuple[Step, list[Cursor]]]:
    """A story that takes up others, at an action or a checkpoint, may come back to the question of any."""
    replies: dict[tuple[str | None, str], list[Cursor]] = defaultdict(list)
    outside_forms = {cursor.step for cursors in walker.replies.values() for cursor in cursors if not cursor.form}
    ends: list[tuple[Step, tuple[str | None, str]]] = []
    for story in (story for story in steps.stories if not story.is_rule):
        moves, asked = [step for step in story.steps if step.kind in ("user", "action", "end")], set()
        first = next((step for step in story.steps if step.kind in ("user", "action", "checkpoint")), None)
        for question, step in pairwise(moves):
            if question.kind == "action" and step.number in outside_forms and step.name not in walker.openings:
                replies[moves[0].name, question.name].append(Cursor(step.number))
                replies[None, question.name].append(Cursor(step.number))
                asked.add(question.name)
            elif step.kind == "end" and question.name in asked:
                ends.append((step, (moves[0].name, question.name)))
            elif step.kind == "end" and first and first.kind != "user" and question is not first:
                ends.append((step, (None, question.name)))
    return ((end, replies[question]) for end, question in ends)


def _openings(walker: Walker, steps: Steps, known: Known, report: Report) -> dict[str, list[Cursor]]:
    found = {}
    for intent in walker.replies:
        if intent not in (*walker.openings, NLU_FALLBACK) and (cursors := _precedents(intent, walker, steps, known)):
            found[intent] = cursors
            message = tr("No rule or story begins with `{name}`, so it is answered as here at any time.", name=intent)
            report.changed(walker.steps[cursors[0].step].where, message)
    return found


def _precedents(intent: str, walker: Walker, steps: Steps, known: Known) -> list[Cursor]:
    """The occurrences to go by, with what their stories had assumed forgotten."""
    found = [Cursor(cursor.step) for cursor in walker.replies[intent] if not cursor.form]
    if not is_bare_reply(intent):
        return found or list(_asides(intent, walker, steps))
    turns = {cursor: tuple(step.name for step in _turn(cursor, walker)) for cursor in found}
    harmless = {cursor: turn for cursor, turn in turns.items() if turn and known.responses.issuperset(turn)}
    return list(harmless) if len(set(harmless.values())) == 1 else []


def _turn(message: Cursor, walker: Walker) -> list[Step]:
    """The actions that answer it, up to the first form."""
    turn: list[Step] = []
    cursor = message
    while (cursor is message or not walker.runs_form(cursor)) and (moves := walker.after(cursor)):
        cursor = moves[0]
        if (step := walker.steps[cursor.step]).kind not in ("action", "text") or step in turn:
            break
        turn.append(step)
    return turn


def _asides(intent: str, walker: Walker, steps: Steps) -> Iterator[Cursor]:
    """Interruptions of a form that lead straight back to it, as stories of their own."""
    for cursor in walker.replies[intent]:
        turn = _turn(cursor, walker)
        is_aside = len(turn) > 1 and turn[-1].name == cursor.form and all(step.name != DEACTIVATE for step in turn)
        if is_aside and all(guard.name != REQUESTED_SLOT for guard in cursor.guards):
            message = walker.steps[cursor.step]
            story = Story(message.where, is_rule=False)
            last = first = steps.add(Step("user", message.where, story, intent, message.guards), [])
            for step in turn[:-1]:
                last = steps.add(Step(step.kind, step.where, story, step.name), [last])
            steps.add(Step("end", last.where, story), [last])
            yield Cursor(first.number)
