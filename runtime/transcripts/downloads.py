"""Answers with a file that may be larger than one would keep in memory."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack
from typing import IO

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

PART_BYTES = 2**18


def download(name: str, content_type: str, write: Callable[[IO[bytes]], None]) -> StreamingHttpResponse:
    """It is written whole before it is sent, so that a failure is an error, and not a file that ends too soon."""
    with ExitStack() as unless_written:
        write(file := unless_written.enter_context(tempfile.TemporaryFile()))
        unless_written.pop_all()
    headers = {
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=name),
        "Content-Length": file.tell(),
        "Cache-Control": "no-store",
    }
    return StreamingHttpResponse(_parts(file), content_type, headers=headers)


async def _parts(file: IO[bytes]) -> AsyncIterator[bytes]:
    """Django would read a FileResponse into memory under ASGI."""
    with file:
        file.seek(0)
        while part := await asyncio.to_thread(file.read, PART_BYTES):
            yield part
