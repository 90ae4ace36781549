"""Short ways to write the bots that tests need."""

import json
import textwrap
from itertools import pairwise

from runtime.bot.checks import runnable_bot

BASES = {"default": "Processor", "stream": "StreamProcessor", "advanced_stream": "AdvancedStreamProcessor"}


def _script(name, base, parameters, body):
    """The body begins on line 5."""
    head = "import asyncio, os, time\nfrom shared import *\n"
    head += f"class {name}({base}):\n    async def run(self, {parameters}):\n"
    return head + textwrap.indent(textwrap.dedent(body).strip(), " " * 8) + "\n"


def action(body):
    return _script("action", "Action", "api", body)


def form_validator(body):
    return _script("form_validator", "FormValidator", "api, slots", body)


def hook(kind, body):
    base = kind.title().replace("_", "")
    return _script(kind, base, "api, fields" if kind == "required_fields" else "api", body)


def processor(mode, body):
    return _script("processor", BASES[mode], "api, given", body)


def text(words, **settings):
    return {"type": "response", "text": words, **settings}


def llm(mode=None, **settings):
    processing = {"post_processing": {"script": "post.py", "mode": mode}} if mode else {}
    return {"type": "response", "prompt": "Answer.", **processing, **settings}


def run(script):
    return {"type": "action", "script": script}


def form(fields, **settings):
    """`fields` maps each name to a type or to the field's settings. Each is asked as "name?"."""
    expanded = {name: {"type": field} if isinstance(field, str) else field for name, field in fields.items()}
    listed = [{"name": name, "ask": f"{name}?", **field} for name, field in expanded.items()]
    return {"id": "details", "type": "form", "fields": listed, **settings}


def flow(*nodes, examples=()):
    """The nodes in a row. With `examples=None` it has no trigger."""
    named = [{"id": f"step{number}", **node} for number, node in enumerate(nodes)]
    linked = [{"next": after["id"], **node} for node, after in pairwise(named)]
    return {"nodes": [*linked, named[-1]], **({} if examples is None else {"trigger": {"examples": list(examples)}})}


def bot_files(flows, scripts=None, **settings):
    files = {"bot.yaml": json.dumps({"format": 1, "name": "Test", **settings})}
    files |= {f"flows/{name}.yaml": json.dumps(content, ensure_ascii=False) for name, content in flows.items()}
    return files | {f"scripts/{name}": source for name, source in (scripts or {}).items()}


def make_bot(flows, scripts=None, **settings):
    return runnable_bot("test", bot_files(flows, scripts, **settings))


def with_error_flow(flows, scripts=None, **settings):
    """A bot whose error flow says SORRY."""
    return make_bot({**flows, "sorry": flow(text("SORRY"), examples=None)}, scripts, error_flow="sorry", **settings)


def llm_bot(mode=None, script=None, **node):
    """Answers every message with one LLM response."""
    scripts = {"post.py": script} if script else {}
    return with_error_flow({"chat": flow(llm(mode, **node), examples=None)}, scripts, fallback_flow="chat")


def write_files(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
