"""The client of the HTTP request node. aiohttp is slow to import, so it waits for the first request."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING

from runtime.engine.ports import WebRequest
from runtime.web.policy import NetworkPolicy, policy_from_environment

if TYPE_CHECKING:
    from runtime.web.session import Session


class WebClient:
    def __init__(self, policy: NetworkPolicy) -> None:
        self._policy = policy
        self._session: Session | None = None

    async def send(self, request: WebRequest) -> tuple[int, str]:
        """The status and text of the response, whatever its status. Raises StepFailed."""
        if self._session is None:
            module = await asyncio.to_thread(import_module, "runtime.web.session")
            self._session = self._session or module.Session(self._policy)  # another request may have been first
        return await self._session.send(request.method, request.url, request.headers, request.body, request.seconds)

    async def aclose(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.aclose()


def client_from_environment() -> WebClient:
    """Raises ValueError if TALKLOOM_ALLOWED_NETWORKS is malformed."""
    return WebClient(policy_from_environment())
