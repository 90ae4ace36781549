"""The signed-in customer, for whom a site or an API caller vouches."""

from pydantic_core import to_json

from runtime.engine.ports import Json
from runtime.translation import tr

MAX_USER_BYTES, MAX_ID_CHARACTERS = 4096, 200


def vouched(user: object) -> Json:
    """The user as a conversation keeps it, with its `id` as text. Raises ValueError."""
    if not isinstance(user, dict):
        raise ValueError(tr("a user is an object with keys such as `id` and `name`"))
    if len(to_json(user)) > MAX_USER_BYTES:
        raise ValueError(tr("a user holds at most {most} bytes", most=MAX_USER_BYTES))
    if (given := user.get("id")) is None:
        return user
    if type(given) not in (str, int) or not 0 < len(str(given)) <= MAX_ID_CHARACTERS or not str(given).isprintable():
        raise ValueError(
            tr("a user's id is a whole number, or a text of 1 to {most} characters", most=MAX_ID_CHARACTERS)
        )
    return user | {"id": str(given)}


def id_of(user: Json | None) -> str | None:
    return user.get("id") if user else None


def name_of(user: Json | None) -> str:
    return str(user.get("name") or user.get("email") or user.get("id") or "") if user else ""
