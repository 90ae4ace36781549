"""Keeps the secrets and variables of bots, apart from their files."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from runtime.bot.model import Bot as Snapshot
from runtime.bot.value_names import Kind
from runtime.conversations.encryption import decrypt, encrypt
from runtime.conversations.models import Bot, Secret, StoredValue, Variable
from runtime.conversations.recent import Recent
from runtime.engine.ports import Services
from runtime.engine.server_values import ServerValues, checked_value

_TABLES: dict[Kind, type[Secret | Variable]] = {"secret": Secret, "variable": Variable}
_recent: dict[str, Recent[ServerValues]] = {}


@transaction.atomic
def set_value(bot_id: str, kind: Kind, name: str, value: str, author: str) -> None:
    """Adds or replaces it. Raises BadValue."""
    rows = _TABLES[kind].objects.filter(bot=Bot.objects.select_for_update(no_key=True).get(id=bot_id))
    value = checked_value(kind, name, value, len(set(rows.values_list("name", flat=True)) - {name}))
    stored = {"encrypted_value": encrypt("secrets", value)} if kind == "secret" else {"value": value}
    rows.update_or_create(bot_id=bot_id, name=name, defaults={"author": author, **stored})


def delete_value(bot_id: str, kind: Kind, name: str) -> None:
    _TABLES[kind].objects.filter(bot=bot_id, name=name).delete()


@receiver([post_save, post_delete], sender=Secret)
@receiver([post_save, post_delete], sender=Variable)
def _forget(instance: StoredValue, **_: Any) -> None:
    """By signal, since deleting a bot deletes its values too."""
    transaction.on_commit(partial(_recent.pop, instance.bot_id, None))


def values_of(bot_id: str) -> ServerValues:
    secrets = {row.name: decrypt("secrets", row.encrypted_value) for row in Secret.objects.filter(bot=bot_id)}
    return ServerValues(
        secrets={name: value for name, value in secrets.items() if value is not None},
        variables=dict(Variable.objects.filter(bot=bot_id).values_list("name", "value")),
        lost={name for name, value in secrets.items() if value is None},
    )


async def with_values(services: Services, bot: Snapshot) -> Services:
    """With the bot's values as they were at most a second ago."""
    if not bot.may_read_server_values:
        return services
    if bot.id not in _recent:
        _recent[bot.id] = Recent(partial(values_of, bot.id))
    return replace(services, values=await _recent[bot.id].get())
