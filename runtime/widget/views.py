"""The chat page, which is both the link and what the launcher frames, and the launcher's script."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe

from runtime.engine.ports import Json
from runtime.widget.publishing import public_widget
from runtime.widget.visits import MAX_CHARACTERS

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data: https:; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'; frame-ancestors "
)
BUILT = settings.EDITOR_DIR / "widget"

NO_SUCH_CHAT = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>No such chat</title>'
    '<p>There is no such chat.<p lang="de">Diesen Chat gibt es nicht.'
)


@require_safe
@cache_control(no_cache=True)
@xframe_options_exempt
async def chat(request: HttpRequest, bot: str) -> HttpResponse:
    if widget := await public_widget(bot):
        return _page({"bot": bot, "look": widget.look}, widget.sites)
    return HttpResponseNotFound(NO_SUCH_CHAT)


@require_safe
@cache_control(no_cache=True)
@xframe_options_exempt
def preview(request: HttpRequest) -> HttpResponse:
    """It knows no bot: the editor hands it the settings, and it plays a sample."""
    return _page({}, ["'self'"])


@require_safe
@gzip_page
@conditional_page
def launcher(request: HttpRequest) -> HttpResponse:
    if not (script := BUILT / "widget.js").exists():
        return _not_built()
    headers = {"Cache-Control": "max-age=600", "Access-Control-Allow-Origin": "*"}
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8", headers=headers)


def _page(setup: Json, ancestors: list[str]) -> HttpResponse:
    if not (manifest := BUILT / "manifest.json").exists():
        return _not_built()
    files = json.loads(manifest.read_bytes())["src/widget/main.ts"]
    page = render_to_string("widget/chat.html", {"setup": setup | {"max_characters": MAX_CHARACTERS}, "files": files})
    return HttpResponse(page, headers={"Content-Security-Policy": POLICY + (" ".join(ancestors) or "'none'")})


def _not_built() -> HttpResponse:
    return HttpResponse("The widget has not been built. Run `make run`.", status=503, content_type="text/plain")
