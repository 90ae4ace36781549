"""All that is stored about conversations, as JSON. Sensitive values are masked, as everywhere outside the bot."""

from collections.abc import Iterable, Iterator
from typing import IO

from django.db.models import QuerySet
from django.utils import timezone
from pydantic_core import from_json, to_json

from runtime.conversations.models import Turn
from runtime.engine.masking import Mask, shown_slots
from runtime.engine.ports import Json
from runtime.engine.state import State
from runtime.transcripts.models import Submission, Summary

TURNS_AT_ONCE = 100
SEEN_BY_USER = ("UserMessageEvent", "BotMessageEvent", "HandoverEvent", "ConsentEvent")


def events_of(stored: str, traced: bool) -> list[Json]:
    """Without the trace, only what the user has seen or done: no prompts, no logs and no tracebacks."""
    return [event for event in from_json(stored) if traced or event["type"] in SEEN_BY_USER]


def latest_state(conversation: int) -> State:
    latest = Turn.objects.filter(conversation=conversation).order_by("-number").values_list("state", flat=True).first()
    return State.model_validate_json(latest or "{}")


def write_json(bot: str, conversations: QuerySet[Summary], file: IO[bytes], traced: bool) -> None:
    ids = list(conversations.order_by("started_at").values_list("conversation", flat=True))
    summaries = Summary.objects.select_related("conversation")
    each = (_conversation(summary, traced) for id_ in ids for summary in summaries.filter(conversation=id_))
    file.writelines(_with_list({"bot": bot, "exported_at": timezone.now()}, "conversations", each))


def _with_list(head: Json, key: str, items: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    """An object whose last value is a list that is never in memory as a whole."""
    yield to_json(head | {key: []}).removesuffix(b"]}")
    for number, item in enumerate(items):
        yield b",\n" if number else b"\n"
        yield from item
    yield b"\n]}"


def _conversation(summary: Summary, traced: bool) -> Iterator[bytes]:
    state = latest_state(summary.pk)
    submissions = Submission.objects.filter(conversation=summary.pk).order_by("id")
    head = {
        "name": summary.conversation.name,
        "channel": summary.channel,
        "started_at": summary.started_at,
        "last_at": summary.last_at,
        "user": state.user,
        "slots": shown_slots(state),
        "submissions": [
            {"flow": flow, "form": node, "at": at, "values": from_json(answers)}
            for flow, node, at, answers in submissions.values_list("flow", "node", "created_at", "answers")
        ],
    }
    return _with_list(head, "turns", ([to_json(turn)] for turn in _turns(summary, state.sensitive, traced)))


def _turns(summary: Summary, sensitive: list[str], traced: bool) -> Iterator[Json]:
    turns = Turn.objects.filter(conversation=summary.pk).order_by("number")
    rows = turns.values_list("number", "message_id", "created_at", "deployment__number", "events", "state")
    for first in range(0, summary.turns, TURNS_AT_ONCE):
        for number, message_id, at, deployment, events, state in rows.filter(number__gt=first)[:TURNS_AT_ONCE]:
            turn: Json = {"number": number, "id": message_id, "at": at, "deployment": deployment}
            turn["events"] = events_of(events, traced)
            yield turn | {"state": _masked(state, sensitive)} if traced else turn


def _masked(stored: str, sensitive: list[str]) -> Json:
    """By the latest list of sensitive slots, which holds all earlier ones."""
    state = State.model_validate_json(stored)
    state.sensitive = sensitive
    return Mask(state).slots(state.model_dump(mode="json", exclude={"salt"}))
