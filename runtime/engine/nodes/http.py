"""The HTTP request node."""

from typing import Any

from pydantic_core import to_json

from runtime.bot import expressions
from runtime.bot.nodes import HttpNode
from runtime.engine import fingerprints
from runtime.engine.nodes.step import Step, Visit
from runtime.engine.nodes.work import value_of
from runtime.engine.ports import StepFailed, WebRequest
from runtime.engine.requests import send, url_of
from runtime.engine.script_calls import idempotency_key
from runtime.engine.slot_values import from_json_text
from runtime.engine.turn import Turn
from runtime.sdk.values import clean_text
from runtime.translation import tr

STATUS_SLOT = "http_status"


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
    outgoing = _request(turn, node)
    # Emptied first, so that a failure leaves no answer of an earlier request behind.
    turn.set_slots(dict.fromkeys([STATUS_SLOT, *(saving.slot for saving in node.save)]))
    call, text = await send(turn, outgoing, lambda text: _masked(turn, node, text))
    status = call.status
    turn.set_slots({STATUS_SLOT: status})
    if not 200 <= status < 300:
        raise StepFailed("http", tr("The server answered {status}: {text}", status=status, text=call.text[:300]))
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
    return WebRequest(
        turn.place, node.method, url_of(turn, node), headers, to_json(body) if body else None, node.timeout
    )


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
