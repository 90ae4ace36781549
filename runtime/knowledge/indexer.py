"""Brings files into an index: first their text, which makes them searchable, then their vectors."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from runtime.bot.knowledge_files import Contents
from runtime.bot.model import Bot
from runtime.bot.problems import FaultyBot
from runtime.knowledge.index import Document, Index, packed
from runtime.knowledge.library import Library, digest_in, keys_of
from runtime.knowledge.reading import Unreadable, page_count, passages_of
from runtime.matching.background import on_worker
from runtime.translation import tr

if TYPE_CHECKING:
    from runtime.matching.encoder import Encoder

MAX_ATTEMPTS = 3
READ_BATCH, EMBED_BATCH = 1000, 16
Progress = Callable[[int, int], None]
"""Hears how many passages have been embedded, of how many."""


def unread(index: Index, keys: Collection[str]) -> list[str]:
    present = index.documents()
    return [key for key in keys if key not in present or present[key].state != "read"]


def read(index: Index, key: str, content: bytes) -> bool:
    """False if the file cannot be read; the index then holds the cause."""
    document, attempt = index.begin_reading(key)
    try:
        if attempt > MAX_ATTEMPTS:
            raise Unreadable(tr("reading it was cut off {count} times; it may be damaged", count=MAX_ATTEMPTS))
        passages = passages_of(key, content)
        while batch := list(islice(passages, READ_BATCH)):
            index.add(document, batch)
    except Unreadable as cause:
        index.end_reading(document, str(cause))
        return False
    except Exception:  # such as a full disk
        index.excuse(document)
        raise
    index.end_reading(document, pages=page_count(key, content))
    return True


def _lacking(index: Index, keys: Collection[str], model: str | None) -> list[Document]:
    return [document for key, document in index.documents().items() if key in keys and document.lacks_vectors(model)]


def encoder_if_needed(library: Library, index: Index, keys: Collection[str], seconds: float | None) -> "Encoder | None":
    """None if no vector is lacking, or none can be made. Raises TimeoutError while the model loads."""
    is_needed = _lacking(index, keys, library.matcher.model_name(index.language))
    return loader.wait(seconds) if is_needed and (loader := library.matcher.loader(index.language)) else None


def embedding(index: Index, keys: Collection[str], encoder: "Encoder") -> Iterator[int]:
    """Stores one batch a step and yields its size, so that the caller may stop after any."""
    for document in _lacking(index, keys, encoder.name):
        while document.lacks_vectors(encoder.name):
            texts = index.to_embed(document, encoder.name, EMBED_BATCH)
            # One by one: on a CPU a batch is slower, since it pads every text to the longest.
            new = {text: packed(on_worker(partial(encoder.embed, [text]))[0]) for text, known in texts if not known}
            document = index.add_vectors(document, encoder.name, [known or new[text] for text, known in texts])
            yield len(texts)


def keep_only(index: Index, keys: Collection[str]) -> None:
    for key, document in index.documents().items():
        if key not in keys:
            index.remove(document.id)


@contextmanager
def indexed(library: Library, bot: Bot, contents: Contents, progress: Progress | None) -> Iterator[Index]:
    """Indexes in this process, and keeps other writers off until the block ends. Raises FaultyBot.

    Without `progress`, nobody is waiting for vectors, and only the text is indexed.
    """
    keys = set(keys_of(bot.knowledge).values())
    with library.storage.writing(bot.id, bot.settings.language) as index:
        for key in unread(index, keys):
            read(index, key, contents[digest_in(key)])
        if problems := library.problems(bot):
            raise FaultyBot(problems)
        if progress:
            _embed_all(library, index, keys, progress)
        yield index


def _embed_all(library: Library, index: Index, keys: Collection[str], progress: Progress) -> None:
    if encoder := encoder_if_needed(library, index, keys, seconds=None):
        total = sum(held.passages - held.embedded_by(encoder.name) for held in _lacking(index, keys, encoder.name))
        for done in accumulate(embedding(index, keys, encoder)):
            progress(done, total)
