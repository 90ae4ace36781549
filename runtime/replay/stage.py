"""Plays one stored turn again, on any version of its bot."""

from dataclasses import dataclass

from runtime.bot.model import Bot
from runtime.engine import events
from runtime.engine.events import Found
from runtime.engine.loop import run_turn
from runtime.engine.masking import Mask
from runtime.engine.ports import (
    History,
    Impossible,
    Knowledge,
    Listener,
    Matcher,
    ModelRequest,
    Question,
    Scripts,
    Services,
    StepFailed,
    WebRequest,
)
from runtime.engine.server_values import ServerValues
from runtime.engine.state import State
from runtime.engine.turn import Turn
from runtime.replay.past import PastTurn, Version, payloads
from runtime.replay.reasons import Obstacle
from runtime.replay.renames import Renames
from runtime.replay.tape import RecordedActions, RecordedModel, RecordedWeb


@dataclass(frozen=True)
class Means:
    """All that a replay is given. No model and no HTTP client are among it."""

    scripts: Scripts | None
    """In offline workers. None where there can be none."""
    matcher: Matcher
    knowledge: Knowledge
    values: ServerValues
    has_model: bool


@dataclass(frozen=True)
class Cue:
    conversation: str
    past: PastTurn
    history: History
    has_model: bool


@dataclass(frozen=True)
class Take:
    version: Version
    turn: Turn
    obstacle: Obstacle | None
    asked: list[ModelRequest]
    sent: list[WebRequest]


class _Knowledge:
    """A search waits for files that are being read. A replay does so once."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._unready = knowledge, set[int]()

    async def search(self, bot: Bot, question: Question) -> list[Found]:
        try:
            if id(bot) not in self._unready:
                return await self._knowledge.search(bot, question)
        except StepFailed:
            self._unready.add(id(bot))
        raise Obstacle("indexing")


class Stage:
    def __init__(self, means: Means) -> None:
        self._means, self._knowledge = means, _Knowledge(means.knowledge)
        self._renames: dict[tuple[Version, Version], Renames] = {}

    def renames(self, old: Version, new: Version) -> Renames:
        if (old, new) not in self._renames:
            self._renames[old, new] = Renames(old.bot, new.bot)
        return self._renames[old, new]

    def had_model(self, past: PastTurn) -> bool:
        """A guess, for a turn that made no call."""
        return self._means.has_model or any(payloads(past.events, events.ModelCall))

    async def play(self, cue: Cue, version: Version, start: State) -> Take:
        """`start` has that version's names, and is left as it is."""
        means, past, state = self._means, cue.past, State.model_validate_json(start.model_dump_json())
        state.user, state.salt = past.state.user, past.state.salt
        mask = Mask(State(salt=state.salt), means.values.to_mask)
        model = RecordedModel(past, self.renames(past.version, version), mask)
        web, scripts = RecordedWeb(past, version.bot, mask), RecordedActions(past, version, mask, means.scripts)
        services = Services(
            model if cue.has_model else None, scripts, means.matcher, web, self._knowledge, means.values
        )
        played = Turn(version.bot, state, past.incoming(cue.conversation), services, cue.history, Listener())
        obstacle = None
        try:
            await run_turn(played, past.intervention())
        except Impossible as stopped:
            obstacle = stopped if isinstance(stopped, Obstacle) else Obstacle("varies")
            played.finish()
        return Take(version, played, obstacle, model.asked, web.sent)
