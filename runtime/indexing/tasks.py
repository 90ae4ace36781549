"""The Celery task that works off an index's jobs."""

import time
from collections.abc import Collection
from contextlib import suppress

from celery import shared_task

from runtime.bot.model import Language
from runtime.conversations.turns import toolbox
from runtime.indexing import files
from runtime.indexing.jobs import entries_of
from runtime.knowledge import indexer
from runtime.knowledge.index import Index
from runtime.knowledge.library import digest_in
from runtime.translation import author_language

SLICE_SECONDS = 1


@shared_task  # type: ignore[untyped-decorator]
def index_knowledge(bot_id: str, language: Language) -> bool:
    """Works for about a second, so that a new file need not wait for a large one. False if another process is at it.

    Running it twice, or killing it, does no harm.
    """
    with suppress(BlockingIOError), toolbox().library.storage.writing(bot_id, language, wait=False) as index:
        entries = entries_of(bot_id, language).filter(dropped=False)
        jobs = {job.key: job for job in entries.filter(pending=True)}
        deadline = time.monotonic() + SLICE_SECONDS
        for key in indexer.unread(index, jobs):
            author_language.set(jobs[key].author_language)
            if not indexer.read(index, key, files.content_of(bot_id, digest_in(key))):
                entries.filter(key=key).update(pending=False)
            if time.monotonic() > deadline:
                return True
        if _embed(index, jobs, deadline):
            entries.filter(id__in=[job.id for job in jobs.values()]).update(pending=False)
            if not entries.filter(pending=True).exists():  # until then, older versions lend their vectors
                dropped = list(entries_of(bot_id, language).filter(dropped=True).values_list("id", flat=True))
                indexer.keep_only(index, set(entries.values_list("key", flat=True)))
                entries_of(bot_id, language).filter(id__in=dropped).delete()
        return True
    return False


def _embed(index: Index, keys: Collection[str], deadline: float) -> bool:
    """Says whether nothing more can be done."""
    try:
        encoder = indexer.encoder_if_needed(toolbox().library, index, keys, SLICE_SECONDS)
    except TimeoutError:
        return False
    return not encoder or all(time.monotonic() < deadline for _ in indexer.embedding(index, keys, encoder))
