"""The HTTP request node."""

import time
from typing import Any

from pydantic_core import to_json

from runtime.bot import expressions
from runtime.bot.nodes import HttpNode
from runtime.bot.nodes.http import FIXED_HOST
from runtime.engine import events, fingerprints
from runtime.engine.nodes.step import Step, Visit
from runtime.engine.nodes.work import value_of
from runtime.engine.ports import StepFailed, WebRequest
from runtime.engine.script_calls import idempotency_key
from runtime.engine.slot_values import from_json_text
from runtime.engine.turn import Turn
from runtime.sdk.values import clean_text
from runtime.translation import tr

STATUS_SLOT = "http_status"
MAX_RECORDED_CHARACTERS = 20_000
_ANY_ORIGIN = "https://base"


async def request(visit: Visit, node: HttpNode) -> Step:
    try:
        await _exchange(visit.turn, node)
    except StepFailed as error:
        if error.failure.cause != "http" or node.on_error is None:
            raise
        visit.turn.record_failure(error.failure)
        return node.on_error
    return node.next


async def _exchange(turn: Turn, node: HttpNode) -> None:
    turn.count("HTTP requests")
    # Emptied first, so that a failure leaves no answer of an earlier request behind.
    outgoing = _request(turn, node)
    turn.set_slots(dict.fromkeys([STATUS_SLOT, *(saving.slot for saving in node.save)]))
    began, fingerprint = time.monotonic(), turn.mask.fingerprint(fingerprints.of_web_request(outgoing))
    try:
        status, text = await turn.services.web.send(outgoing)
    except StepFailed as error:
        error.failure.fingerprint = fingerprint
        raise
    milliseconds = round((time.monotonic() - began) * 1000)
    call = events.HttpCall(
        method=node.method, url=outgoing.url, status=status, milliseconds=milliseconds, fingerprint=fingerprint
    )
    shown = _masked(turn, node, clean_text(text))
    call.text, call.truncated = shown[:MAX_RECORDED_CHARACTERS], len(shown) > MAX_RECORDED_CHARACTERS
    turn.record(events.HttpCallEvent(payload=call))
    turn.set_slots({STATUS_SLOT: status})
    if not 200 <= status < 300:
        raise StepFailed("http", tr("The server answered {status}: {text}", status=status, text=shown[:300]))
    if node.save:
        answer = _parsed(text, any(saving.path for saving in node.save))
        turn.assign_slots({saving.slot: _at(answer, saving.path) for saving in node.save})


def _masked(turn: Turn, node: HttpNode, text: str) -> str:
    """Before it is cut, which could leave half a value, and whether or not the node comes to save anything."""
    if not turn.mask.is_needed:
        return text
    answer = _parsed(text, needs_json=False)
    turn.mask.learn_from({saving.slot: _at(answer, saving.path) for saving in node.save})
    return turn.mask.json_text(text)


def _request(turn: Turn, node: HttpNode) -> WebRequest:
    headers = {fingerprints.IDEMPOTENCY_HEADER: idempotency_key(turn, "request"), "accept": "application/json"}
    body: dict[str, Any] = {}
    for value in node.body:
        *outer, key = value.name.split(".")
        inner = body
        for name in outer:
            inner = inner.setdefault(name, {})
        inner[key] = value_of(turn, value, with_secrets=True)
    if body:
        headers["content-type"] = "application/json"
    for header in node.headers:
        if not (text := turn.evaluated(expressions.render, header.value, with_secrets=True)).isprintable():
            fault = tr("The header {name} would hold a line break or a control character.", name=header.name)
            raise StepFailed("http", fault)
        headers[header.name.lower()] = text
    return WebRequest(turn.place, node.method, _url(turn, node), headers, to_json(body) if body else None, node.timeout)


def _url(turn: Turn, node: HttpNode) -> str:
    if node.base is None:
        return turn.evaluated(expressions.render_url, node.url.strip(), with_secrets=True)
    named, rest = node.base
    if not FIXED_HOST.fullmatch(base := turn.server_value(named)):
        raise StepFailed("template", tr("{name} must be a URL such as https://example.com/api.", name=named.name))
    # The base is taken as it is, neither rendered nor encoded.
    rest = turn.evaluated(expressions.render_url, _ANY_ORIGIN + rest, with_secrets=True).removeprefix(_ANY_ORIGIN)
    return base + (rest.removeprefix("/") if base.endswith("/") else rest)


def _parsed(text: str, needs_json: bool) -> Any:
    try:
        return from_json_text(text)
    except ValueError as error:
        if needs_json:
            raise StepFailed("http", tr("The answer is no JSON that a slot can hold: {error}", error=error)) from None
        return clean_text(text)


def _at(answer: Any, path: str | None) -> Any:
    """None where the answer has no such key."""
    for key in path.replace("[", ".").replace("]", "").strip(".").split(".") if path else ():
        if isinstance(answer, list) and key.isdecimal() and int(key) < len(answer):
            answer = answer[int(key)]
        else:
            answer = answer.get(key) if isinstance(answer, dict) else None
    return answer
