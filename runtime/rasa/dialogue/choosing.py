"""Tells apart stories that go on differently, by as few of their guards as it takes."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from runtime.rasa.dialogue.guards import Guard, Guards

Move = TypeVar("Move", bound=Hashable)
Subjects = set[tuple[str, str]]


class Proposal(NamedTuple, Generic[Move]):
    move: Move
    tier: int
    """0 for the stories that have matched the most of the conversation."""
    guards: Guards
    recent: Guards


def decisions(proposals: Sequence[Proposal[Move]]) -> list[tuple[Guards, Move]]:
    """To be tried in order. Only the last may have no guards. Of equals the commoner wins, and then the earlier."""
    if len({proposal.move for proposal in proposals}) < 2:
        return [((), proposal.move) for proposal in proposals[:1]]
    distinct = list(dict.fromkeys(proposals))
    filled = {guard.subject for one in distinct for guard in one.guards if guard.says != "empty"}
    subjects: Subjects = set()

    def tested(proposal: Proposal[Move]) -> Guards:
        """An empty slot needs no test where the story that has it filled is tried first."""
        about = (guard for guard in proposal.guards if guard.subject in subjects)
        return tuple(guard for guard in about if guard.says != "empty" or guard.subject not in filled)

    for tier in sorted({proposal.tier for proposal in distinct}):
        own = [proposal for proposal in distinct if proposal.tier == tier]
        subjects |= _disputed(own, [proposal for proposal in distinct if proposal.tier > tier])
        if not all(map(tested, own)):
            break
    votes = Counter((tested(proposal), proposal.tier, proposal.move) for proposal in proposals)
    chosen: dict[Guards, Move] = {}
    for guards, _, move in sorted(votes, key=lambda vote: (*breadth(vote[0]), vote[1], -votes[vote])):
        chosen.setdefault(guards, move)
    return list(chosen.items())


def breadth(guards: Guards) -> tuple[int, int]:
    return -len(guards), sum(guard.says != "value" for guard in guards)


def _disputed(own: list[Proposal[Move]], shorter: list[Proposal[Move]]) -> Subjects:
    """A story that has seen less of the conversation says nothing against what was set before it began."""
    counts = Counter(guard for proposal in own for guard in proposal.guards)
    is_split = len({proposal.move for proposal in own}) > 1
    found = {guard.subject for guard, count in counts.items() if is_split and count < len(own)}
    for subject in {guard.subject for proposal in own + shorter for guard in proposal.guards} - found:
        for one, rival in product(_views(own, subject), _views(shorter, subject)):
            is_evident = (one.guard and rival.guard) or one.is_recent or rival.is_recent
            if is_evident and one.move != rival.move and one.guard != rival.guard:
                found.add(subject)
                break
    return found


class _View(NamedTuple):
    move: Hashable
    guard: Guard | None
    is_recent: bool


def _views(proposals: list[Proposal[Move]], subject: tuple[str, str]) -> set[_View]:
    views = set()
    for proposal in proposals:
        guard = next((guard for guard in proposal.guards if guard.subject == subject), None)
        views.add(_View(proposal.move, guard, guard is not None and guard.says != "empty" and guard in proposal.recent))
    return views
