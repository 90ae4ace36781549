"""The server's named connections to models: those that are saved, and the environment's. Bots only name them."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from functools import cache

from django.db import transaction
from django.db.models import Q

from runtime.conversations.encryption import decrypt, encrypt
from runtime.conversations.models import ModelConnection
from runtime.conversations.recent import Recent
from runtime.engine.limits import MAX_TURN_SECONDS
from runtime.llm.chat_model import ChatModel
from runtime.llm.connection import ENVIRONMENT, Connection, connection_from_environment, with_fallbacks
from runtime.llm.switchboard import Switchboard
from runtime.translation import tr

log = logging.getLogger(__name__)
_COLUMNS = [field.name for field in fields(Connection) if field.name != "api_key"]


class BadConnection(Exception):
    pass


def _from_row(row: ModelConnection) -> Connection:
    if (key := decrypt("model-keys", row.encrypted_key)) is None:
        _warn_of_lost_key(row.name)
    return Connection(api_key=key or "", **{name: getattr(row, name) for name in _COLUMNS})


@cache
def _warn_of_lost_key(name: str) -> None:
    log.warning("The key of the connection %r was saved under another TALKLOOM_SECRET_KEY; enter it again.", name)


def list_connections() -> dict[str, Connection]:
    """By name, and the default first: the one that was chosen, or else the environment's, or else the oldest."""
    rows = list(ModelConnection.objects.order_by("-is_default", "pk"))
    found = [_from_row(row) for row in rows]
    if from_environment := connection_from_environment():
        found.insert(1 if rows and rows[0].is_default else 0, from_environment)
    return {connection.name: connection for connection in found}


def default_connection() -> Connection | None:
    return next(iter(list_connections().values()), None)


def save_connection(connection: Connection) -> None:
    """Adds it, or replaces the one of its name. A managed one keeps what an author has set by `adjust_connection`."""
    values = {name: getattr(connection, name) for name in _COLUMNS}
    values["encrypted_key"] = encrypt("model-keys", connection.api_key)
    changes = {name: values[name] for name in values if not (connection.managed and name in ("fallback", "deadline"))}
    with _writing():
        if connection.name == ENVIRONMENT:
            raise BadConnection(tr("The name {name!r} is kept for the model of the environment.", name=ENVIRONMENT))
        _check_fallback(connection)
        ModelConnection.objects.update_or_create(name=connection.name, defaults=changes, create_defaults=values)


def adjust_connection(name: str, fallback: str | None, deadline: float) -> None:
    with _writing():
        _check_fallback(replace(connection_named(name), fallback=fallback))
        ModelConnection.objects.filter(name=name).update(fallback=fallback, deadline=deadline)


def remove_connection(name: str) -> None:
    with _writing():
        ModelConnection.objects.filter(name=name).delete()
        ModelConnection.objects.filter(fallback=name).update(fallback=None)


def choose_default(name: str) -> None:
    with _writing():
        ModelConnection.objects.update(is_default=Q(name=connection_named(name).name))


@contextmanager
def _writing() -> Iterator[None]:
    with transaction.atomic():
        yield
    _connections.forget()


def connection_named(name: str) -> Connection:
    if not (connection := list_connections().get(name)):
        raise BadConnection(tr("There is no connection named {name!r}.", name=name))
    return connection


def _check_fallback(connection: Connection) -> None:
    if connection.fallback is None:
        return
    chain = list(with_fallbacks(connection, list_connections()))
    if chain[-1].fallback == connection.name:
        circle = " → ".join(link.name for link in [*chain, connection])
        raise BadConnection(tr("The fallbacks would go round in a circle: {circle}.", circle=circle))
    connection_named(connection.fallback)


_connections = Recent(lambda: list(list_connections().values()))
_switchboard: Switchboard | None = None


async def current_model() -> Switchboard | None:
    """An unchanged connection keeps its sockets, and what it has learnt of its server."""
    global _switchboard
    wanted = await _connections.get()
    running = {model.connection: model for model in _switchboard.models.values()} if _switchboard else {}
    if wanted != list(running):
        models = {connection.name: running.get(connection) or ChatModel(connection) for connection in wanted}
        _switchboard = Switchboard(models) if models else None
        for replaced in running.keys() - wanted:
            _close_later(running[replaced])
    return _switchboard


async def close_models() -> None:
    for model in _switchboard.models.values() if _switchboard else ():
        await model.aclose()


def _close_later(model: ChatModel) -> None:
    """Running turns may still be using it."""
    asyncio.get_running_loop().call_later(MAX_TURN_SECONDS, lambda: asyncio.create_task(model.aclose()))
