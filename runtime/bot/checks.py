"""Decides whether a bot can run. It runs none of the bot's code."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from runtime.bot import expressions, patterns
from runtime.bot.documents import SETTINGS_PATH, Files, flow_path, parse_bot, script_path
from runtime.bot.language import COMMANDS
from runtime.bot.model import Bot, Flow, Settings
from runtime.bot.nodes import CallNode, FormNode, HandoverNode, HttpNode, JumpNode, Node, ReaskNode, WaitNode
from runtime.bot.nodes.http import ActionServer
from runtime.bot.parts import Faults, Location, Reference, Referring, ScriptUse
from runtime.bot.problems import FaultyBot, Problem
from runtime.bot.remembering import remembered
from runtime.bot.script_checks import script_problems
from runtime.bot.value_names import naming_faults
from runtime.translation import author_language, tr

# These run in the middle of another step, so there is nowhere for a reply to go.
FLOWS_THAT_CANNOT_WAIT = ("session_start_flow", "extract_slots_flow", "listen_flow")

Names = dict[str, Container[str | None]]
Subject = str | Reference | ScriptUse


class _Finding(NamedTuple):
    """What a file shows by itself, so that it is examined once: a fault, or something that it needs of the others."""

    file: str
    node: str | None
    location: Location
    subject: Subject


class _AnyName:
    """Only the action server knows which actions it has."""

    def __contains__(self, name: object) -> bool:
        return True


def runnable_bot(bot_id: str, files: Files) -> Bot:
    bot = parse_bot(bot_id, files)
    if problems := find_problems(bot):
        raise FaultyBot(problems)
    return bot


def find_problems(bot: Bot) -> list[Problem]:
    forms = [form for flow in bot.flows.values() for form in flow.forms]
    triggered = {name for name, flow in bot.flows.items() if flow.trigger}
    names: Names = {
        "node": (),  # those that a flow has are settled with its findings
        "flow": bot.flows,
        "intent": {intent.name for intent in bot.settings.intents} | triggered,
        "entity": {entity.name for entity in bot.settings.entities},
        "form": {form.id for form in forms},
        "field": {field.name for form in forms for field in form.fields},
        "response": bot.response_names,
        "action": _AnyName() if bot.settings.action_server else (),
    }
    language = author_language.get()
    found = [*_problems(bot, names, _findings_in_settings(bot.settings, language)), *_waiting_overrides(bot)]
    for flow_id, flow in bot.flows.items():
        found += _problems(bot, names, _findings_in_flow(flow, flow_id, language))
    return list(dict.fromkeys(found))


def _problems(bot: Bot, names: Names, findings: list[_Finding]) -> Iterator[Problem]:
    for file, node, location, subject in findings:
        if isinstance(subject, str):
            message = subject
        elif isinstance(subject, Reference):
            if subject.name in names[subject.kind]:
                continue
            message = _missing(subject)
        elif subject.switch.script not in bot.scripts:
            message = tr("there is no script {path}", path=script_path(subject.switch.script))
        else:
            yield from (
                script_problems(bot.scripts, subject.switch.script, subject.kind) if subject.switch.active else ()
            )
            continue
        yield Problem(file=file, node=node, location=location, message=message)


@remembered
def _findings_in_settings(settings: Settings, _language: str) -> list[_Finding]:
    return [_Finding(SETTINGS_PATH, None, *found) for found in _examine(settings)]


@remembered
def _findings_in_flow(flow: Flow, flow_id: str, _language: str) -> list[_Finding]:
    file, findings = flow_path(flow_id), []
    if flow.trigger:
        findings += [_Finding(file, None, *found) for found in _examine(flow.trigger, under=("trigger",))]
        if flow_id.lower() in COMMANDS:
            message = tr("/{command} is a built-in command; give the flow another id", command=flow_id)
            findings.append(_Finding(file, None, (), message))
    if not flow.nodes:
        findings.append(_Finding(file, None, (), tr("the flow has no nodes")))
    for node in flow.nodes:
        in_node = (*_faults_within_flow(flow, node), *_examine(node, flow.by_id))
        findings += [_Finding(file, node.id, *found) for found in in_node]
    return findings


def _faults_within_flow(flow: Flow, node: Node) -> Faults:
    if not node.id.strip():
        yield ("id",), tr("the node has no id")
    elif flow.by_id[node.id] is not node:
        yield ("id",), tr("another node has the same id")
    if isinstance(node, ReaskNode):
        if not isinstance(form := flow.by_id.get(node.form), FormNode):
            yield ("form",), tr("there is no form {form!r} in this flow", form=node.form)
        elif not form.field(node.field):
            yield ("field",), tr("the form {form!r} has no field {field!r}", form=node.form, field=node.field)


def _examine(whole: Referring, nodes: Container[str] = (), under: Location = ()) -> Iterator[tuple[Location, Subject]]:
    for outer, part in whole.with_inner_parts(under):
        may_read_secrets = isinstance(whole, HttpNode) or isinstance(part, ActionServer)
        found: list[tuple[Location, Subject]] = [
            *part.faults(),
            *_open_references(part, nodes),
            *((use.location, use) for use in part.scripts()),
            *_expression_faults(part),
            *naming_faults(part, may_read_secrets),
        ]
        for inner, subject in found:
            yield (*outer, *inner), subject


def _open_references(part: Referring, nodes: Container[str]) -> Iterator[tuple[Location, Subject]]:
    for reference in part.references():
        if reference.name is not None and not (reference.kind == "node" and reference.name in nodes):
            yield reference.location, reference


def faults_by_itself(whole: Referring) -> Iterator[str]:
    """Those that do not depend on the rest of the bot."""
    for _, part in whole.with_inner_parts():
        yield from (message for _, message in (*part.faults(), *_expression_faults(part)))


def _expression_faults(part: Referring) -> Faults:
    for sources, check in (
        (part.templates(), expressions.check_template),
        (part.conditions(), expressions.check_condition),
        (part.patterns(), patterns.check_pattern),
    ):
        for location, source in sources:
            try:
                if source is not None:
                    check(source)
            except expressions.ExpressionError as error:
                yield location, str(error)


def _missing(reference: Reference) -> str:
    match reference.kind:
        case "node":
            return tr("there is no node {name!r} in this flow", name=reference.name)
        case "flow":
            return tr("there is no flow {name!r}", name=reference.name)
        case "intent":
            return tr("there is no intent {name!r}", name=reference.name)
        case "entity":
            return tr("there is no entity {name!r}", name=reference.name)
        case "form":
            return tr("there is no form {name!r}", name=reference.name)
        case "field":
            return tr("there is no field {name!r}", name=reference.name)
        case "response":
            return tr("there is no response {name!r}", name=reference.name)
        case "action":
            return tr("{name!r} needs an `action_server` in the bot's settings", name=reference.name)


def _waiting_overrides(bot: Bot) -> Iterator[Problem]:
    for key in FLOWS_THAT_CANNOT_WAIT:
        reached = [getattr(bot.settings, key)]
        for flow_id in reached:
            for node in bot.flows[flow_id].nodes if flow_id in bot.flows else ():
                if isinstance(node, FormNode | WaitNode | HandoverNode):
                    message = tr(
                        "this flow cannot wait for the user, as {flow}/{node} does", flow=flow_id, node=node.id
                    )
                    yield Problem(file=SETTINGS_PATH, location=(key,), message=message)
                elif isinstance(node, CallNode | JumpNode) and node.flow not in reached:
                    reached.append(node.flow)
