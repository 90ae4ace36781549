"""This server's local model, and the connection by which bots reach it."""

import logging
from dataclasses import replace
from functools import cache

from django.conf import settings
from django.db import DatabaseError, close_old_connections
from django.db import connection as database

from runtime.conversations import connections
from runtime.conversations.models import ModelConnection
from runtime.llm.connection import Connection
from runtime.local_model.host import Address, Host, Served
from runtime.local_model.problems import Problem, disk_failures_as_problems
from runtime.translation import tr

log = logging.getLogger(__name__)

NAME = "local"
DEADLINE_SECONDS = 300  # on a processor, reading a long prompt alone can take a minute


@cache
def host() -> Host:
    return Host(settings.HOME_DIR / "models", on_loaded=_connect)


def why_unavailable() -> str | None:
    if database.vendor != "postgresql":
        return None
    return tr(
        "With DATABASE_URL, several servers may share the work, and the others could not reach a model that runs "
        "inside one of them. Run llama.cpp’s llama-server or vLLM where all can reach it, and add it as a connection."
    )


def resume() -> None:
    """Before the server listens, so that no message goes to the address that the model had last time."""
    if why_unavailable():
        if own_connection():  # it came with a backup; like a stopped one, it must not hand its calls to another unasked
            ModelConnection.objects.filter(name=NAME).update(managed=False)
            log.warning("No local model runs with DATABASE_URL. Change or delete the connection %r.", NAME)
        return
    connection = own_connection()
    try:
        with disk_failures_as_problems():
            host().folder.make()
            if not (connection or host().choice or host().transfers.progress()):
                return
            host().claim()
    except Problem as problem:
        log.warning("%s", problem)
        return
    if connection:
        address = host().address()
        connections.save_connection(replace(connection, base_url=address.url, api_key=address.key))
    host().resume()


def own_connection() -> Connection | None:
    connection = connections.list_connections().get(NAME)
    return connection if connection and connection.managed else None


def check_name_is_free() -> None:
    if NAME in connections.list_connections() and not own_connection():
        raise Problem(lambda: tr("The local model needs the name {name!r}. Delete that connection first.", name=NAME))


def stop() -> None:
    """Beside other connections, `local` stays: what was meant for this machine must not go to one of them unasked."""
    host().stop()
    if len(connections.list_connections()) == 1:
        _disconnect()


def delete(name: str) -> None:
    host().delete(name)
    if not host().choice:
        _disconnect()


def _disconnect() -> None:
    if own_connection():
        connections.remove_connection(NAME)


def _connect(address: Address, served: Served) -> None:
    """Only a model that has loaded is connected: one that cannot must not become the default."""
    connection = Connection(
        address.url,
        served.model,
        address.key,
        name=NAME,
        provider="llama.cpp",
        functions="schema",
        deadline=DEADLINE_SECONDS,
        context_size=served.context,
        managed=True,
    )
    try:
        check_name_is_free()
        connections.save_connection(connection)
    except DatabaseError as error:
        cause = str(error)
        raise Problem(lambda: tr("The connection could not be saved: {cause}", cause=cause)) from None
    finally:
        close_old_connections()  # this thread serves no request, at whose end Django would do it
