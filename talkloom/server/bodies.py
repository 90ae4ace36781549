"""Request bodies. Daphne would take one of any size, and copy it into memory before anyone has checked a login."""

import re
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from io import BytesIO
from typing import IO, Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from pydantic_core import to_json

from runtime.bot import archive, knowledge_files
from runtime.completions.route import HISTORY_MEGABYTES
from runtime.conversations.api.direct_route import BODY_LIMITS, MAX_BODY_BYTES

Receive = Callable[[], Awaitable[dict[str, Any]]]

PIECE_BYTES = 2**18
LINGER_SECONDS = 2
_FORM_BYTES = 2**16  # what a multipart form adds to its file


def limit_for(path: bytes) -> tuple[int, str]:
    """The most bytes of a request to this path, and how to say so."""
    if path.startswith(b"/api/v1/chat/completions"):
        megabytes = HISTORY_MEGABYTES
    elif path.startswith((b"/api/v1/", b"/api/widget/")):
        return MAX_BODY_BYTES, BODY_LIMITS
    elif re.match(rb"/api/editor/(archives|rasa-projects)(\?|$)", path):
        megabytes = archive.MAX_MEGABYTES
    elif re.match(rb"/api/editor/bots/[^/]+/knowledge(\?|$)", path):
        megabytes = knowledge_files.MAX_FILE_MEGABYTES
    else:
        megabytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
    return megabytes * 2**20 + _FORM_BYTES, f"{megabytes} MB"


class BoundedRequest(WebRequest):  # type: ignore[misc]
    content: IO[bytes]
    spooled: IO[bytes] | None = None
    """A large body, on disk. The application reads it from there."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"parsePOSTFormSubmission": False})
        self._refused = False

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        self._room, wording = limit_for(self.channel._path)
        self._too_large = f"A request holds at most {wording}."
        super().gotLength(length)
        if b"%00" in self.channel._path:  # no database can be asked for it
            self._refuse(HTTPStatus.BAD_REQUEST, "A URL cannot hold a NUL character.")
        if length and length > self._room:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, self._too_large)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._room -= len(data)
        if self._room < 0:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, self._too_large)
        if not self._refused:
            super().handleContentChunk(data)

    def _refuse(self, status: HTTPStatus, detail: str) -> None:
        if self._refused:
            return
        self._refused, transport = True, self.channel.transport
        body = to_json({"detail": detail})
        head = f"HTTP/1.1 {status.value} {status.phrase}\r\nContent-Type: application/json\r\nConnection: close\r\n"
        transport.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        # Closing at once would reset a client that is still sending, before it has read this.
        self.channel.callLater(LINGER_SECONDS, transport.abortConnection)

    def process(self) -> None:
        if self._refused:
            return
        if self.content.seek(0, 2) > PIECE_BYTES:
            self.spooled, self.content = self.content, BytesIO()
        self.content.seek(0)
        super().process()


def reading_from(file: IO[bytes], receive: Receive) -> Receive:
    """Gives the file in place of the empty body that `receive` has."""
    file.seek(0)

    async def read() -> dict[str, Any]:
        if file.closed:
            return await receive()
        if piece := file.read(PIECE_BYTES):
            return {"type": "http.request", "body": piece, "more_body": True}
        file.close()
        return await receive()

    return read
