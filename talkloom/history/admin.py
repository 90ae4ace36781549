"""Admin pages for history: read-only, with a diff and buttons that act on one entry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse

from talkloom.history.diffs import file_diffs
from talkloom.history.models import FileVersion
from talkloom.history.versions import earlier_version

Contents = Mapping[str, str | None]


@dataclass(frozen=True)
class Button:
    label: str
    effect: str
    act: Callable[[Any, str], None]
    """Takes the entry and the name of the user."""
    done: str


class HistoryAdmin(admin.ModelAdmin[Any]):
    buttons: dict[str, Button] = {}
    list_filter = ("bot",)
    ordering = ("-id",)
    actions = None

    def contents(self, entry: Any) -> Contents:
        raise NotImplementedError

    def comparisons(self, entry: Any) -> dict[str, Contents]:
        """What the entry is compared with, by heading."""
        raise NotImplementedError

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        if (entry := self.get_object(request, object_id)) is None:
            raise Http404
        if request.method == "POST":
            if not (button := self.buttons.get(request.POST.get("button", ""))):
                raise PermissionDenied
            button.act(entry, request.user.get_username())
            self.log_change(request, entry, button.done)
            self.message_user(request, f"{button.done}: {entry}")
            return HttpResponseRedirect(request.path)
        contents = self.contents(entry)
        context = self.admin_site.each_context(request) | {
            "title": str(entry),
            "opts": self.opts,
            "entry": entry,
            "buttons": self.buttons,
            "comparisons": {name: list(file_diffs(old, contents)) for name, old in self.comparisons(entry).items()},
            "contents": dict(sorted(contents.items())),
        }
        return TemplateResponse(request, "admin/history/entry.html", context)


class FileVersionAdmin(HistoryAdmin):
    list_display = ("path", "number", "bot", "author", "created_at", "latest")
    search_fields = ("path", "author")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("content")

    def contents(self, entry: FileVersion) -> Contents:
        return {entry.path: entry.content}

    def comparisons(self, entry: FileVersion) -> dict[str, Contents]:
        versions = type(entry).objects.filter(bot=entry.bot_id, path=entry.path).values_list("path", "content")
        earlier = earlier_version(entry)
        found = {"What this version changed": self.contents(earlier) if earlier else {}}
        if not entry.latest:
            found["What restoring it would change in the draft"] = dict(versions.filter(latest=True))
        return found
