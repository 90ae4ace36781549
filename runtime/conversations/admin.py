from django.contrib import admin
from django.http import HttpRequest

from runtime.conversations.models import ApiKey


@admin.register(ApiKey)
class ApiKeyAdmin(admin.ModelAdmin[ApiKey]):
    """Deleting a key revokes it."""

    list_display = fields = readonly_fields = ("beginning", "author", "created_at")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: ApiKey | None = None) -> bool:
        return False
