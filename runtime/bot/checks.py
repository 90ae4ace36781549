"""Decides whether a bot can run. It runs none of the bot's code."""

from collections.abc import Iterator
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from runtime.bot import expressions
from runtime.bot.documents import SETTINGS_PATH, Files, flow_path, parse_bot, script_path
from runtime.bot.model import Bot, Flow
from runtime.bot.nodes import BaseNode
from runtime.bot.parts import Location
from runtime.bot.problems import FaultyBot, Problem
from runtime.bot.script_checks import script_problems

RESERVED_FLOW_IDS = ("cancel", "restart")


def runnable_bot(bot_id: str, files: Files) -> Bot:
    bot = parse_bot(bot_id, files)
    if problems := find_problems(bot):
        raise FaultyBot(problems)
    return bot


def find_problems(bot: Bot) -> list[Problem]:
    found = list(_settings_problems(bot))
    for flow_id, flow in bot.flows.items():
        found += _flow_problems(bot, flow_id, flow)
    return list(dict.fromkeys(found))


def _settings_problems(bot: Bot) -> Iterator[Problem]:
    def problem(key: str, message: str) -> Problem:
        return Problem(file=SETTINGS_PATH, location=(key,), message=message)

    settings = bot.settings
    if not settings.name.strip():
        yield problem("name", "the bot has no name")
    try:
        ZoneInfo(settings.timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        yield problem("timezone", f"there is no time zone {settings.timezone!r}; write it like Europe/Berlin")
    for key in ("start_flow", "fallback_flow", "error_flow"):
        if (flow_id := getattr(settings, key)) and flow_id not in bot.flows:
            yield problem(key, f"there is no flow {flow_id!r}")
    try:
        expressions.check_template(settings.instructions or "")
    except expressions.ExpressionError as error:
        yield problem("instructions", str(error))


def _flow_problems(bot: Bot, flow_id: str, flow: Flow) -> Iterator[Problem]:
    file = flow_path(flow_id)
    if flow.trigger and flow_id.lower() in RESERVED_FLOW_IDS:
        yield Problem(file=file, message=f"/{flow_id} is a built-in command; give the flow another id")
    if not flow.nodes:
        yield Problem(file=file, message="the flow has no nodes")
    for node in flow.nodes:
        for location, message in _node_faults(bot, flow, node):
            yield Problem(file=file, node=node.id, location=location, message=message)
        for use in node.scripts():
            if use.switch.active and use.switch.script in bot.scripts:
                yield from script_problems(bot.scripts, use.switch.script, use.kind)


def _node_faults(bot: Bot, flow: Flow, node: BaseNode) -> Iterator[tuple[Location, str]]:
    if not node.id.strip():
        yield ("id",), "the node has no id"
    elif flow.by_id[node.id] is not node:
        yield ("id",), "another node has the same id"
    for location, target in node.edges():
        if target is not None and target not in flow.by_id:
            yield location, f"there is no node {target!r} in this flow"
    for use in node.scripts():
        if use.switch.script not in bot.scripts:
            yield use.location, f"there is no script {script_path(use.switch.script)}"
    yield from _expression_faults(node)
    yield from node.faults()


def _expression_faults(node: BaseNode) -> Iterator[tuple[Location, str]]:
    kinds = (node.templates(), expressions.check_template), (node.conditions(), expressions.check_condition)
    for sources, check in kinds:
        for location, source in sources:
            try:
                if source is not None:
                    check(source)
            except expressions.ExpressionError as error:
                yield location, str(error)
