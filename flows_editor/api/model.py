"""The page "Connect a model". A key goes in and never comes back out."""

from urllib.parse import urlsplit

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError

from flows_editor.api import schemas
from runtime.conversations import connections
from runtime.llm.connection import ENVIRONMENT, Connection
from runtime.llm.probe import ModelTest, probe
from runtime.translation import tr

router = Router(tags=["model"])


@router.get("/model", response=schemas.ModelStatus)
def read_model(request: HttpRequest) -> schemas.ModelStatus:
    if not (current := connections.default_connection()):
        return schemas.ModelStatus(connected=None)
    connected = schemas.ConnectedModel(
        base_url=current.base_url,
        model=current.model,
        has_key=bool(current.api_key),
        from_environment=current.name == ENVIRONMENT,
    )
    return schemas.ModelStatus(connected=connected)


@router.put("/model", response=schemas.ModelStatus)
def connect_model(request: HttpRequest, sent: schemas.ModelSettings) -> schemas.ModelStatus:
    if not sent.model.strip():
        raise HttpError(422, tr("Name the model to use."))
    connections.save_connection(_connection(sent))
    connections.choose_default("default")
    return read_model(request)


@router.delete("/model", response=schemas.ModelStatus)
def disconnect_model(request: HttpRequest) -> schemas.ModelStatus:
    connections.remove_connection("default")
    return read_model(request)


@router.post("/model/test", response=ModelTest)
async def test_model(request: HttpRequest, sent: schemas.ModelSettings) -> ModelTest:
    return await probe(await sync_to_async(_connection)(sent))


def _connection(sent: schemas.ModelSettings) -> Connection:
    base_url, key = _base_url(sent.base_url), sent.api_key
    if key is None:
        # The present key is for the present server alone.
        current = connections.default_connection()
        key = current.api_key if current and current.base_url.rstrip("/") == base_url else ""
    if not (key.isascii() and key.strip().isprintable()):
        raise HttpError(422, tr("The key holds characters that no key has. Copy it again."))
    return Connection(base_url, sent.model.strip(), key.strip(), "default")


def _base_url(typed: str) -> str:
    url = typed.strip().rstrip("/").removesuffix("/chat/completions")
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        usable = False
    if not usable:
        raise HttpError(422, tr("The base URL must look like https://example.com/v1."))
    if parts.username or parts.password:
        raise HttpError(422, tr("Put the key into its own field, where it is kept secret, not into the URL."))
    return url
