from django.contrib import admin
from django.urls import path, re_path

from runtime.conversations.api.views import chat_api
from talkloom import views
from talkloom.api import editor_api

urlpatterns = [
    path("api/v1/", chat_api.urls),
    path("api/editor/", editor_api.urls),
    path("admin/", admin.site.urls),
    re_path(r"^(?!(?:api|admin|static|ws)(?:/|$))", views.editor),
]
