"""Adding versions. Nothing else writes to the history."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from runtime.conversations.models import Bot
from talkloom.history.models import FileVersion


def lock(bot_id: str) -> None:
    """Makes the transaction the only one that writes this bot."""
    Bot.objects.select_for_update().get(id=bot_id)


def latest_versions(table: type[FileVersion], bot_id: str, paths: Iterable[str] | None = None) -> list[FileVersion]:
    versions = table.objects.filter(bot=bot_id, latest=True)
    return list(versions if paths is None else versions.filter(path__in=paths))


@transaction.atomic
def add_versions(table: type[FileVersion], bot_id: str, contents: Mapping[str, str | None], author: str) -> None:
    """A file that has not changed gets no new version."""
    lock(bot_id)
    latest = {version.path: version for version in latest_versions(table, bot_id, contents)}
    changed = [path for path, text in contents.items() if text != (latest[path].content if path in latest else None)]
    table.objects.filter(bot=bot_id, latest=True, path__in=changed).update(latest=False)
    numbers = {path: latest[path].number + 1 if path in latest else 1 for path in changed}
    table.objects.bulk_create(
        table(bot_id=bot_id, path=path, number=numbers[path], content=contents[path], author=author) for path in changed
    )
