"""Where a bot's scripts are used, and as what."""

from collections.abc import Iterator
from dataclasses import dataclass

from runtime.bot.model import Bot, Flow
from runtime.bot.nodes import Node
from runtime.bot.parts import Location, Referring
from runtime.bot.remembering import remembered
from runtime.sdk.kinds import ScriptKind


@dataclass(frozen=True, slots=True)
class Use:
    script: str
    kind: ScriptKind
    active: bool
    flow: str | None
    node: Node | None
    """Both are None for a use in the bot's settings."""
    part: Referring
    """What names the script: the node or the settings, or something inside them, such as a field."""
    location: Location
    """From the node, or from the settings."""


def script_uses(bot: Bot) -> Iterator[Use]:
    yield from _uses_in(bot.settings, None, None)
    for flow_id, flow in bot.flows.items():
        yield from _uses_in_flow(flow, flow_id)


@remembered
def _uses_in_flow(flow: Flow, flow_id: str) -> list[Use]:
    return [use for node in flow.nodes for use in _uses_in(node, flow_id, node)]


def _uses_in(whole: Referring, flow: str | None, node: Node | None) -> Iterator[Use]:
    for outer, part in whole.with_inner_parts():
        for inner, switch, kind in part.scripts():
            yield Use(switch.script, kind, switch.active, flow, node, part, (*outer, *inner))
