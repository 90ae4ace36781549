"""Lists of live conversations: filtered, searched, and the latest first."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from typing import Annotated, Literal, get_args

from django.db import connection
from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL
from pydantic import AfterValidator, Field
from pydantic_core import from_json

from runtime.conversations.models import Deployment, Turn
from runtime.conversations.moments import Moment
from runtime.conversations.store import Channel
from runtime.documented import Documented
from runtime.engine.users import MAX_ID_CHARACTERS
from runtime.sdk.values import clean_text
from runtime.transcripts import indexing
from runtime.transcripts.models import Summary
from runtime.transcripts.summaries import SHOWN_CHARACTERS
from runtime.transcripts.words import Term, matches, terms_of, words_of

MAX_QUERY_CHARACTERS, EXCERPT_TURNS, EXCERPT_LEAD = 200, 40, 30
_EPOCH, _MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)

Flag = Literal["failed", "unclaimed", "completed_form", "open_form", "handed_over"]
FLAGS: tuple[Flag, ...] = get_args(Flag)


Text = Annotated[str, AfterValidator(clean_text)]
Cursor = Annotated[str, Field(pattern=r"^[0-9]{1,17}-[0-9]{1,18}$")]
RowId = Annotated[int, Field(ge=0, lt=2**63)]


class Period(Documented):
    since: Moment | None = None
    until: Moment | None = None
    """The first moment that is left out."""


class Filters(Period):
    q: Text = Field(default="", max_length=MAX_QUERY_CHARACTERS)
    """Words that must all occur, in what was said, in the conversation's name or in its user's id."""
    channel: Channel | None = None
    deployment: int | None = Field(default=None, ge=0, lt=2**31)
    """The number of the one that it began or ended on."""
    user: Text = Field(default="", max_length=MAX_ID_CHARACTERS)
    flag: list[Literal[Flag, "wrote"]] = Field(default_factory=list)
    """`wrote`: the user has done more than open the chat."""


def found(bot: str, filters: Filters) -> QuerySet[Summary]:
    wanted = {
        "last_at__gte": filters.since,
        "started_at__lt": filters.until,
        "channel": filters.channel,
        "user_id": filters.user,
    }
    rows = Summary.objects.filter(bot=bot, **{key: value for key, value in wanted.items() if value})
    for flag in set(filters.flag):
        rows = rows.exclude(first_message="") if flag == "wrote" else rows.filter(**{flag: True})
    if filters.deployment is not None:
        ids = list(Deployment.objects.filter(bot=bot, number=filters.deployment).values_list("id", flat=True))
        rows = rows.filter(Q(first_deployment__in=ids) | Q(last_deployment__in=ids))
    if terms := terms_of(filters.q):
        indexing.index_some()  # what was said a moment ago
        return rows.filter(conversation__in=_holding(terms))
    return rows.none() if filters.q.strip() else rows


def _holding(terms: list[Term]) -> RawSQL:
    """A term is letters and digits alone, so it cannot end its quotes."""
    if connection.vendor == "postgresql":
        query = " & ".join(f"'{term}'{':*' * is_prefix}" for term, is_prefix in terms)
        # Without the OFFSET, the planner may look at each conversation in turn, in the hope that a word is common.
        return RawSQL("SELECT conversation_id FROM transcripts_words WHERE lexemes @@ %s::tsquery OFFSET 0", [query])
    query = " ".join(f'"{term}"{"*" * is_prefix}' for term, is_prefix in terms)
    return RawSQL("SELECT rowid FROM conversation_search WHERE conversation_search MATCH %s", [query])


def page(rows: QuerySet[Summary], after: str | None, most: int) -> tuple[list[int], str | None]:
    """Ids, and the cursor that leads on from them."""
    if after:
        microseconds, id_ = map(int, after.split("-"))
        moment = _EPOCH + microseconds * _MICROSECOND
        rows = rows.filter(last_at__lte=moment).exclude(last_at=moment, conversation__gte=id_)
    keys = list(rows.order_by("-last_at", "-conversation_id").values_list("last_at", "conversation")[: most + 1])
    ids = [id_ for _, id_ in keys[:most]]
    return ids, f"{(keys[most - 1][0] - _EPOCH) // _MICROSECOND}-{ids[-1]}" if keys[most:] else None


def excerpts(ids: Iterable[int], query: str) -> dict[int, list[str]]:
    """Of the early message that has most of the query's words. Every second part is such a word."""
    if not (terms := terms_of(query)):
        return {}
    best: dict[int, tuple[int, str]] = {}
    turns = Turn.objects.filter(conversation__in=ids, number__lte=EXCERPT_TURNS).order_by("conversation", "number")
    for id_, messages in turns.values_list("conversation", "messages").iterator(200):
        for said in from_json(messages):
            if (most := best.get(id_, (0,))[0]) < len(terms):
                words = f" {' '.join(words_of(said['content']))} "
                if (held := sum(f" {term}{' ' * (not is_prefix)}" in words for term, is_prefix in terms)) > most:
                    best[id_] = held, said["content"]
    return {id_: _parts(text, terms) for id_, (_, text) in best.items()}


def _parts(text: str, terms: list[Term]) -> list[str]:
    first, _ = next(matches(text, terms), (0, 0))
    if first > EXCERPT_LEAD:
        text = "… " + text[first - EXCERPT_LEAD :].split(" ", " " in text[first - EXCERPT_LEAD : first])[-1]
    text = text[:SHOWN_CHARACTERS]
    edges = [0, *(edge for span in matches(text, terms) for edge in span), len(text)]
    return [text[start:end] for start, end in pairwise(edges)]
