"""Sets what a step expects against what happened in it."""

import json
from collections.abc import Iterator
from typing import Any

from runtime.bot.conversation_tests import ExpectedEvent, ExpectedRequest
from runtime.engine import events
from runtime.engine.masking import MASK
from runtime.engine.ports import WebRequest
from runtime.testing.comparing import matches
from runtime.testing.given import as_json
from runtime.testing.naming import full_name
from runtime.testing.playing import PlayedStep
from runtime.testing.results import Difference
from runtime.testing.showing import Display
from runtime.testing.stand_ins import name_of
from runtime.translation import tr

Differences = Iterator[Difference]


def differences_of(played: PlayedStep, show: Display) -> list[Difference]:
    """Causes come before what follows from them."""
    checks = (_missing_recordings, _failures, _requests, _messages, _phrases, _buttons, _slots, _events, _left_over)
    return [_with_hint(difference) for check in checks for difference in check(played, show)]


def _with_hint(difference: Difference) -> Difference:
    if difference.expected == difference.actual and any(MASK in line for line in difference.actual):
        hint = tr("The difference is masked. Expect {mask} here, and test the sensitive value as a slot.", mask=MASK)
        difference.message = f"{difference.message} {hint}".lstrip()
    return difference


def buttons_of(happened: list[events.Event]) -> list[events.MessageButton]:
    return [button for message in _sent(happened) for button in message.buttons]


def said(happened: list[events.Event]) -> list[str]:
    """An image or attachment stands as its link, and a structured message as its JSON."""
    return [
        m.link or m.text if m.structured is None else json.dumps(m.structured, ensure_ascii=False)
        for m in _sent(happened)
    ]


def _sent(happened: list[events.Event]) -> list[events.BotMessage]:
    return [
        event.payload for event in happened if isinstance(event, events.BotMessageEvent) and not event.payload.human
    ]


def _missing_recordings(played: PlayedStep, show: Display) -> Differences:
    for subject, complaints in played.complaints.items():
        yield from (Difference(subject=subject, message=show.text(text)) for text in dict.fromkeys(complaints))


def _failures(played: PlayedStep, show: Display) -> Differences:
    told = {show.text(text) for texts in played.complaints.values() for text in texts}
    expected = list(played.step.events)
    for event in played.events:
        if not isinstance(event, events.FailureEvent) or show.text(event.payload.message) in told:
            continue
        if wanted := next((wanted for wanted in expected if _is_event(wanted, event)), None):
            expected.remove(wanted)
        else:
            yield Difference(subject="failure", message=show.text(_explained(event.payload)))


def _explained(failure: events.Failure) -> str:
    script = failure.script and f"scripts/{failure.script}"
    line = tr("line {number}", number=failure.line) if script and failure.line else None
    where = ", ".join(filter(None, [full_name(failure.place) or tr("routing"), script, line]))
    if failure.cause == "no_model":
        advice = tr("Record its reply under `model`, or add FailureEvent to this step's `events`.")
    else:
        advice = tr("If that is meant, add FailureEvent to this step's `events`.")
    return f"{where}: {failure.message}\n{advice}"


def _requests(played: PlayedStep, show: Display) -> Differences:
    for expected, request in played.ports.requests:
        for key, name, wanted, actual in _request_parts(expected, request):
            if not matches(wanted, actual, subset=True):
                subject = f"stand_ins.{name_of(request)}.request.{key}"
                yield _unequal(subject, name, wanted, actual, show)


def _request_parts(expected: ExpectedRequest, request: WebRequest) -> Iterator[tuple[str, str, Any, Any]]:
    if expected.method:
        yield "method", "", expected.method.upper(), request.method
    if expected.url:
        yield "url", "", expected.url, request.url
    for name, value in expected.headers.items():
        yield f"headers.{name}", name, value, request.headers.get(name.lower())
    body = json.loads(request.body or "{}")
    for name, value in expected.body.items():
        yield f"body.{name}", name, value, body.get(name)


def _messages(played: PlayedStep, show: Display) -> Differences:
    if played.step.bot is None:
        return
    # A YAML block ends in a line break that nobody means.
    expected, actual = ([text.rstrip("\n") for text in texts] for texts in (played.step.bot, said(played.events)))
    if expected != actual:
        yield Difference(subject="bot", expected=[*map(show.value, expected)], actual=[*map(show.value, actual)])


def _phrases(played: PlayedStep, show: Display) -> Differences:
    texts = said(played.events)
    # The user has seen a message that broke off, too.
    seen = [*texts, *(e.payload.text for e in played.events if isinstance(e, events.MessageAbortedEvent))]
    for phrase in played.step.contains:
        if not any(phrase in text for text in texts):
            message = tr("No message contains {phrase}.", phrase=show.value(phrase))
            yield Difference(subject="contains", message=message, actual=[*map(show.value, texts)])
    for phrase in played.step.not_contains:
        if holding := [show.value(text) for text in seen if phrase in text]:
            message = tr("A message contains {phrase}.", phrase=show.value(phrase))
            yield Difference(subject="not_contains", message=message, actual=holding)


def _buttons(played: PlayedStep, show: Display) -> Differences:
    if (wanted := played.step.buttons) is None:
        return
    expected = [(button.title, button.payload) for button in wanted]
    offered = buttons_of(played.events)
    with_payload = {index for index, button in enumerate(wanted) if button.payload is not None}
    actual = [(button.title, button.payload if index in with_payload else None) for index, button in enumerate(offered)]
    if expected != actual:
        lines = [[" -> ".join(map(show.value, filter(None, button))) for button in side] for side in (expected, actual)]
        yield Difference(subject="buttons", expected=lines[0], actual=lines[1])


def _slots(played: PlayedStep, show: Display) -> Differences:
    for name, expected in played.step.slots.items():
        if not matches(expected, actual := played.slots.get(name)):
            yield _unequal(f"slots.{name}", name, expected, actual, show)


def _unequal(subject: str, name: str, expected: Any, actual: Any, show: Display) -> Difference:
    wanted, found = show.value(as_json(expected), name), show.value(actual, name)
    if wanted == found:
        return Difference(subject=subject, message=tr("The values differ, but both show as {value}.", value=found))
    return Difference(subject=subject, expected=[wanted], actual=[found])


def _events(played: PlayedStep, show: Display) -> Differences:
    remaining = iter(played.events)
    for wanted in played.step.events:
        if any(_is_event(wanted, event) for event in remaining):
            continue
        alike = [event for event in played.events if event.type == wanted.type]
        if not alike:
            others = ", ".join(dict.fromkeys(event.type for event in played.events))
            message = tr("There was no {type}, only {others}.", type=wanted.type, others=others)
            yield Difference(subject="events", message=message)
        elif any(_is_event(wanted, event) for event in alike):
            message = tr("{type} came, but not after the events listed above it.", type=wanted.type)
            yield Difference(subject="events", message=message)
        else:
            yield Difference(
                subject="events",
                message=tr("No {type} has this payload.", type=wanted.type),
                expected=[show.value(as_json(wanted.payload))],
                actual=[show.value(event.payload.model_dump(include=set(wanted.payload))) for event in alike],
            )
        return  # the search has used up the events


def _is_event(wanted: ExpectedEvent, event: events.Event) -> bool:
    return event.type == wanted.type and matches(wanted.payload, event.payload.model_dump(mode="json"), subset=True)


def _left_over(played: PlayedStep, show: Display) -> Differences:
    if played.model.unused:
        calls, recorded = played.model.calls, len(played.step.model)
        message = tr(
            "The bot used {calls} of the {recorded} recorded replies. Remove the rest.", calls=calls, recorded=recorded
        )
        yield Difference(subject="model", message=message)
    for name in played.unused_stand_ins:
        message = tr(
            "{name} did not run. Remove its stand-in, or move it to the step that reaches the node.", name=name
        )
        yield Difference(subject="stand_ins", message=message)
