"""The editor's API. Every route needs a signed-in author, unless its router says otherwise."""

from django.contrib.auth.decorators import login_required
from ninja.security import django_auth

from flows_editor.api import (
    archives,
    bots,
    clips,
    deployments,
    dev_chats,
    drafts,
    history,
    model,
    renaming,
    script_help,
    tests,
    trials,
)
from runtime.conversations.api.json_api import JsonApi
from talkloom.accounts import api as accounts

editor_api = JsonApi(
    title="Talkloom editor API",
    description="What the editor uses. It changes with the editor; programs should use the chat API.",
    urls_namespace="editor",
    auth=django_auth,
    docs_decorator=login_required,
)
AUTHORING = (
    archives,
    bots,
    clips,
    deployments,
    dev_chats,
    drafts,
    history,
    model,
    renaming,
    script_help,
    tests,
    trials,
)
for module in (accounts, *AUTHORING):
    editor_api.add_router("", module.router)
