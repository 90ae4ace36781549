"""The editor's API. Every route needs a signed-in author, unless its router says otherwise."""

import pkgutil
from importlib import import_module

from django.contrib.auth.decorators import login_required
from ninja.security import django_auth

from flows_editor import api as authoring
from runtime.conversations.api.json_api import JsonApi
from talkloom.accounts import api as accounts

editor_api = JsonApi(
    title="Talkloom editor API",
    description="What the editor uses. It changes with the editor; programs should use the chat API.",
    urls_namespace="editor",
    auth=django_auth,
    docs_decorator=login_required,
)
editor_api.add_router("", accounts.router)
for module in pkgutil.iter_modules(authoring.__path__, f"{authoring.__name__}."):
    if router := getattr(import_module(module.name), "router", None):
        editor_api.add_router("", router)
