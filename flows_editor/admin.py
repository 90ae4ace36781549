from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from flows_editor import bots
from flows_editor.models import FlowVersion
from runtime.conversations.models import Deployment
from scripts_store.models import ScriptVersion
from talkloom.history.admin import Button, Contents, FileVersionAdmin, HistoryAdmin


@admin.register(FlowVersion, ScriptVersion)
class VersionAdmin(FileVersionAdmin):
    buttons = {
        "restore": Button(
            "Restore as the draft",
            "Saves this content as a new version.",
            bots.restore_version,
            "Restored as the draft",
        )
    }


@admin.register(Deployment)
class DeploymentAdmin(HistoryAdmin):
    list_display = ("__str__", "is_live", "note", "author", "created_at")
    list_select_related = ("bot",)
    search_fields = ("note", "author")
    buttons = {
        "roll_back": Button(
            "Roll back to this deployment",
            "All conversations move to it at once. The draft stays as it is.",
            bots.roll_back,
            "Now live",
        ),
        "restore": Button(
            "Restore as the draft",
            "Saves its files as new versions. What is live stays as it is.",
            bots.restore_deployment,
            "Restored as the draft",
        ),
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("files", "snapshot")

    @admin.display(boolean=True, description="live")
    def is_live(self, deployment: Deployment) -> bool:
        return deployment.bot.live_id == deployment.id

    def contents(self, entry: Deployment) -> Contents:
        return dict(entry.files)

    def comparisons(self, entry: Deployment) -> dict[str, Contents]:
        previous = entry.bot.deployments.filter(number=entry.number - 1).first()
        found = {"What this deployment changed": previous.files if previous else {}}
        if entry.bot.live and entry.bot.live != entry:
            found["What rolling back would change"] = entry.bot.live.files
        return found
