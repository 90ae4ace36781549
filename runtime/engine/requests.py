"""Sends a request for a node or to the action server, and records it."""

import time
from collections.abc import Callable

from runtime.bot import expressions
from runtime.bot.nodes.http import FIXED_HOST, Addressed
from runtime.engine import events, fingerprints
from runtime.engine.ports import StepFailed, WebRequest
from runtime.engine.trace import milliseconds_since
from runtime.engine.turn import Turn
from runtime.sdk.values import clean_text
from runtime.translation import tr

MAX_RECORDED_CHARACTERS = 20_000
_ANY_ORIGIN = "https://base"


def url_of(turn: Turn, node: Addressed) -> str:
    if node.base is None:
        return turn.evaluated(expressions.render_url, node.url.strip(), with_secrets=True)
    named, rest = node.base
    if not FIXED_HOST.fullmatch(base := turn.server_value(named)):
        raise StepFailed("template", tr("{name} must be a URL such as https://example.com/api.", name=named.name))
    # The base is taken as it is, neither rendered nor encoded.
    rest = turn.evaluated(expressions.render_url, _ANY_ORIGIN + rest, with_secrets=True).removeprefix(_ANY_ORIGIN)
    return base + (rest.removeprefix("/") if base.endswith("/") else rest)


async def send(turn: Turn, request: WebRequest, masked: Callable[[str], str]) -> tuple[events.HttpCall, str]:
    """The record, and the whole answer."""
    turn.counts.add("HTTP requests")
    began, fingerprint = time.monotonic(), turn.mask.fingerprint(fingerprints.of_web_request(request))
    try:
        status, text = await turn.services.web.send(request)
    except StepFailed as error:
        error.failure.fingerprint, error.failure.action = fingerprint, request.action
        raise
    milliseconds, shown = round(milliseconds_since(began)), masked(clean_text(text))
    call = events.HttpCall(
        action=request.action,
        method=request.method,
        url=request.url,
        status=status,
        milliseconds=milliseconds,
        text=shown[:MAX_RECORDED_CHARACTERS],
        truncated=len(shown) > MAX_RECORDED_CHARACTERS,
        fingerprint=fingerprint,
    )
    turn.record(events.HttpCallEvent(payload=call))
    return call, text
