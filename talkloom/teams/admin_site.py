"""Django's admin, for administrators alone. Accounts change in the editor, which has their rules and audit lines."""

from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest, HttpResponseRedirect


class Site(admin.AdminSite):
    site_header = site_title = "Talkloom admin"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return HttpResponseRedirect("/password")


class WithSite(apps.SimpleAdminConfig):
    """`authoring_urls` finds the pages, so that no command imports them."""

    default_site = f"{__name__}.Site"
