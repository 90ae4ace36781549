"""Talks to one server through the OpenAI SDK, and leaves streams raw: typed chunks cost five times as much."""

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from runtime.engine.ports import Json, StepFailed
from runtime.llm.connection import Connection
from runtime.llm.lessons import Refusal
from runtime.llm.profiles import PROFILES
from runtime.llm.wire import Filtered, error_text
from runtime.translation import tr

if TYPE_CHECKING:
    from httpx2 import Response
    from openai import AsyncOpenAI

CONNECT_SECONDS, LISTING_SECONDS = 5, 15
MAX_CAUSE_CHARACTERS = 600
BEGIN_TOGETHER = 16
# With HTTP_PROXY set, what is meant for a model on this machine would go to the proxy, key and all.
_WITHOUT_PROXY = dict.fromkeys(("all://localhost", "all://127.0.0.1", "all://[::1]"))


class Client:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._door = asyncio.Semaphore(BEGIN_TOGETHER)
        self._sdk: asyncio.Future[AsyncOpenAI] | None = None

    async def ready(self) -> "AsyncOpenAI":
        """Importing the SDK takes a second, which other conversations must not wait for."""
        self._sdk = self._sdk or asyncio.get_running_loop().run_in_executor(None, self._new_sdk)
        try:
            return await asyncio.shield(self._sdk)
        except (ValueError, OSError, ImportError) as error:
            message = tr("The environment's proxy or certificate settings cannot be used: {cause}", cause=error)
            raise StepFailed("model", message) from None

    def _new_sdk(self) -> "AsyncOpenAI":
        import openai

        # The SDK would take the key and these headers from the environment, and send them to whichever server is named.
        key, custom = self._connection.api_key or "none", os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        names = ["OpenAI-Organization", "OpenAI-Project", *(line.partition(":")[0].strip() for line in custom)]
        headers: Json = dict.fromkeys(names, openai.omit) | {"Authorization": f"Bearer {key}"}
        if key_header := PROFILES[self._connection.provider].key_header:
            headers[key_header] = key
        return openai.AsyncOpenAI(
            base_url=self._connection.base_url,
            api_key=key,
            default_headers=headers,
            timeout=openai.Timeout(None, connect=CONNECT_SECONDS),  # it is per read, so callers keep a deadline
            http_client=openai.DefaultAioHttpClient(follow_redirects=False, mounts=_WITHOUT_PROXY),
        )

    async def aclose(self) -> None:
        if self._sdk:
            with suppress(StepFailed):
                await (await self.ready()).close()

    async def post(self, path: str, body: Json, retries: int) -> "Response":
        """The caller closes the response. Raises Refusal."""
        sdk = await self.ready()
        from httpx2 import Response

        # Hundreds that come together would otherwise go in step, and none be sent before all are built.
        async with self._door:
            await asyncio.sleep(0)
        with _as_refusal():
            return await sdk.post(path, body=body, cast_to=Response, stream=True, options={"max_retries": retries})

    async def model_names(self) -> list[str]:
        sdk = await self.ready()
        with self.explaining_failures(LISTING_SECONDS), _as_refusal():
            async with asyncio.timeout(LISTING_SECONDS):
                listed = await sdk.get("/models", cast_to=object, options={"max_retries": 0})
        models = listed.get("data") if isinstance(listed, dict) else None
        entries = models if isinstance(models, list) else []
        return sorted({str(model["id"]) for model in entries if isinstance(model, dict) and "id" in model})

    @contextmanager
    def explaining_failures(self, seconds: float) -> Iterator[None]:
        """For use once the client is ready."""
        import aiohttp
        import httpx2
        import openai

        try:
            yield
        except Filtered:
            raise
        except StepFailed as error:
            message = str(error)
        except Refusal as error:
            if error.code == "content_filter":
                raise Filtered from None
            message = tr("The model server answered {status}: {cause}", status=error.status, cause=error.message)
        except TimeoutError:
            message = tr("The model took more than {seconds:g} seconds.", seconds=seconds)
        except (openai.OpenAIError, httpx2.HTTPError, httpx2.InvalidURL, aiohttp.ClientError, ValueError) as error:
            cause = str(error.__cause__ or "") or error
            message = tr("The connection to the model server failed: {cause}", cause=cause)
        else:
            return
        raise StepFailed("model", self._without_key(message)[:MAX_CAUSE_CHARACTERS]) from None

    def _without_key(self, message: str) -> str:
        """Some servers quote the key that they refuse. A short one may also be part of a word."""
        key = self._connection.api_key
        pattern = re.escape(key) if len(key) >= 8 else rf"(?<!\w){re.escape(key)}(?!\w)"
        return re.sub(pattern, "[key]", message) if key else message


@contextmanager
def _as_refusal() -> Iterator[None]:
    import openai

    try:
        yield
    except openai.APIStatusError as error:
        message = error_text(error.body or error.message)
        raise Refusal(error.status_code, message, str(error.code or ""), str(error.param or "")) from None
