"""Runs a synchronous view of the editor's API with Django's synchronous middleware: 6 trips to threads, not 16."""

from functools import cache, lru_cache
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase
from django.urls import is_valid_path

from flows_editor.threads import in_thread
from runtime.conversations.api.direct_route import Application, Receive, Send


class _Handler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await in_thread(self.get_response)(request)


@cache
def _handler() -> Any:
    return _Handler()


@lru_cache(maxsize=256)
def _is_synchronous(path: str) -> bool:
    return bool((match := is_valid_path(path)) and not iscoroutinefunction(match.func))


def with_editor_requests(django: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        is_ours = scope["path"].startswith("/api/editor/") and _is_synchronous(scope["path"])
        await (_handler() if is_ours else django)(scope, receive, send)

    return application
