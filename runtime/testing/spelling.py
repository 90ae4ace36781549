"""A test's values as an author types them into one input: 4, "4", 2031-06-01, Ada, [a, b], {guests: 2}.

Nothing stands for null. Whatever else is typed is text, so that a half-finished value is kept as it is.
"""

import json
import re
from contextlib import suppress
from typing import Any

from runtime.bot import yaml_reading
from runtime.bot.yaml_reading import Unquoted
from runtime.testing.given import is_typed

_PLAIN_WORDS = re.compile(r"\w(?:[\w .@/+-]*\w)?")
_UNPRINTABLE = re.compile(r"[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")  # JSON lets these pass, and YAML does not


def value_of(spelling: str) -> Any:
    if spelling in ("", "null"):
        return None
    if spelling[0] in '[{"':
        with suppress(yaml_reading.UnreadableYaml):
            return yaml_reading.load(f"[{spelling}\n]")[0] if _is_one_value(spelling) else spelling
    return Unquoted(spelling) if is_typed(spelling) else spelling


def _is_one_value(spelling: str) -> bool:
    """`"Hello", he said` and `[1] # first` are text."""
    closing = {"[": "]", "{": "}", '"': '"'}[spelling[0]]
    if not spelling.rstrip().endswith(closing):
        return False
    items = yaml_reading.load(f"[{spelling}\n]")
    return (
        isinstance(items, list) and len(items) == 1 and isinstance(items[0], {"]": list, "}": dict, '"': str}[closing])
    )


def spelled(value: Any) -> str:
    """For a value as YAML or JSON gives it."""
    if value is None:
        return ""
    if isinstance(value, str) and type(read := value_of(str(value))) is str and read == value:
        return str(value)
    return _within_brackets(value)


def _within_brackets(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{_within_brackets(str(key))}: {_within_brackets(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_within_brackets, value))}]"
    if isinstance(value, str) and _needs_no_quotes(value):
        return str(value)
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def _needs_no_quotes(text: str) -> bool:
    if is_typed(text):
        return isinstance(text, Unquoted)
    return bool(_PLAIN_WORDS.fullmatch(text)) and text not in yaml_reading.NULLS
