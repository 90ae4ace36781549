"""A bot of one node that runs the tried script, so that faults elsewhere in the draft do not matter."""

from runtime.bot.checks import find_problems
from runtime.bot.documents import SETTINGS_PATH
from runtime.bot.model import FORMAT, Bot, Flow, Settings
from runtime.bot.nodes import ActionNode, FormNode, Node, ResponseNode
from runtime.bot.parts import PostProcessing, ScriptSwitch
from runtime.bot.problems import FaultyBot
from runtime.bot.script_checks import script_problems
from runtime.bot.slots import ChoicesFrom, FormField, Mapping
from runtime.sdk.kinds import ScriptKind
from runtime.testing.trials.roles import Role, fields_of, form_of

UNNAMED = "trial"
# How a field is asked, and where else its value may come from, plays no part.
_NOT_ASKED: dict[str, object] = {"ask": None, "ask_script": None, "why": None, "mappings": [], "prefill": False}


def excerpt(bot: Bot, script: str, role: Role) -> Bot:
    """Raises FaultyBot for a fault of the script or of the fields that it is tried with."""
    settings = sound_settings(bot)
    if role.kind == "agent":
        settings = settings.model_copy(update={"post_processing_agent": ScriptSwitch(script=script)})
    flows = {role.flow or UNNAMED: Flow(nodes=[_node(bot, script, role)])}
    part = Bot(id=bot.id, settings=settings, flows=flows, scripts=bot.scripts)
    if problems := find_problems(part):
        moved = {"file": SETTINGS_PATH, "node": None} if role.flow is None else {}
        raise FaultyBot(p.model_copy(update={"location": (), **(moved if p.node else {})}) for p in problems)
    return part


def sound_settings(bot: Bot) -> Settings:
    """What reading values needs of the bot's settings, without anything that has a fault."""
    own = bot.settings
    wanted = Settings(format=FORMAT, name=UNNAMED, language=own.language, timezone=own.timezone, entities=own.entities)
    problems = find_problems(Bot(id=bot.id, settings=wanted, flows={}, scripts={}))
    return Settings(**{key: value for key, value in wanted if not any(p.location[:1] == (key,) for p in problems)})


def _node(bot: Bot, script: str, role: Role) -> Node:
    name, switch = role.node or UNNAMED, ScriptSwitch(script=script)
    fields = [_among_others(bot, field) for field in fields_of(bot, role)]
    match role.kind:
        case "form_validator":
            hook = form_of(bot, role).required_fields_script
            hook = hook if hook and _is_sound(bot, hook, "required_fields") else None
            return FormNode(type="form", id=name, fields=fields, validator=switch, required_fields_script=hook)
        case "required_fields":
            bare = [FormField(name=field.name, required=field.required) for field in fields]
            return FormNode(type="form", id=name, fields=bare, required_fields_script=script)
        case "field_validator":
            field = _alone(fields[0], switch)
        case "choices":
            field = FormField(name=fields[0].name, type="choice", choices_from=ChoicesFrom(script=script))
        case "extractor":
            field = FormField(name="value", mappings=[Mapping(source="script", script=script)])
        case "action":
            return ActionNode(type="action", id=name, script=script)
        case "agent":
            return ResponseNode(type="response", id=name, prompt=UNNAMED)
        case mode:
            processing = PostProcessing(script=script, mode=mode)
            return ResponseNode(type="response", id=name, prompt=UNNAMED, post_processing=processing)
    return FormNode(type="form", id=name, fields=[field])


def _among_others(bot: Bot, field: FormField) -> FormField:
    """A validator that cannot run is left out."""
    runs = field.validator and _is_sound(bot, field.validator.script, "field_validator")
    return field.model_copy(update={**_NOT_ASKED, "validator": field.validator if runs else None})


def _alone(field: FormField, validator: ScriptSwitch) -> FormField:
    source = field.choices_from and field.choices_from.model_copy(update={"depends_on": []})
    return field.model_copy(update={"validator": validator, "required": True, "when": None, "choices_from": source})


def _is_sound(bot: Bot, script: str, kind: ScriptKind) -> bool:
    return script in bot.scripts and not any(script_problems(bot.scripts, script, kind))
