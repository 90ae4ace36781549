from django.contrib import admin
from django.urls import include, path, re_path

from runtime.completions import views as completions
from runtime.conversations.api.views import chat_api
from talkloom import privacy_api, views  # noqa: F401 (it adds routes to the chat API)
from talkloom.api import editor_api

chat_api.add_router("", completions.router)

urlpatterns = [
    path("api/v1/", chat_api.urls),
    path("api/editor/", editor_api.urls),
    path("admin/", admin.site.urls),
    path("", include("runtime.widget.urls")),
    re_path(r"^(?!(?:api|admin|static|ws)(?:/|$))", views.editor),
]
