"""Stores the bytes of knowledge files."""

from runtime.bot.knowledge_files import Contents
from runtime.indexing.models import StoredFile


def store(bot_id: str, contents: Contents) -> None:
    for digest in contents.keys() - sizes(bot_id).keys() if contents else ():
        StoredFile.objects.create(bot_id=bot_id, digest=digest, size=len(contents[digest]), content=contents[digest])


def sizes(bot_id: str) -> dict[str, int]:
    return dict(StoredFile.objects.filter(bot=bot_id).values_list("digest", "size"))


def content_of(bot_id: str, digest: str) -> bytes:
    return bytes(StoredFile.objects.values_list("content", flat=True).get(bot=bot_id, digest=digest))
