"""Adding versions. Nothing else writes to the history."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Max
from django.http import Http404
from django.utils import timezone

from runtime.conversations.models import Bot
from runtime.translation import tr
from talkloom.history.models import FileVersion

BURST = timedelta(minutes=2)
MOST_CHARACTERS_DROPPED = 40
_WORD = re.compile(r"\w+|\S")


@dataclass(frozen=True)
class Writer:
    author: str
    tab: str = ""
    step: int = 0
    autosaves: bool = False

    def wrote(self, version: FileVersion) -> bool:
        return bool(self.tab) and version.tab == self.tab


def lock(bot_id: str) -> Bot:
    """Makes the transaction the only one that writes this bot. Raises Http404 if it has just been deleted."""
    # `no_key` lets conversations begin meanwhile.
    if not (bot := Bot.objects.select_for_update(no_key=True).filter(id=bot_id).first()):
        raise Http404(tr("There is no bot {bot!r}.", bot=bot_id))
    return bot


def latest_versions(table: type[FileVersion], bot_id: str, paths: Iterable[str]) -> dict[str, FileVersion]:
    return {version.path: version for version in table.objects.filter(bot=bot_id, latest=True, path__in=paths)}


def earlier_version(version: FileVersion) -> FileVersion | None:
    """What was in the draft before it."""
    earlier = type(version).objects.filter(bot=version.bot_id, path=version.path, number__lt=version.number)
    return earlier.filter(set_aside=False).order_by("number").last()


def saved_at_or_after_step(table: type[FileVersion], bot_id: str, path: str, writer: Writer) -> FileVersion | None:
    own = table.objects.filter(bot=bot_id, path=path, tab=writer.tab, step__gte=writer.step, set_aside=False)
    return own.order_by("step").last() if writer.tab else None


def add_versions(
    table: type[FileVersion], bot_id: str, contents: Mapping[str, str | None], writer: Writer
) -> dict[str, FileVersion]:
    """A file that has not changed gets no new version, and a burst of autosaves shares one. It needs the `lock`.

    Returns the latest version of each file.
    """
    now, rows = timezone.now(), table.objects.filter(bot=bot_id)
    latest = latest_versions(table, bot_id, contents)
    changed = {path: text for path, text in contents.items() if text != getattr(latest.get(path), "content", None)}
    numbers = _next_numbers(table, bot_id, changed)
    versions = [_version(table, bot_id, path, numbers[path], text, writer) for path, text in changed.items()]
    for version in versions if writer.autosaves else ():
        version.provisional_since = now
    if replaced := [version.path for version in versions if _takes_over(version, latest.get(version.path))]:
        rows.filter(latest=True, path__in=replaced).delete()
    if superseded := (changed.keys() & latest.keys()).difference(replaced):
        rows.filter(latest=True, path__in=superseded).update(latest=False)
    table.objects.bulk_create(versions)
    if writer.tab and (unchanged := latest.keys() - changed.keys()):
        # So that an older save of this tab, still on its way, is known to be older.
        rows.filter(latest=True, path__in=unchanged).update(tab=writer.tab, step=writer.step, provisional_since=None)
    return latest | {version.path: version for version in versions}


def _takes_over(new: FileVersion, old: FileVersion | None) -> bool:
    """Joins `new` to the burst of `old`, if it may. What edits remove may be wanted back, so little may be gone."""
    if not (old and old.provisional_since and new.tab and (old.tab, old.author) == (new.tab, new.author)):
        return False
    if old.content is None or new.content is None or timezone.now() - old.provisional_since > BURST:
        return False
    dropped = old.dropped
    for word in _words_gone(old.content, new.content):
        if (dropped := dropped + len(word)) > MOST_CHARACTERS_DROPPED:
            return False
    new.dropped, new.provisional_since = dropped, new.provisional_since and old.provisional_since
    return True


def _words_gone(old: str, new: str) -> Iterator[str]:
    """A word that has only grown is not gone."""
    old_lines, new_lines = Counter(old.split("\n")), Counter(new.split("\n"))
    before, after = _words_in(old_lines - new_lines), _words_in(new_lines - old_lines)
    come = f" {' '.join(after - before)}"
    return (word for word in (before - after).elements() if f" {word}" not in come)


def _words_in(lines: Counter[str]) -> Counter[str]:
    return Counter(_WORD.findall("\n".join(lines.elements())))


def set_aside(table: type[FileVersion], bot_id: str, path: str, text: str, writer: Writer) -> None:
    """Keeps an edit that met a conflict in the history, in place of that tab's last try. It needs the `lock`."""
    last = table.objects.filter(bot=bot_id, path=path).order_by("number").last()
    if last and last.set_aside and last.content == text:
        return
    version = _version(table, bot_id, path, last.number + 1 if last else 1, text, writer)
    version.latest, version.set_aside, version.provisional_since = False, True, timezone.now()
    if last and last.set_aside and _takes_over(version, last):
        last.delete()
    version.save()


def keep_for_good(table: type[FileVersion], bot_id: str) -> None:
    table.objects.filter(bot=bot_id, latest=True, provisional_since__isnull=False).update(provisional_since=None)


def _next_numbers(table: type[FileVersion], bot_id: str, paths: Iterable[str]) -> dict[str, int]:
    highest = dict(table.objects.filter(bot=bot_id, path__in=paths).values_list("path").annotate(Max("number")))
    return {path: highest.get(path, 0) + 1 for path in paths}


def _version(
    table: type[FileVersion], bot_id: str, path: str, number: int, text: str | None, writer: Writer
) -> FileVersion:
    return table(
        bot_id=bot_id, path=path, number=number, content=text, author=writer.author, tab=writer.tab, step=writer.step
    )
