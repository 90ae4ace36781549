"""The connected model: the one that an author saved, or else the environment's."""

import asyncio
import base64
import logging

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac

from runtime.conversations.models import ModelConnection
from runtime.conversations.recent import Recent
from runtime.engine.loop import MAX_TURN_SECONDS
from runtime.llm.chat_model import ChatModel
from runtime.llm.connection import Connection, connection_from_environment

log = logging.getLogger(__name__)
DEFAULT = "default"


def _cipher() -> Fernet:
    return Fernet(base64.urlsafe_b64encode(salted_hmac("talkloom.model-keys", "", algorithm="sha256").digest()))


def saved_connection() -> Connection | None:
    if not (row := ModelConnection.objects.filter(name=DEFAULT).first()):
        return None
    try:
        return Connection(row.base_url, row.model, _cipher().decrypt(row.encrypted_key).decode())
    except InvalidToken:
        log.warning("The model's key was saved under another TALKLOOM_SECRET_KEY; enter it again.")
        return Connection(row.base_url, row.model)


def current_connection() -> Connection | None:
    return saved_connection() or connection_from_environment()


def save_connection(connection: Connection) -> None:
    key = _cipher().encrypt(connection.api_key.encode()).decode()
    values = {"base_url": connection.base_url, "model": connection.model, "encrypted_key": key}
    ModelConnection.objects.update_or_create(name=DEFAULT, defaults=values)
    _connection.forget()


def remove_connection() -> None:
    ModelConnection.objects.filter(name=DEFAULT).delete()
    _connection.forget()


_connection = Recent(current_connection)
_model: ChatModel | None = None


async def current_model() -> ChatModel | None:
    global _model
    connection = await _connection.get()
    if connection != (_model and _model.connection):
        if replaced := _model:  # running turns may still be using it
            asyncio.get_running_loop().call_later(MAX_TURN_SECONDS, lambda: asyncio.create_task(replaced.aclose()))
        _model = ChatModel(connection) if connection else None
    return _model
