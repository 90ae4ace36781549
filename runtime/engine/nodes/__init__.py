"""What each node type does. Its settings are in `runtime.bot.nodes`."""

from collections.abc import Awaitable, Callable
from typing import Any

from runtime.engine.nodes import control, form, http, knowledge, talk, work
from runtime.engine.nodes.step import Step, Visit

BEHAVIOURS: dict[str, Callable[[Visit, Any], Awaitable[Step]]] = {
    "response": talk.respond,
    "wait": talk.wait,
    "handover": talk.hand_over,
    "knowledge": knowledge.answer,
    "form": form.fill_in,
    "reask": form.reask,
    "action": work.act,
    "server_action": work.act_on_server,
    "set": work.set_slots,
    "http": http.request,
    "condition": control.branch,
    "call": control.call,
    "jump": control.jump,
    "builtin": control.do_default,
}
