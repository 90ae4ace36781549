"""Instances of a Pydantic model from JSON that is still being written."""

from collections.abc import Iterator
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import from_json

Model = TypeVar("Model", bound=BaseModel)


def json_part(text: str) -> str:
    """Without the prose or code fence that some models put around it."""
    return text[max(text.find("{"), 0) :].rstrip().removesuffix("```")


def partial_instance(model: type[Model], text: str) -> Model | None:
    try:
        data = from_json(json_part(text), allow_partial="trailing-strings")
    except ValueError:
        return None
    return _instance(model, data) if data and isinstance(data, dict) else None


def field_names(value: object) -> Iterator[str]:
    """The keys that classes declare, at any depth, as opposed to those that a model has made up."""
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            yield from (name, field.serialization_alias or name)
        yield from type(value).model_computed_fields
        value = dict(value)
    if isinstance(value, dict | list | tuple | set | frozenset):
        for item in value.values() if isinstance(value, dict) else value:
            yield from field_names(item)


def _instance(model: type[Model], data: dict[str, Any]) -> Model:
    fields = model.model_fields.items()
    return model.model_construct(**{name: _value(f.annotation, data.get(f.alias or name)) for name, f in fields})


def _value(kind: Any, data: Any) -> Any:
    """None for what is not yet a value of its type, such as half a date."""
    if isinstance(data, dict | list) and (inner := _model_in(kind)):
        return _instance(inner, data) if isinstance(data, dict) else [_value(inner, item) for item in data if item]
    if data is None or kind is str:
        return data
    try:
        return TypeAdapter(kind).validate_python(data)
    except ValidationError:
        return None


def _model_in(kind: Any) -> type[BaseModel] | None:
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return kind
    return next(filter(None, map(_model_in, () if str in get_args(kind) else get_args(kind))), None)
