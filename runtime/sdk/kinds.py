"""The kinds of script and the shape of each."""

import ast
import re
from dataclasses import dataclass
from typing import Literal

# A post-processor's kind is its mode.
ScriptKind = Literal[
    "field_validator", "form_validator", "action", "extractor", "choices", "required_fields",
    "default", "stream", "advanced_stream", "agent",
]  # fmt: skip


@dataclass(frozen=True)
class Shape:
    name: str
    base: str

    def __str__(self) -> str:
        return f"class {self.name}({self.base})"


# A field validator has no class: it is bare statements.
SHAPES: dict[ScriptKind, Shape] = {
    "form_validator": Shape("form_validator", "FormValidator"),
    "action": Shape("action", "Action"),
    "extractor": Shape("extractor", "Extractor"),
    "choices": Shape("choices", "Choices"),
    "required_fields": Shape("required_fields", "RequiredFields"),
    "default": Shape("processor", "Processor"),
    "stream": Shape("processor", "StreamProcessor"),
    "advanced_stream": Shape("processor", "AdvancedStreamProcessor"),
    "agent": Shape("agent", "PostProcessingAgent"),
}
_BASE = re.compile(r"^class +\w+ *\( *(?:shared\.)?(\w+)", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def|async def|class) .*\n(?:[ \t)].*\n|\n)*", re.MULTILINE)
_USE_OF_VALUE = re.compile(r"^[^#\n]*(?<![\w.])(?:value|tracker_api)\b", re.MULTILINE)


def kind_by_shape(source: str) -> ScriptKind | None:
    """None for a helper. It goes by patterns, so that a script keeps its kind while it is half typed."""
    bases = set(_BASE.findall(source))
    if kind := next((kind for kind, shape in SHAPES.items() if shape.base in bases), None):
        return kind
    return "field_validator" if _USE_OF_VALUE.search(_DEFINITION.sub("", f"{source}\n")) else None


def compile_flags(kind: ScriptKind | None) -> int:
    return ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if kind == "field_validator" else 0
