"""Questions that make jedi read what a script will need, before its author asks."""

import re
from collections.abc import Iterator

from scripts_store.assist.messages import Question

_ALWAYS = ["import shared\nshared.FieldError('', '').", "''.", "import datetime\ndatetime.date.today()."]
_IF_MENTIONED = {
    "loguru": "from loguru import logger\nlogger.",
    "re": "import re\nre.",
    "json": "import json\njson.",
    "aiohttp": "import aiohttp\naiohttp.ClientSession().",
    "pydantic": "import pydantic\npydantic.BaseModel().",
}


def warm_up_questions(opened: Question) -> Iterator[Question]:
    """Several small ones, so that a real question need not wait for them all."""
    imported = re.findall(r"^ *(?:import|from) +(\w+)", opened.text, re.MULTILINE)
    context = opened.context.model_copy(update={"script": "", "kinds": []})
    yield opened.model_copy(update={"line": opened.text.count("\n") + 2})
    for text in _ALWAYS + [text for module, text in _IF_MENTIONED.items() if module in imported]:
        yield Question(topic="completions", context=context, text=text, line=3)
