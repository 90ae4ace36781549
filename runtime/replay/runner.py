"""Replays many conversations within a time limit, and groups what it finds."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from typing import get_args

from runtime.engine.state import State
from runtime.replay.judging import Judge, Judgement
from runtime.replay.past import PastConversation, PastTurn, Version
from runtime.replay.reasons import explained
from runtime.replay.results import Aspect, ReplayedTurn, ReplayFinding, ReplayReport, TurnChange
from runtime.replay.stage import Means, Stage

MAX_FINDINGS, MAX_EXAMPLES, MAX_CHANGES = 50, 10, 20
MAX_SHOWN_CHARACTERS, CONTEXT_CHARACTERS = 2000, 120
REST = 3
"""While users are being answered, a replay rests this many times as long as it has worked."""


class Replay:
    def __init__(self, draft: Version, live: Version, means: Means, *, shows_sensitive: bool) -> None:
        """`shows_sensitive`: the reader could deploy the draft, and so learn whatever it makes of sensitive values."""
        self._draft, self._live, self._stage, self._shows_sensitive = draft, live, Stage(means), shows_sensitive
        self._report = ReplayReport()
        self._findings: dict[str, ReplayFinding] = {}
        self._earliest: dict[str, int] = {}

    async def run(
        self, conversations: AsyncIterator[PastConversation], count: int, seconds: float, is_busy: Callable[[], object]
    ) -> ReplayReport:
        """`count` says how many conversations there are."""
        report = self._report
        try:
            async with asyncio.timeout(seconds):
                async for conversation in conversations:
                    await self._replay(conversation, is_busy)
        except TimeoutError:
            report.unfinished = count - report.same - report.different - report.not_replayable
        found = self._findings
        order = sorted(found, key=lambda k: (found[k].verdict, self._earliest[k], -found[k].conversations))
        report.findings, report.more_findings = [found[key] for key in order[:MAX_FINDINGS]], len(order[MAX_FINDINGS:])
        return report

    async def _replay(self, conversation: PastConversation, is_busy: Callable[[], object]) -> None:
        judge = Judge(self._stage, self._draft, self._live, conversation.name)
        found: dict[str, tuple[Judgement, ReplayedTurn]] = {}
        withheld, turns, began = False, 0, time.thread_time()
        for past in conversation.turns:
            withheld |= not self._shows_sensitive and _holds_sensitive_value(past.state)
            if judgement := await judge.judge(past):
                found.setdefault(_kind_of(judgement), (judgement, _example(conversation, past, judgement, withheld)))
            # A turn without scripts never waits, and the server has others to answer.
            await asyncio.sleep(min(REST * (time.thread_time() - began), 0.1) if is_busy() else 0)
            turns, began = turns + 1, time.thread_time()
        for kind, (judgement, example) in found.items():
            self._add(kind, judgement, example)
        verdict = min((judgement.verdict for judgement, _ in found.values()), default="same")
        setattr(self._report, verdict, getattr(self._report, verdict) + 1)
        self._report.turns += turns
        self._report.shortened += conversation.is_shortened

    def _add(self, kind: str, judgement: Judgement, example: ReplayedTurn) -> None:
        if kind not in self._findings:
            changed = {change.aspect for change in judgement.changes}
            self._findings[kind] = ReplayFinding(
                verdict=judgement.verdict,
                place=judgement.place,
                aspects=[aspect for aspect in get_args(Aspect) if aspect in changed],
                reason=judgement.reason,
                explanation=judgement.reason and explained(judgement.reason),
            )
        finding = self._findings[kind]
        finding.conversations += 1
        if len(finding.examples) < MAX_EXAMPLES:
            finding.examples.append(example)
        self._earliest[kind] = min(example.turn, self._earliest.get(kind, example.turn))


def _kind_of(judgement: Judgement) -> str:
    """Not by the words, which differ with each user's name."""
    changes = [(c.aspect, c.name, c.after if c.aspect == "waits" else "") for c in judgement.changes]
    return repr((judgement.verdict, judgement.place, judgement.reason, judgement.verdict == "different" and changes))


def _holds_sensitive_value(state: State) -> bool:
    forms = [form for frame in state.stack for form in (frame.form, *frame.finished.values()) if form]
    held = [state.slots, *(values for frame in state.stack for values in (frame.offered, frame.shadowed))]
    held += [values for form in forms for values in (form.answers, form.parked, form.guesses, form.prefills)]
    held += [reminder.entities for reminder in state.reminders]
    return any(values.get(name) is not None for values in held for name in state.sensitive)


def _example(conversation: PastConversation, past: PastTurn, judgement: Judgement, withheld: bool) -> ReplayedTurn:
    return ReplayedTurn(
        conversation=conversation.id,
        turn=past.number,
        message=past.text and _cut(past.text),
        changes=[] if withheld else [_excerpt(change) for change in judgement.changes[:MAX_CHANGES]],
        withheld=withheld and bool(judgement.changes),
    )


def _excerpt(change: TurnChange) -> TurnChange:
    """Without most of what both sides begin and end with."""
    before, after = change.before, change.after
    if (start := _alike(before, after) - CONTEXT_CHARACTERS) > CONTEXT_CHARACTERS:
        before, after = f"…{before[start:]}", f"…{after[start:]}"
    if (end := _alike(before[::-1], after[::-1]) - CONTEXT_CHARACTERS) > CONTEXT_CHARACTERS:
        before, after = f"{before[:-end]}…", f"{after[:-end]}…"
    return change.model_copy(update={"before": _cut(before), "after": _cut(after)})


def _alike(one: str, other: str) -> int:
    """The length of their common beginning."""
    unlike = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))


def _cut(text: str) -> str:
    return text if len(text) <= MAX_SHOWN_CHARACTERS else f"{text[:MAX_SHOWN_CHARACTERS]}…"
