"""The editor's API. A route is for administrators alone, unless it or its router names a role."""

import pkgutil
from importlib import import_module

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse

from flows_editor import api as authoring
from runtime.conversations.api.json_api import JsonApi
from talkloom.accounts import api as accounts
from talkloom.teams.guards import Needs
from talkloom.teams.sign_in import TooManyAttempts

editor_api = JsonApi(
    title="Talkloom editor API",
    description="What the editor uses. It changes with the editor; programs should use the chat API.",
    urls_namespace="editor",
    auth=Needs("administrator"),
    docs_decorator=login_required,
)
editor_api.add_router("", accounts.router)
for module in pkgutil.iter_modules(authoring.__path__, f"{authoring.__name__}."):
    if router := getattr(import_module(module.name), "router", None):
        editor_api.add_router("", router)


@editor_api.exception_handler(PermissionDenied)
def _denied(request: HttpRequest, error: PermissionDenied) -> HttpResponse:
    return editor_api.create_response(request, {"detail": str(error)}, status=403)


@editor_api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    response = editor_api.create_response(request, {"detail": " ".join(error.messages)}, status=422)
    if isinstance(error, TooManyAttempts):
        response.status_code, response["Retry-After"] = 429, error.seconds
    return response
