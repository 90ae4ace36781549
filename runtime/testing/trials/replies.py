"""A post-processor or the agent on a sample reply. A stream script also gets the reply cut in every way."""

import asyncio
import re
from bisect import bisect_right
from itertools import accumulate
from typing import Literal

from runtime.engine.events import Failure, Record
from runtime.engine.output import Output
from runtime.engine.ports import Batches
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS
from runtime.testing.trials.alignment import align
from runtime.testing.trials.bench import STREAM_KINDS, Bench, Run, Stop, TrialReport, check_length
from runtime.testing.trials.roles import NotTriable
from runtime.translation import tr

MAX_CUT_CHARACTERS = 1000
MAX_RESULT_CHARACTERS = 3_000_000
# Ends a word, a sentence and a paragraph, and overflows a buffer of any usual size.
MORE_TEXT = ". " + "Qz qz qz qz qz.\n\n" * 20


class Chunking(Record):
    """One way of cutting the sample, and what the script made of it."""

    cuts: list[int]
    """The numbers of characters before each cut."""
    sent: list[str]
    """After each chunk, and then after the stream's end."""
    verdict: Literal["same", "differs", "loses_tail", "crashed"]
    """Compared with the uncut sample."""
    failure: Failure | None


class ChunkResults(Record):
    uncut: Chunking
    by_character: Chunking | None
    by_word: Chunking | None
    at_each_position: list[Chunking]
    lost_from: int | None
    """Even uncut, the sample is never sent from here on, though it would be if more text followed."""
    released: list[int | None]
    """Fed character by character: how many had arrived when each was sent; one more than all means at the end."""
    held: list[int]
    """Fed character by character: how many are waiting after each."""
    stopped: Stop | None


class ReplyResult(Record):
    sent: str | None
    """None if the script has failed."""
    report: TrialReport
    chunks: ChunkResults | None


async def try_reply(bench: Bench, sample: str) -> ReplyResult:
    streams = bench.trial.role.kind in STREAM_KINDS
    check_length(sample, MAX_CUT_CHARACTERS if streams else MAX_MESSAGE_CHARACTERS)
    if not sample:
        raise NotTriable(tr("Type a sample of what the model might write."))
    run, sent = await _send(bench, [sample])
    report = run.report()
    if sent:
        del report.said[0]  # the reply itself; what the script utters follows it
    chunks = await _ChunkTester(bench, sample, run).results() if streams and sent is not None else None
    return ReplyResult(sent=sent, report=report, chunks=chunks)


async def _send(bench: Bench, chunks: list[str]) -> tuple[Run, str | None]:
    async def batches() -> Batches:
        yield chunks

    sent = None
    async with bench.run() as run:
        sent = await Output(run.turn).send(batches())
    return run, sent


class _ChunkTester:
    def __init__(self, bench: Bench, sample: str, uncut: Run) -> None:
        self._bench, self._sample, self._characters = bench, sample, 0
        self._expected = "".join(uncut.scripts.sent_after_each(1))
        self._uncut = self._chunking([], uncut)

    async def results(self) -> ChunkResults:
        sample, positions = self._sample, list(range(1, len(self._sample)))
        lost_from = await self._lost_from()
        by_character = await self._cut(positions)
        by_word = await self._cut([space.start() for space in re.finditer(r"(?<=\S)\s", sample)])
        at_each_position = [chunking for position in positions if (chunking := await self._cut([position]))]
        released = await asyncio.to_thread(_released, sample, by_character)
        return ChunkResults(
            uncut=self._uncut,
            by_character=by_character,
            by_word=by_word,
            at_each_position=at_each_position,
            lost_from=lost_from,
            released=released,
            held=_held(released),
            stopped=self._bench.stopped,
        )

    async def _cut(self, cuts: list[int]) -> Chunking | None:
        if self._bench.stopped:
            return None
        bounds = zip([0, *cuts], [*cuts, None], strict=True)
        run, _ = await _send(self._bench, [self._sample[start:end] for start, end in bounds])
        # A run that the trial's own time limit has cut short says nothing about the script.
        return None if self._bench.stopped == "time" else self._chunking(cuts, run)

    def _chunking(self, cuts: list[int], run: Run) -> Chunking:
        sent, failure = run.scripts.sent_after_each(len(cuts) + 1), run.report().failure
        result = "".join(sent)
        self._characters += len(result) + len(failure.traceback or "" if failure else "")
        if self._characters > MAX_RESULT_CHARACTERS:
            self._bench.stopped = "size"
        chunking = Chunking(cuts=cuts, sent=_masked(run, sent), verdict="same", failure=failure)
        if failure:
            chunking.verdict = "crashed"
        elif result != self._expected:
            chunking.verdict = "loses_tail" if _is_cut_short(result, self._expected) else "differs"
        return chunking

    async def _lost_from(self) -> int | None:
        """A tail that the script means to drop stays away when more text follows, and one in its buffer does not."""
        sample, expected = self._sample, self._expected
        if not expected:
            return 0
        reach = max((await asyncio.to_thread(align, sample, expected)).kept, default=-1) + 1
        if not sample[reach:].strip():
            return None
        run, _ = await _send(self._bench, [sample + MORE_TEXT])
        later = await asyncio.to_thread(align, sample + MORE_TEXT, "".join(run.scripts.sent_after_each(1)))
        return reach if any(reach <= at < len(sample) and not sample[at].isspace() for at in later.kept) else None


def _is_cut_short(result: str, expected: str) -> bool:
    return expected.startswith(result) and not expected[len(result) :].isspace()


def _masked(run: Run, sent: list[str]) -> list[str]:
    """A sensitive value may lie across several pieces; all then counts as sent at the end."""
    pieces, whole = [run.turn.mask.text(piece) for piece in sent], run.turn.mask.text("".join(sent))
    return pieces if "".join(pieces) == whole else [*[""] * (len(sent) - 1), whole]


def _released(sample: str, by_character: Chunking | None) -> list[int | None]:
    if by_character is None or by_character.failure:
        return []
    ends = list(accumulate(map(len, by_character.sent)))
    places = align(sample, "".join(by_character.sent)).places
    return [None if place is None else max(bisect_right(ends, place), at) + 1 for at, place in enumerate(places)]


def _held(released: list[int | None]) -> list[int]:
    changes = [0] * (len(released) + 1)
    for at, when in enumerate(released):
        if when:
            changes[at] += 1
            changes[when - 1] -= 1
    return list(accumulate(changes[:-1]))
