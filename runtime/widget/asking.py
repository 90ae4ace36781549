"""Which input suits the open question. Visitors learn its kind and its fixed limits, and not even the field's name."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from runtime.bot.model import Bot
from runtime.bot.nodes import FormNode, WaitNode
from runtime.bot.slots import FormField, read_bound
from runtime.engine.phrases import PHRASES
from runtime.engine.ports import Json
from runtime.engine.state import State

KINDS = ("date", "time", "datetime", "integer", "number", "email", "phone")


def input_for(bot: Bot | None, state: State) -> Json | None:
    if bot is None or state.handover or not state.stack:
        return None
    frame = state.stack[-1]
    node = flow.by_id.get(frame.node) if (flow := bot.flows.get(frame.flow)) else None  # a rollback may have taken it
    if isinstance(node, WaitNode):
        return {"kind": "masked"} if node.slot in state.sensitive else None
    if not (isinstance(node, FormNode) and frame.form and (field := node.field(frame.form.asked))):
        return None
    if field.name in state.sensitive:
        return {"kind": "masked"}
    if field.type not in KINDS or field.name in frame.form.guesses:
        return None
    mark = {"decimal_mark": PHRASES[bot.settings.language].decimal_mark} if field.type == "number" else {}
    return {"kind": field.type, **mark, **_limits(field, bot.settings.timezone)}


def _limits(field: FormField, zone: str) -> Json:
    """One that is a template is left to the form: it could give away a slot."""
    written = {"min": field.min, "max": field.max}
    limits = {key: read_bound(field.type, text) for key, text in written.items() if text and "{" not in text}
    if field.only:
        now = datetime.now(ZoneInfo(zone)).replace(tzinfo=None)
        key, stricter = ("min", max) if field.only == "future" else ("max", min)
        present = now.date() if field.type == "date" else now
        limits[key] = stricter(present, limits.get(key, present))
    return {key: _as_in_html(limit) for key, limit in limits.items()}


def _as_in_html(limit: float | date | time) -> str:
    if isinstance(limit, datetime | time):
        return limit.isoformat(timespec="minutes")
    return limit.isoformat() if isinstance(limit, date) else str(limit).removesuffix(".0")
