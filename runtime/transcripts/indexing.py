"""Adds what was said to the search index. That follows a moment after the turn, so that no user waits for it."""

import asyncio
from collections import defaultdict

from channels.db import database_sync_to_async
from django.db import connection, transaction
from pydantic_core import from_json

from runtime.conversations.models import Conversation
from runtime.conversations.statements import look, marks, read_rows, write_rows
from runtime.transcripts import scrubbing
from runtime.transcripts.erasing import LONGEST_PAUSE_SECONDS
from runtime.transcripts.models import Words
from runtime.transcripts.words import words_of

LOOK_SECONDS, AT_ONCE = 2, 100
MOST_BYTES = 300_000
"""Of a conversation's different words. PostgreSQL's tsvector holds 1 MB, with four more bytes for each."""

_WAITING = "SELECT conversation_id FROM transcripts_summary WHERE indexed_turns < turns ORDER BY last_at DESC LIMIT %s"
_NEW_TURNS = """
    SELECT t.conversation_id, t.number, t.messages FROM transcripts_summary s
    JOIN conversations_turn t ON t.conversation_id = s.conversation_id AND t.number > s.indexed_turns
    WHERE s.conversation_id IN {} ORDER BY s.conversation_id, t.number
"""
_WRITE = """
    INSERT INTO transcripts_words (conversation_id, words) VALUES {}
    ON CONFLICT (conversation_id) DO UPDATE SET words = excluded.words
"""
_NOTE = "UPDATE transcripts_summary SET indexed_turns = %s WHERE conversation_id = %s"


async def keep_up() -> None:
    if await look(_WAITING, 1):
        while await database_sync_to_async(index_some, thread_sensitive=False)() == AT_ONCE:  # noqa: ASYNC110
            await asyncio.sleep(LONGEST_PAUSE_SECONDS)  # or a backlog would keep SQLite's lock from the turns


def index_some() -> int:
    """The latest conversations that have new turns. Gives how many."""
    if scrubbing.running.locked() or not (ids := [id_ for (id_,) in read_rows(_WAITING, AT_ONCE)]):
        return 0
    with transaction.atomic():
        # Keeps out an erasure and another server's indexing, but no turn.
        free = Conversation.objects.select_for_update(no_key=True, skip_locked=True, of=["self"]).filter(id__in=ids)
        names = {id_: f"{name} {user}" for id_, name, user in free.values_list("id", "name", "summary__user_id")}
        return _index(names) if names else 0


def _index(names: dict[int, str]) -> int:
    known = dict(Words.objects.filter(conversation__in=list(names)).values_list("conversation", "words"))
    texts: dict[int, list[str]] = defaultdict(list)
    latest: dict[int, int] = {}
    with connection.cursor() as cursor:
        cursor.execute(_NEW_TURNS.format(marks(len(names))), list(names))
        for id_, number, messages in cursor.fetchall():
            texts[id_] += (said["content"] for said in from_json(messages))
            latest[id_] = number
        documents = {id_: _document(known.get(id_, ""), names[id_], *said) for id_, said in texts.items()}
        write_rows(cursor, _WRITE, [(id_, words) for id_, words in documents.items() if words != known.get(id_)])
        cursor.executemany(_NOTE, [(number, id_) for id_, number in latest.items()])
    return len(latest)


def _document(*texts: str) -> str:
    words = " ".join(words_of(" ".join(texts))).encode()
    return (words if len(words) <= MOST_BYTES else words[:MOST_BYTES].rpartition(b" ")[0]).decode()
