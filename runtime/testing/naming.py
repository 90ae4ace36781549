"""What the names in a test stand for."""

from runtime.bot.model import Bot
from runtime.bot.nodes import ServerActionNode
from runtime.engine.events import Place

SERVER_ACTION = "server_action"
STAND_IN_KEYS = {
    "action": ("slots", "says", "fails", "then"),
    "http": ("status", "json", "text", "request", "fails", "then"),
    SERVER_ACTION: ("slots", "says", "status", "json", "text", "request", "fails", "then"),
}


def full_name(place: Place | None) -> str:
    return f"{place.flow}/{place.node}" if place else ""


def nodes_named(bot: Bot, name: str) -> list[tuple[str, str]]:
    """The flows and nodes that `flow/node`, or a node's id, can mean."""
    flow, _, node = name.partition("/")
    if flow in bot.flows and node in bot.flows[flow].by_id:
        return [(flow, node)]
    return [(flow_id, name) for flow_id, content in bot.flows.items() if name in content.by_id]


def stood_in_for(bot: Bot, name: str) -> dict[str, str]:
    """The full name and the type of all that a stand-in of this name can mean.

    An action of the server goes by its own name, wherever it runs. It may be any, since one can follow up on another.
    """
    found: dict[str, str] = {}
    for flow, node_id in nodes_named(bot, name):
        node = bot.flows[flow].by_id[node_id]
        found[node.action if isinstance(node, ServerActionNode) else f"{flow}/{node_id}"] = node.type
    is_action = name in found or (name and "/" not in name and not STAND_IN_KEYS.keys() & found.values())
    return {name: SERVER_ACTION} if is_action and bot.settings.action_server else found
