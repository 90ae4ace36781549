"""Calls the model through the OpenAI SDK, and reads the raw stream: typed chunks cost five times as much."""

import asyncio
import os
import time
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, aclosing, contextmanager
from typing import TYPE_CHECKING, Any

from runtime.engine.ports import Completion, Json, ModelRequest, StepFailed
from runtime.llm.chunks import ChunkReader, error_text
from runtime.llm.connection import Connection
from runtime.translation import tr

if TYPE_CHECKING:
    from openai import AsyncOpenAI

CONNECT_SECONDS, SILENCE_SECONDS, REPLY_SECONDS = 5, 120, 300
BATCH_SECONDS = 0.03
PAUSE_SECONDS = 0.004  # a wait this long shows that the model, not the network, sets the pace


class ChatModel:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._client: asyncio.Future[AsyncOpenAI] | None = None

    def warm_up(self) -> "asyncio.Future[AsyncOpenAI]":
        """Importing the SDK takes a second, which other conversations must not wait for."""
        self._client = self._client or asyncio.get_running_loop().run_in_executor(None, self._new_client)
        return self._client

    def _new_client(self) -> "AsyncOpenAI":
        import openai.resources.chat

        # The SDK would take the key and these headers from the environment, and send them to whichever server is named.
        key, custom = self.connection.api_key or "none", os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        names = ["OpenAI-Organization", "OpenAI-Project", *(line.partition(":")[0].strip() for line in custom)]
        headers: Json = dict.fromkeys(names, openai.omit) | {"Authorization": f"Bearer {key}"}
        return openai.AsyncOpenAI(
            base_url=self.connection.base_url,
            api_key=key,
            default_headers=headers,
            timeout=openai.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS),
            max_retries=1,
            http_client=openai.DefaultAioHttpClient(follow_redirects=False),
        )

    async def aclose(self) -> None:
        if self._client:
            await (await self._client).close()

    async def model_names(self) -> list[str]:
        client = await asyncio.shield(self.warm_up())
        with self._explaining_failures():
            listed = await client.get("/models", cast_to=object, options={"max_retries": 0})
        models = listed.get("data") if isinstance(listed, dict) else None
        return sorted(str(model["id"]) for model in models or () if isinstance(model, dict) and "id" in model)

    async def stream(self, request: ModelRequest) -> AsyncGenerator[list[str] | Completion, None]:
        client = await asyncio.shield(self.warm_up())
        reader = ChunkReader()
        with self._explaining_failures():
            async with AsyncExitStack() as stack:
                deadline = time.monotonic() + REPLY_SECONDS
                async with asyncio.timeout(SILENCE_SECONDS):
                    response = await stack.enter_async_context(self._post(client, request))
                async for data in await stack.enter_async_context(aclosing(_in_batches(response.iter_bytes()))):
                    if time.monotonic() > deadline:  # keep-alive comments reset the timeout of each read
                        raise TimeoutError
                    if chunks := reader.feed(data):
                        yield chunks
            if chunks := reader.feed(b"\n"):
                yield chunks
            yield reader.finish()

    def _post(self, client: "AsyncOpenAI", request: ModelRequest) -> AbstractAsyncContextManager[Any]:
        body: Json = {"messages": request.messages, "stream_options": {"include_usage": True}}
        if request.tools:
            body |= {"tools": request.tools, "tool_choice": request.tool_choice}
        if request.schema:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": request.schema},
            }
        # As `extra_body`, the messages skip the SDK's slow walk through their type annotations.
        create = client.chat.completions.with_streaming_response.create
        return create(model=self.connection.model, messages=[], stream=True, extra_body=body)

    @contextmanager
    def _explaining_failures(self) -> Iterator[None]:
        import aiohttp
        import httpx2
        import openai

        try:
            yield
        except StepFailed as error:
            message = str(error)
        except openai.APIStatusError as error:
            cause = error_text(error.body or error.message)
            message = tr("The model server answered {status}: {cause}", status=error.status_code, cause=cause)
        except TimeoutError:
            message = tr("The model took too long.")
        except (openai.OpenAIError, httpx2.HTTPError, aiohttp.ClientError, ValueError) as error:
            message = tr("The connection to the model server failed: {cause}", cause=error.__cause__ or error)
        else:
            return
        # Some servers quote the key that they refuse.
        key = self.connection.api_key
        raise StepFailed("model", message.replace(key, "[key]") if len(key) > 8 else message) from None


async def _in_batches(reads: AsyncIterator[bytes]) -> AsyncGenerator[bytes, None]:
    """Lets a slow model's tokens gather for a moment, so that every later stage wakes once for several."""
    asked = time.monotonic()
    first = True
    async for data in reads:
        paced = time.monotonic() - asked > PAUSE_SECONDS
        yield data
        if paced and not first:
            await asyncio.sleep(BATCH_SECONDS)
        asked, first = time.monotonic(), False
