"""What servers answered in a turn, and what actions did, as stand-ins."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic_core import from_json, to_json, to_jsonable_python

from runtime.bot import yaml_reading
from runtime.bot.model import Bot
from runtime.bot.nodes import HttpNode, Node
from runtime.bot.value_names import named_in
from runtime.engine import events
from runtime.engine.masking import MASK
from runtime.testing.given import as_json, as_written
from runtime.testing.naming import full_name

StandIn = dict[str, Any]
_DEEPEST_JSON = yaml_reading.MAX_DEPTH - 8  # a stand-in's later answer is that deep in its file
_OPTIONAL = {"timestamp", "text", "buttons", "elements", "custom", "template", "response", "image", "attachment"}


def visits(happened: Sequence[events.Event]) -> list[tuple[events.Place | None, list[events.Event]]]:
    """The events by the node that ran, after those that came before the first."""
    found: list[tuple[events.Place | None, list[events.Event]]] = [(None, [])]
    for event in happened:
        if isinstance(event, events.NodeEnteredEvent):
            found.append((event.payload, []))
        found[-1][1].append(event)
    return found


def http_stand_ins(bot: Bot, happened: Sequence[events.Event]) -> dict[str, StandIn]:
    """For HTTP nodes and the action server."""
    found: dict[str, list[StandIn]] = {}
    for place, visit in visits(happened):
        if isinstance(node := _node_at(bot, place), HttpNode) and (answer := next(_answers(visit, node), None)):
            found.setdefault(full_name(place), []).append(answer)
    for record in (event.payload for event in happened):
        if isinstance(record, events.HttpCall) and record.action:
            found.setdefault(record.action, []).append(_of_server_action(record))
        elif isinstance(record, events.Failure) and record.action:
            found.setdefault(record.action, []).append({"fails": record.message})
    return {name: _in_a_row(answers) for name, answers in found.items()}


def _in_a_row(answers: list[StandIn]) -> StandIn:
    while answers[1:] and answers[-1] == answers[-2]:
        answers.pop()
    return answers[0] | ({"then": answers[1:]} if answers[1:] else {})


def _node_at(bot: Bot, place: events.Place | None) -> Node | None:
    return bot.flows[place.flow].by_id.get(place.node) if place and place.flow in bot.flows else None


def _answers(visit: list[events.Event], node: HttpNode) -> Iterator[StandIn]:
    url_varies = named_in(node.url, False)  # from server to server, so a test that is to run on all cannot expect it
    for event in visit:
        if isinstance(event, events.HttpCallEvent):
            call = event.payload
            request = {"method": call.method} | ({} if url_varies or MASK in call.url else {"url": call.url})
            yield {"request": request, "status": call.status, **_body(call.text)}
        elif isinstance(event, events.FailureEvent) and event.payload.cause == "http":
            yield {"fails": event.payload.message}


def _of_server_action(call: events.HttpCall) -> StandIn:
    """Without the many empty keys that an SDK writes."""
    if call.status != 200:
        return {"status": call.status}
    try:
        answer = from_json(call.text)
        lean = {key: [*map(_lean, answer[key])] for key in ("events", "responses") if answer.get(key)}
    except (ValueError, TypeError, AttributeError):
        return {"text": call.text}
    return _body(to_json(lean).decode()) if lean else {}


def _lean(item: dict[str, Any]) -> dict[str, Any]:
    """An empty value of a slot, or of a response's variable, means something."""
    return {key: value for key, value in item.items() if key not in _OPTIONAL or value not in (None, [], {})}


def _body(text: str) -> StandIn:
    """As JSON where a file can say just that."""
    with suppress(ValueError):
        data = from_json(text, allow_inf_nan=False)
        if isinstance(data, dict | list) and _depth(data) <= _DEEPEST_JSON and as_json(as_written(data)) == data:
            return {"json": as_written(data)}
    return {"text": text} if text else {}


def _depth(data: Any) -> int:
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + max(map(_depth, inner), default=0)


def action_stand_ins(bot: Bot, happened: Sequence[events.Event], slots: Mapping[str, Any]) -> dict[str, StandIn | None]:
    """None for an action that did what no stand-in can. `slots` are those at the end of the turn."""
    found: dict[str, StandIn | None] = {}
    for place, visit in visits(happened):
        node = _node_at(bot, place)
        if node and node.type == "action":
            stand_in = _action(visit, slots)
            found[full_name(place)] = stand_in if found.get(full_name(place), stand_in) == stand_in else None
    return found


def _action(visit: list[events.Event], at_end: Mapping[str, Any]) -> StandIn | None:
    ends = [i for i, e in enumerate(visit) if isinstance(e, events.ScriptRunEvent) and e.payload.kind == "action"]
    slots, says = {}, []
    for event in visit[: ends[0] if ends else None]:
        if isinstance(event, events.SlotsChangedEvent):
            for name, shown in event.payload.slots.items():  # as JSON, in which a date is text
                slots[name] = as_written(at_end.get(name) if to_jsonable_python(at_end.get(name)) == shown else shown)
        elif isinstance(event, events.BotMessageEvent):
            if event.payload.buttons or event.payload.data is not None:
                return None
            says.append(event.payload.text)
        elif isinstance(event, events.ModelCallEvent):
            return None
    failures = (event.payload.message for event in visit if isinstance(event, events.FailureEvent))
    return {key: value for key, value in {"slots": slots, "says": says, "fails": next(failures, None)}.items() if value}
