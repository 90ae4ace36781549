"""The page "Models". A key goes in and never comes back out."""

import re
from collections.abc import Iterator
from contextlib import aclosing, contextmanager, suppress
from urllib.parse import urlsplit

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError

from flows_editor.api import connection_schemas as schemas
from runtime.bot.parts import HISTORY_TURNS
from runtime.conversations import connections
from runtime.engine.limits import MAX_TURN_SECONDS
from runtime.engine.ports import StepFailed
from runtime.llm.client import Client
from runtime.llm.connection import DEADLINE_SECONDS, ENVIRONMENT, Connection, provider_at
from runtime.llm.probe import ModelTest, probe
from runtime.llm.profiles import PROFILES
from runtime.translation import tr
from talkloom.teams.audit import record
from talkloom.teams.guards import Needs

router = Router(tags=["model"], auth=Needs("administrator"))

LEAST_CONTEXT, MOST_CONTEXT = 512, 100_000_000


@router.get("/model", response=schemas.ModelStatus, auth=Needs("viewer"))
def read_connections(request: HttpRequest) -> schemas.ModelStatus:
    shown = [_shown(connection) for connection in connections.list_connections().values()]
    if not request.user.is_superuser:  # the others choose by name, and need not know where the servers are
        shown = [connection.model_copy(update={"base_url": ""}) for connection in shown]
    return schemas.ModelStatus(
        connected=next(iter(shown), None),
        connections=shown,
        presets=[
            schemas.ProviderPreset(provider=provider, base_url=profile.url, context_size=profile.context_size)
            for provider, profile in PROFILES.items()
        ],
        default_deadline=DEADLINE_SECONDS,
        default_history=HISTORY_TURNS,
    )


@router.post("/model/connections", response=schemas.ModelStatus)
def add_connection(request: HttpRequest, sent: schemas.SentConnection) -> schemas.ModelStatus:
    if not re.fullmatch(r"\w[\w.-]*", sent.name):
        raise HttpError(422, tr("A connection's name is made of letters, digits, dots and dashes, such as my-server."))
    if sent.name in connections.list_connections():
        raise HttpError(409, tr("There already is a connection named {name!r}.", name=sent.name))
    _save(sent)
    return _after(request, "connection.created", sent.name)


@router.put("/model/connections", response=schemas.ModelStatus)
def change_connection(request: HttpRequest, sent: schemas.SentConnection) -> schemas.ModelStatus:
    if _existing(sent.name).managed:
        with _refusing():
            connections.adjust_connection(sent.name, sent.fallback, _deadline(sent))
    else:
        _save(sent)
    return _after(request, "connection.changed", sent.name)


@router.delete("/model/connections/{name}", response=schemas.ModelStatus)
def remove_connection(request: HttpRequest, name: str) -> schemas.ModelStatus:
    if _shown(_existing(name)).source != "saved":
        raise HttpError(422, tr("Only a connection that was added here can be deleted here."))
    connections.remove_connection(name)
    return _after(request, "connection.deleted", name)


@router.put("/model/default", response=schemas.ModelStatus)
def choose_default(request: HttpRequest, sent: schemas.ChosenConnection) -> schemas.ModelStatus:
    with _refusing():
        connections.choose_default(sent.name)
    return _after(request, "connection.chosen", sent.name)


@router.post("/model/test", response=ModelTest)
async def test_settings(request: HttpRequest, sent: schemas.SentConnection) -> ModelTest:
    return await probe(await sync_to_async(_connection)(sent))


@router.post("/model/connections/{name}/test", response=ModelTest)
async def test_connection(request: HttpRequest, name: str) -> ModelTest:
    return await probe(await sync_to_async(_existing)(name))


@router.get("/model/connections/{name}/models", response=list[str], auth=Needs("author"))
async def list_models(request: HttpRequest, name: str) -> list[str]:
    """As suggestions, so none if the server does not say."""
    async with aclosing(Client(await sync_to_async(_existing)(name))) as client:
        with suppress(StepFailed):
            return await client.model_names()
    return []


def _after(request: HttpRequest, action: str, name: str) -> schemas.ModelStatus:
    record(request.user.get_username(), action, subject=name)
    return read_connections(request)


@contextmanager
def _refusing(status: int = 422) -> Iterator[None]:
    try:
        yield
    except connections.BadConnection as error:
        raise HttpError(status, str(error)) from None


def _existing(name: str) -> Connection:
    with _refusing(404):
        return connections.connection_named(name)


def _shown(connection: Connection) -> schemas.ShownConnection:
    settings = {name: getattr(connection, name) for name in schemas.ConnectionSettings.model_fields}
    # Only the environment's URL can hold a password or a query.
    settings["base_url"] = re.sub(r"(?<=//)[^/]*@|\?.*", "", connection.base_url)
    settings["source"] = "managed" if connection.managed else ENVIRONMENT if connection.name == ENVIRONMENT else "saved"
    return schemas.ShownConnection.model_construct(**settings, has_key=bool(connection.api_key))


def _save(sent: schemas.SentConnection) -> None:
    if not (connection := _connection(sent)).model:
        raise HttpError(422, tr("Name the model to use."))
    with _refusing():
        connections.save_connection(connection)


def _connection(sent: schemas.SentConnection) -> Connection:
    base_url, key = _base_url(sent.base_url), sent.api_key
    if key is None:
        # The present key is for the present server alone.
        present = connections.list_connections().get(sent.name)
        key = present.api_key if present and present.base_url == base_url else ""
    if not (key.isascii() and key.strip().isprintable()):
        raise HttpError(422, tr("The key holds characters that no key has. Copy it again."))
    if not sent.model.strip().isprintable():
        raise HttpError(422, tr("Name the model to use."))
    if sent.context_size is not None and not LEAST_CONTEXT <= sent.context_size <= MOST_CONTEXT:
        fault = tr("A context size is {least:,} to {most:,} tokens.", least=LEAST_CONTEXT, most=MOST_CONTEXT)
        raise HttpError(422, fault)
    others = sent.model_dump(exclude={"base_url", "model", "api_key", "deadline"})
    return Connection(base_url, sent.model.strip(), key.strip(), deadline=_deadline(sent), **others)


def _deadline(sent: schemas.SentConnection) -> float:
    if not 1 <= sent.deadline <= MAX_TURN_SECONDS:
        raise HttpError(422, tr("A deadline is 1 to {most} seconds.", most=MAX_TURN_SECONDS))
    return sent.deadline


def _base_url(typed: str) -> str:
    url = typed.strip().rstrip("/").removesuffix("/chat/completions").removesuffix("/responses")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable:
        raise HttpError(422, tr("The base URL must look like https://example.com/v1."))
    if provider_at(url) == "azure":  # its portal shows several addresses, and this one serves every deployment
        return f"https://{parts.netloc}/openai/v1"
    if parts.username or parts.password:
        raise HttpError(422, tr("Put the key into its own field, where it is kept secret, not into the URL."))
    if parts.query or parts.fragment:
        raise HttpError(422, tr("The base URL ends before the ? or #. A key goes into its own field."))
    return url
