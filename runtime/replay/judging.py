"""Replays one conversation turn by turn, and tells what the draft has changed from what would have changed anyway."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from runtime.engine import events, fingerprints
from runtime.engine.events import Place
from runtime.engine.masking import MASK
from runtime.engine.ports import Said
from runtime.engine.state import State
from runtime.replay import requests
from runtime.replay.comparing import Outcome, changes_between, changes_so_far, drift_between, first_difference, waits_at
from runtime.replay.past import PastTurn, Version, payloads
from runtime.replay.reasons import Obstacle, Parts
from runtime.replay.results import Reason, TurnChange, Verdict
from runtime.replay.stage import Cue, Stage, Take

# These are no fault of any version, so there is nothing to learn from the live one.
_OF_THE_SERVER: tuple[Reason, ...] = ("network", "unconfined", "long_answer", "indexing")


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    place: Place | None
    changes: list[TurnChange] = field(default_factory=list)
    reason: Reason | None = None


class Judge:
    """The draft keeps its own state for as long as it waits where the real conversation did, and then takes that one's.

    The history is always the real one, since that is what the user answered and the model read.
    """

    def __init__(self, stage: Stage, draft: Version, live: Version, conversation: str) -> None:
        self._stage, self._draft, self._live, self._conversation = stage, draft, live, conversation
        self._said: list[list[Said]] = []
        self._recorded, self._recorded_on = State(), draft
        self._own = State()
        self._astray: str | None = None
        """Where the draft last waited for something else than the user went on to give."""
        self._history_from = 1

    async def judge(self, past: PastTurn) -> Judgement | None:
        """None for a turn that goes as it went, or that only follows from an earlier difference."""
        judgement, reached = await self._judged(past)
        self._go_on(past, reached)
        return judgement

    async def _history(self, turns: int | None) -> list[Said]:
        said = self._said[self._history_from - 1 :]
        return [message for messages in said[-turns if turns else 0 :] for message in messages]

    def _recorded_for(self, version: Version) -> State:
        return self._stage.renames(self._recorded_on, version).state(self._recorded)

    def _outcome(self, happened: list[events.Event], state: State, version: Version) -> Outcome:
        return Outcome.of(happened, state, self._stage.renames(version, self._draft))

    def _outcome_of(self, take: Take) -> Outcome:
        return self._outcome(take.turn.events, take.turn.state, take.version)

    def _go_on(self, past: PastTurn, reached: State | None) -> None:
        recorded = self._stage.renames(past.version, self._draft).state(past.state)
        if reached and waits_at(reached) == waits_at(recorded):
            self._own, self._astray = reached, None
        else:
            own = self._own
            self._astray = waits_at(reached) if reached else self._astray
            if past.history_from == self._history_from:  # what the draft has set differently stays so
                for name in drift_between(self._recorded, own).keys() - drift_between(self._recorded, past.state):
                    if name not in self._draft.bot.field_names:
                        recorded.slots[name] = own.slots.get(name)
            recorded.sensitive = sorted({*recorded.sensitive, *own.sensitive})
            self._own = recorded
        self._recorded, self._recorded_on, self._history_from = past.state, past.version, past.history_from
        self._said.append(past.said)

    async def _judged(self, past: PastTurn) -> tuple[Judgement | None, State | None]:
        """With the state that the draft has reached, if that is one to go on from."""
        if MASK in (past.text or ""):
            return Judgement("not_replayable", self._own.place, reason="masked"), None
        can_begin = past.text is not None or past.number == 1 or past.intervention()
        if not can_begin or not self._fits():
            return None, None
        cue = Cue(self._conversation, past, self._history, self._stage.had_model(past))
        before = self._outcome(past.events, past.state, past.version)
        take = await self._stage.play(cue, self._draft, self._own)
        if not take.obstacle and not self._changes(before, after := self._outcome_of(take), take):
            return None, after.state
        if await self._had_no_model(cue, before):
            cue = replace(cue, has_model=False)
            take = await self._stage.play(cue, self._draft, self._own)
        changes = self._changes(before, after := self._outcome_of(take), take)
        if not changes and not take.obstacle:
            return None, after.state
        if not changes and take.obstacle and take.obstacle.reason in _OF_THE_SERVER:
            return _not_replayable(take, take.obstacle.reason), None
        if self._varies(past, take):
            return _not_replayable(take, _why_it_varies(past)), None
        return await self._held_against_live(cue, before, after, take)

    async def _held_against_live(
        self, cue: Cue, before: Outcome, after: Outcome, take: Take
    ) -> tuple[Judgement | None, State | None]:
        past, control = cue.past, await self._stage.play(cue, self._live, self._recorded_for(self._live))
        if past.version is self._live:
            if self._strays(before, control):
                return _not_replayable(take, _why_it_varies(past)), None
        elif control.obstacle and control.obstacle.reason not in _OF_THE_SERVER:
            return _not_replayable(take, "outdated"), None
        elif not control.obstacle or (take.obstacle and take.obstacle.reason == control.obstacle.reason):
            before = self._outcome_of(control)  # what is live already is no news
        return self._put_down_to_draft(before, after, take, control)

    async def _had_no_model(self, cue: Cue, recorded: Outcome) -> bool:
        """None was connected then, or the day's budget was spent, if the turn repeats itself only without one."""
        version, start = cue.past.version, self._recorded_for(cue.past.version)
        return (
            cue.has_model
            and not any(payloads(cue.past.events, events.ModelCall))
            and self._strays(recorded, await self._stage.play(cue, version, start))
            and not self._strays(recorded, await self._stage.play(replace(cue, has_model=False), version, start))
        )

    def _strays(self, recorded: Outcome, take: Take) -> bool:
        """Whether a turn fails to repeat itself on its own deployment."""
        again = self._outcome_of(take)
        if not take.obstacle:
            return bool(changes_between(recorded, again, {}))
        return take.obstacle.reason not in _OF_THE_SERVER or bool(changes_so_far(recorded, again))

    def _put_down_to_draft(
        self, before: Outcome, after: Outcome, take: Take, control: Take
    ) -> tuple[Judgement | None, State | None]:
        changes, obstacle = self._changes(before, after, take), take.obstacle
        if obstacle and changes:
            return Judgement("different", first_difference(before, after, changes), changes, obstacle.reason), None
        if obstacle:
            return _not_replayable(take, obstacle.reason, _in_request(obstacle, take, control)), None
        if not changes:
            return None, None
        if after.state.stack and waits_at(after.state) == self._astray:
            return None, after.state
        return Judgement("different", first_difference(before, after, changes), changes), after.state

    def _changes(self, before: Outcome, after: Outcome, take: Take) -> list[TurnChange]:
        if take.obstacle:
            return changes_so_far(before, after)
        return changes_between(before, after, drift_between(self._recorded, self._own))

    def _fits(self) -> bool:
        """Whether the draft has the places where the real conversation waited."""
        flows = self._draft.bot.flows
        return all(f.flow in flows and f.node in flows[f.flow].by_id for f in self._own.stack)

    def _varies(self, past: PastTurn, take: Take) -> bool:
        """Whether an unchanged script has made something else of the same input. A second try could miss that."""
        then, now = _results(past.events, past.version), _results(take.turn.events, self._draft)
        return any(
            then[key][: len(results)] != results[: len(then[key])] for key, results in now.items() if key in then
        )


def _results(happened: list[events.Event], version: Version) -> dict[tuple[str, str | None], list[object]]:
    """Not those of streams, whose fingerprints leave out their text."""
    found: dict[tuple[str, str | None], list[object]] = {}
    for run in payloads(happened, events.ScriptRun):
        if run.kind not in ("action", "stream", "advanced_stream") and run.outcome != "stopped":
            result = run.outcome, run.result, run.message
            found.setdefault((version.code[run.script], run.fingerprint), []).append(result)
    return found


def _why_it_varies(past: PastTurn) -> Reason:
    return "masked" if past.holds_mask else "varies"


def _not_replayable(take: Take, reason: Reason, changes: Sequence[TurnChange] = ()) -> Judgement:
    place = (take.obstacle and take.turn.place) or next(payloads(take.turn.events, Place), None)
    return Judgement("not_replayable", place, list(changes), reason)


def _in_request(obstacle: Obstacle, take: Take, control: Take) -> list[TurnChange]:
    """Against the request that the live deployment makes in its place, which says more than the log's."""
    then: Parts = {}
    if obstacle.request_then:
        then = obstacle.request_then
    elif obstacle.reason == "request" and len(control.sent) >= len(take.sent):
        then = {"request": fingerprints.of_web_request(control.sent[len(take.sent) - 1])}
    elif obstacle.reason == "prompt" and len(control.asked) >= len(take.asked):
        then = requests.parts_of(control.asked[len(take.asked) - 1])

    def masked(text: str) -> str:
        return control.turn.mask.text(take.turn.mask.text(text))

    pairs = ((part, then.get(part, ""), now) for part, now in obstacle.request.items())
    return [TurnChange(aspect=part, before=masked(old), after=masked(new)) for part, old, new in pairs if old != new]
