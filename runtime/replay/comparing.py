"""What a turn came to, as far as it matters outside the bot, and how two such outcomes differ."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from runtime.engine import events, fingerprints
from runtime.engine.events import BotMessage, Event, Place
from runtime.engine.masking import shown_slots
from runtime.engine.model_calls import quoted
from runtime.engine.state import State
from runtime.replay.renames import Renames
from runtime.replay.results import Aspect, TurnChange
from runtime.testing.playing import changed_slots

Drift = dict[str, tuple[str | None, str | None]]
"""The slots that differ between two states, with both values."""


@dataclass
class Outcome:
    """Its places have the names that they have in the draft."""

    state: State
    visited: list[Place] = field(default_factory=list)
    messages: list[tuple[Place | None, BotMessage]] = field(default_factory=list)
    assigned: list[tuple[Place | None, str, str]] = field(default_factory=list)
    """Each slot that was set, with its value as the log shows it."""
    forms: dict[str, str] = field(default_factory=dict)
    failures: list[tuple[Place | None, events.Failure]] = field(default_factory=list)

    @classmethod
    def of(cls, happened: list[Event], state: State, renames: Renames) -> "Outcome":
        outcome, place = cls(renames.state(state)), None
        for record in (event.payload for event in happened):
            match record:
                case Place():
                    outcome.visited.append(place := renames.place(record))
                case BotMessage():
                    outcome.messages.append((place, record))
                case events.ChangedSlots():
                    outcome.assigned += [(place, name, quoted(value)) for name, value in record.slots.items()]
                case events.Failure():
                    outcome.failures.append((place, record))
                case events.FormValidationSuccess():
                    values = (f"{name}: {quoted(value)}" for name, value in sorted(record.validated_slots.items()))
                    outcome.forms[place.node if place else record.form_name] = "\n".join(values) or "{}"
        return outcome


def waits_at(state: State) -> str:
    steps = [[frame.flow, frame.node, frame.form.asked if frame.form else None] for frame in reversed(state.stack)]
    steps += [["reminder", reminder.intent] for reminder in state.reminders]
    return "\n".join([*(["handover"] if state.handover else []), *(" › ".join(filter(None, step)) for step in steps)])


def drift_between(before: State, after: State) -> Drift:
    then, now = fingerprints.of_slots(before.slots), fingerprints.of_slots(after.slots)
    return {name: (then.get(name), now.get(name)) for name in changed_slots(then, now)}


def changes_between(before: Outcome, after: Outcome, known: Drift) -> list[TurnChange]:
    """`known`: what differed when the turn began, and so is not its doing."""
    slots = [name for name, pair in drift_between(before.state, after.state).items() if known.get(name) != pair]
    changes = [*_in_messages(before.messages, after.messages), *_in_slots(before, after, slots)]
    for name in before.forms | after.forms:
        changes += _change("form", before.forms.get(name, ""), after.forms.get(name, ""), name)
    changes += _change("waits", waits_at(before.state), waits_at(after.state))
    # Their wording depends on the author's language, and may hold an address or a time.
    if [failure.cause for _, failure in before.failures] != [failure.cause for _, failure in after.failures]:
        changes += _change("failure", _failures(before), _failures(after))
    return changes


def changes_so_far(before: Outcome, after: Outcome) -> list[TurnChange]:
    """For a turn that has stopped halfway: only what the rest of it could not have made up for."""
    count = len(after.messages)
    changes = list(_in_messages(before.messages[:count], after.messages))
    then = {(name, value) for _, name, value in before.assigned} | set(_shown(before.state).items())
    odd = {name: value for _, name, value in after.assigned if (name, value) not in then and value != "null"}
    changes += _in_slots(before, after, changed_slots({}, odd))
    if after.visited[-1:] == [after.state.place] and after.state.place not in before.visited:
        changes += _change("way", _way(before), _way(after))
    return changes


def first_difference(before: Outcome, after: Outcome, changes: list[TurnChange]) -> Place | None:
    """The node that an author should look at first."""
    aspects = {change.aspect for change in changes}
    if "failure" in aspects:
        return (after.failures or before.failures)[0][0]
    if aspects & {"text", "buttons", "sources"}:
        for then, now in zip_longest(before.messages, after.messages):
            if not (then and now and then[1] == now[1]):
                return (now or then)[0] or (then or now)[0]
    slots = {change.name for change in changes if change.aspect == "slot"}
    setters = (place for place, name, _ in [*reversed(after.assigned), *reversed(before.assigned)] if name in slots)
    return next(setters, None) or next(reversed(after.visited or before.visited), None)


def _change(aspect: Aspect, before: str, after: str, name: str = "") -> list[TurnChange]:
    return [] if before == after else [TurnChange(aspect=aspect, name=name, before=before, after=after)]


def _in_messages(
    before: list[tuple[Place | None, BotMessage]], after: list[tuple[Place | None, BotMessage]]
) -> Iterator[TurnChange]:
    then, now = (_seen([message for _, message in messages]) for messages in (before, after))
    for aspect in then:
        yield from _change(aspect, then[aspect], now[aspect])


def _seen(messages: list[BotMessage]) -> dict[Aspect, str]:
    buttons = [button for message in messages for button in message.buttons]
    sources = [[s.file, s.page and str(s.page), s.heading] for message in messages for s in message.sources]
    return {
        "text": "\n\n".join(m.link or m.text if m.structured is None else quoted(m.structured) for m in messages),
        "buttons": " ".join(f"[{b.title}]" if b.payload == b.title else f"[{b.title} → {b.payload}]" for b in buttons),
        "sources": "\n".join(" › ".join(part for part in source if part) for source in sources),
    }


def _shown(state: State) -> dict[str, str]:
    return {name: quoted(value) for name, value in shown_slots(state).items() if value is not None}


def _in_slots(before: Outcome, after: Outcome, names: list[str]) -> list[TurnChange]:
    """Listed even if both sides read alike, as two masked values do."""
    then, now = (_shown(before.state), _shown(after.state)) if names else ({}, {})
    return [TurnChange(aspect="slot", name=name, before=then.get(name, ""), after=now.get(name, "")) for name in names]


def _failures(outcome: Outcome) -> str:
    return "\n".join(f"{failure.script or failure.cause}: {failure.message}" for _, failure in outcome.failures)


def _way(outcome: Outcome) -> str:
    return " → ".join(f"{place.flow}/{place.node}" for place in outcome.visited)
