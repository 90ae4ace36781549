from pydantic import Field

from runtime.documented import Documented


class Dish(Documented):
    name: str
    """As on the menu."""
    price: int
    """In cents."""
    side: "Dish | None" = Field(default=None, alias="with")
    """Comes with it.

    At no cost.
    """


class Special(Dish):
    price: int = 0


def descriptions(properties):
    return {name: field.get("description") for name, field in properties.items()}


def test_a_schema_describes_each_field_by_the_docstring_where_it_is_declared():
    schema = Special.model_json_schema()
    described = {"name": "As on the menu.", "price": "In cents.", "with": "Comes with it.\n\nAt no cost."}
    assert descriptions(schema["$defs"]["Dish"]["properties"]) == described
    assert descriptions(schema["properties"]) == described | {"price": None}
