"""Reads the events `reminder` and `cancel_reminder`."""

from typing import Any, NamedTuple

from runtime.engine.ports import Json
from runtime.engine.state import Reminder

LAST_YEAR = 9000  # so that no time zone takes it out of range


class Cancellation(NamedTuple):
    name: str | None
    intent: str | None
    entities: Json


def reminder_change(event: Json) -> Reminder | Cancellation:
    name, intent, entities = event.get("name"), event.get("intent"), _by_name(event.get("entities") or {})
    if event["event"] == "cancel_reminder":
        return Cancellation(name, intent, entities)
    given = {"name": name, "intent": intent, "entities": entities, "due": event.get("date_time")}
    reminder = Reminder.model_validate(given | {"kill_on_user_message": event.get("kill_on_user_msg", True)})
    if reminder.due.year > LAST_YEAR:
        raise ValueError(f"date_time > {LAST_YEAR}")
    return reminder


def _by_name(entities: Json | list[Json]) -> Json:
    if isinstance(entities, dict):
        return entities
    return {name: found[0] if len(found) == 1 else found for name, found in by_entity(entities).items()}


def by_entity(entities: list[Json]) -> dict[str, list[Any]]:
    values: dict[str, list[Any]] = {}
    for entity in entities:
        values.setdefault(entity["entity"], []).append(entity.get("value"))
    return values
