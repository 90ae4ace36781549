"""While a person has the conversation, the bot only records what is said."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from runtime.bot.nodes import HandoverNode
from runtime.bot.nodes.handover import LONGEST_TIMEOUT_MINUTES, TIMEOUT_MINUTES, Rehearsed
from runtime.engine import events, stack
from runtime.engine.ports import Impossible
from runtime.engine.state import Handover
from runtime.engine.turn import ESCALATION_SLOT, Turn
from runtime.translation import tr

AGENT_SILENCE = timedelta(minutes=30)
"""After that, the bot takes over again, so that no user is left with someone who has gone home."""
MOST_TIMEOUTS = 10
"""Or a timeout edge that leads back to a handover would call people for ever, for a user who has long gone."""


def _record(turn: Turn, step: events.HandoverStep) -> None:
    turn.record(events.HandoverEvent(payload=step))


def _node(turn: Turn) -> HandoverNode | None:
    """None if the slot has begun the handover."""
    node = stack.node_of(turn.bot, turn.state.stack[-1]) if turn.state.stack else None
    return node if isinstance(node, HandoverNode) else None


def begin(turn: Turn, text: str = "", minutes: float = TIMEOUT_MINUTES) -> bool:
    """Says whether it has."""
    if turn.state.timeouts >= MOST_TIMEOUTS:
        turn.say(turn.phrases.no_person)
        return False
    turn.say(text or turn.phrases.getting_a_person)
    pause(turn, minutes)
    return True


def pause(turn: Turn, minutes: float = LONGEST_TIMEOUT_MINUTES) -> None:
    turn.state.handover = Handover(since=turn.message.clock, until=turn.message.clock + timedelta(minutes=minutes))
    _record(turn, events.HandoverStep(did="began"))


def is_overdue(turn: Turn) -> bool:
    return bool(turn.state.handover and turn.state.handover.until <= turn.message.clock)


def time_out(turn: Turn) -> None:
    """An agent who has answered and then gone has only forgotten to hand back."""
    turn.state.timeouts += 1
    end(turn, "handed_back" if _open(turn).answered else "timed_out")


def end(turn: Turn, how: Literal["handed_back", "timed_out", "left"], agent: str | None = None) -> None:
    """Leaves the stack so that its top goes on."""
    turn.state.handover = None
    _record(turn, events.HandoverStep(did=how, agent=agent))
    clear_slot(turn)
    node = _node(turn)
    if how == "timed_out" and not (node and node.on_timeout):
        turn.say(turn.phrases.no_person)
    if node is None:
        return
    frame = turn.state.stack[-1]
    if how == "left":
        stack.leave_errand(turn)
    elif following := node.on_timeout if how == "timed_out" else node.next:
        frame.node, frame.waits_for = following, None
    else:
        turn.state.stack.pop()


def clear_slot(turn: Turn) -> None:
    """So that setting it again is a change."""
    if turn.state.slots.get(ESCALATION_SLOT):
        turn.set_slots({ESCALATION_SLOT: False})


def _open(turn: Turn) -> Handover:
    if turn.state.handover is None:
        raise Impossible(tr("The bot has this conversation again."))
    return turn.state.handover


@dataclass(frozen=True, slots=True)
class Attend:
    """An agent joins, takes over from another, or answers."""

    agent: str
    text: str = ""

    def apply(self, turn: Turn) -> bool:
        handover = _open(turn)
        if handover.agent != self.agent:
            handover.agent = self.agent
            _record(turn, events.HandoverStep(did="joined", agent=self.agent))
        handover.until = max(handover.until, turn.message.clock + AGENT_SILENCE)
        handover.answered |= bool(self.text)
        turn.say(self.text, human=True)
        return False


@dataclass(frozen=True, slots=True)
class HandBack:
    agent: str

    def apply(self, turn: Turn) -> bool:
        _open(turn)
        end(turn, "handed_back", self.agent)
        return True


@dataclass(frozen=True, slots=True)
class TimeOut:
    early: bool = False
    """For authors, who want to see the timeout edge without waiting for it."""

    def apply(self, turn: Turn) -> bool:
        if not (self.early or is_overdue(turn)):
            raise Impossible(tr("No handover is overdue."))
        time_out(turn)
        return True


def rehearsal(did: Rehearsed) -> Attend | HandBack | TimeOut:
    """What stands for a person in the dev chat and in tests."""
    return Attend("agent") if did == "joined" else HandBack("agent") if did == "handed_back" else TimeOut(early=True)
