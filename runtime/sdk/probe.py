"""Lets the chunk tester see after which chunk a stream script sends what.

A worker joins its output and confirms no chunk, which keeps streams fast but hides that. So a trial ends the script
with `EPILOGUE`, and the output then holds `MARK` wherever the script has taken the next chunk or the stream's end.
"""

from collections.abc import AsyncIterator
from typing import Any

from runtime.sdk.call import current_call

MARK = "\ufdd0"  # Unicode keeps it for a program's own use
# After the author's last line, so that line numbers stay.
EPILOGUE = f"\n\nprocessor = __import__('importlib').import_module('{__name__}').marking(processor)\n"


def marking(processor: type) -> type:
    def __init__(self: Any) -> None:  # noqa: N807
        call = current_call.get()
        assert call
        chunks = call.chunks

        async def marked_chunks() -> AsyncIterator[str]:
            async for chunk in chunks():
                call.emit(MARK)
                yield chunk
            call.emit(MARK)

        vars(call)["chunks"] = marked_chunks
        processor.__init__(self)  # type: ignore[misc]

    return type(processor.__name__, (processor,), {"__init__": __init__})
