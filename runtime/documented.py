"""A Pydantic model whose JSON schema describes each field by the docstring below it.

Pydantic's own `use_attribute_docstrings` reads the source as each class is made, which took a sixth of a server's
start. This reads it when a schema is asked for.
"""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise

from pydantic import BaseModel, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema


class Documented(BaseModel):
    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        for name, field in cls.model_fields.items():
            owner = next(base for base in cls.__mro__ if name in inspect.get_annotations(base))
            text = _docstrings_in(owner.__module__).get((owner.__name__, name))
            if text and (key := field.alias or name) in properties:
                properties[key]["description"] = text
        return schema


@cache
def _docstrings_in(module: str) -> dict[tuple[str, str], str]:
    """By class and field."""
    found = {}
    for definition in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(definition, ast.ClassDef):
            for pair in pairwise(definition.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=field)), ast.Expr(value=ast.Constant(value=str(text))):
                        found[definition.name, field] = inspect.cleandoc(text)
    return found
