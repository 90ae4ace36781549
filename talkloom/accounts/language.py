"""Gives each request of the editor its author's language, which the editor keeps in a cookie."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.decorators import async_only_middleware

from runtime.conversations.api.direct_route import Application, Receive, Send
from runtime.translation import author_language

COOKIE = "talkloom_language"
Handler = Callable[[HttpRequest], Awaitable[HttpResponse]]


@async_only_middleware
def in_authors_language(handle: Handler) -> Handler:
    async def middleware(request: HttpRequest) -> HttpResponse:
        language = chosen_language(request.COOKIES) if request.path.startswith("/api/editor/") else "en"
        author_language.set(language)
        with translation.override(language):  # for Django's own messages, such as those about passwords
            return await handle(request)

    return middleware


def sockets_in_authors_language(sockets: Application) -> Application:
    async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        author_language.set(chosen_language(scope["cookies"]))
        await sockets(scope, receive, send)

    return application


def chosen_language(cookies: Mapping[str, str]) -> str:
    return "de" if cookies.get(COOKIE) == "de" else "en"
