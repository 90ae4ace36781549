"""A request to the model as texts, for an author to compare."""

from runtime.bot.parts import LlmSettings
from runtime.engine import fingerprints
from runtime.engine.model_calls import quoted
from runtime.engine.ports import Json, ModelRequest
from runtime.replay.reasons import Parts


def parts_of(request: ModelRequest) -> Parts:
    messages = (f"{message.get('role')}: {message.get('content')}" for message in request.messages)
    functions = [_function(tool["function"]) for tool in request.tools]
    return {"prompt": "\n".join(messages), "functions": "\n".join(functions), "settings": settings_of(request.settings)}


def settings_of(settings: LlmSettings) -> str:
    return "\n".join(f"{name}: {value}" for name, value in fingerprints.telling_settings(settings).items())


def _function(function: Json) -> str:
    parameters = (f"  {name}: {quoted(schema)}" for name, schema in function["parameters"]["properties"].items())
    return "\n".join([f"{function['name']}: {function['description']}", *parameters])
