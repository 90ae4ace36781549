"""The editor's API and the admin."""

from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.urls import path

from talkloom.api import editor_api

admin.autodiscover()
admin.site.unregister([User, Group])

urlpatterns = [
    path("api/editor/", editor_api.urls),
    path("admin/", admin.site.urls),
]
