"""Puts the parts of a conversion together."""

from dataclasses import dataclass

from runtime.bot import documents
from runtime.bot.checks import find_problems
from runtime.bot.model import FORMAT, Flow, Settings
from runtime.rasa import shapes
from runtime.rasa.declarations import declarations_of
from runtime.rasa.dialogue import flows_of
from runtime.rasa.differences import note_differences
from runtime.rasa.domain import Domain, domain_of
from runtime.rasa.endpoints import action_server_of, note_channels
from runtime.rasa.files import Contents
from runtime.rasa.known import Json
from runtime.rasa.language import language_of
from runtime.rasa.project import CONFIG_KEYS, Project, project_of
from runtime.rasa.report import Report
from runtime.rasa.source import Item, Where, empty_item
from runtime.rasa.versions import check_version
from runtime.translation import tr

UNDECLARED_INTENTS = ("out_of_scope", "restart", "back", "session_start")


@dataclass(frozen=True)
class Converted:
    name: str
    files: documents.Files


def convert(name: str, contents: Contents, report: Report) -> Converted:
    """Raises FaultyBot if it is no project of Rasa 3, or a file cannot be read."""
    project = project_of(name, contents, report)
    settings, flows = _bot_of(project, report)
    files = {documents.SETTINGS_PATH: documents.write(Settings.model_validate(settings), documents.SETTINGS_PATH)}
    for flow_id, flow in flows.items():
        files[documents.flow_path(flow_id)] = documents.write(Flow.model_validate(flow), documents.flow_path(flow_id))
    for problem in find_problems(documents.parse_bot("converted", files)):
        report.to_do(Where(problem.file, 1), tr("Mend this in the bot: {problem}", problem=problem))
    return Converted(project.name, files)


def _bot_of(project: Project, report: Report) -> tuple[Json, dict[str, Json]]:
    domain, config = domain_of(project.documents, report), project.config
    check_version(project, domain, report)
    nlu, rules, stories = (project.all_of(key, report) for key in ("nlu", "rules", "stories"))
    _add_built_in_intents(domain, nlu)
    declared = declarations_of(domain, report)
    known = declared.known
    shapes.only(config, (*CONFIG_KEYS, "version", "imports"), report)
    note_channels(project.credentials, report)
    note_differences(domain, known, report)
    settings = {
        "format": FORMAT,
        "name": project.name.strip() or "Rasa",
        "language": _language(config, report),
        "understanding": "rules",
        "close_calls": "best",
        **declared.settings,
        **language_of(nlu, shapes.items(config, "pipeline", report), known, report),
    }
    if server := action_server_of(project.endpoints, bool(known.actions), report):
        settings["action_server"] = server | ({"slot_names": declared.slot_names} if declared.slot_names else {})
    flows, flow_settings = flows_of(rules, stories, shapes.items(config, "policies", report), known, report)
    return {key: value for key, value in (settings | flow_settings).items() if value}, flows


def _add_built_in_intents(domain: Domain, nlu: list[Item]) -> None:
    """Rasa knows these without a declaration."""
    for item in nlu:
        if item.get("intent") in UNDECLARED_INTENTS:
            domain.intents.setdefault(item["intent"], empty_item(item.where))


def _language(config: Item, report: Report) -> str:
    written = str(config.get("language") or "en")
    if (language := written[:2].lower()) in ("en", "de"):
        return language
    message = tr(
        "Numbers and dates are read, and built-in replies worded, in English or German, not in {language}.",
        language=written,
    )
    report.changed(config.at("language"), message)
    return "en"
