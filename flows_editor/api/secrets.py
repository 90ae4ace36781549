"""A bot's secrets and variables on this server. No answer holds a secret's value."""

from collections import defaultdict
from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import SecretStr

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from flows_editor.reading import draft_of
from runtime.bot.parts import Location
from runtime.bot.value_names import NAME, Kind, Named
from runtime.bot.value_uses import value_uses
from runtime.conversations.deployments import snapshot_of
from runtime.conversations.models import Bot, StoredValue, Variable
from runtime.conversations.stored_values import delete_value, set_value, values_of
from runtime.engine.server_values import BadValue
from talkloom.teams.audit import record
from talkloom.teams.guards import Needs

router = Router(tags=["secrets"], auth=Needs("publisher"))


class ValuePlace(Schema):
    file: str
    node: str | None
    location: Location
    line: int | None


class ShownValue(Schema):
    kind: Kind
    name: str
    state: Literal["set", "missing", "lost"]
    """`missing`: the bot uses it, and this server lacks it. `lost`: saved under another TALKLOOM_SECRET_KEY."""
    value: str | None
    """Of a variable."""
    author: str | None
    changed_at: datetime | None
    uses: list[ValuePlace]
    """In the saved draft."""
    is_live: bool
    """The live deployment uses it."""


class SentValue(Schema):
    kind: Kind
    name: str
    value: SecretStr


@router.get("/bots/{bot}/server-values", response=list[ShownValue], auth=Needs("author"))
def list_values(request: HttpRequest, bot: str) -> list[ShownValue]:
    return _shown(existing_bot(bot))


@router.put("/bots/{bot}/server-values", response=list[ShownValue])
def save_value(request: HttpRequest, bot: str, sent: SentValue) -> list[ShownValue]:
    found = existing_bot(bot)
    try:
        set_value(found.id, sent.kind, sent.name, sent.value.get_secret_value(), request.user.get_username())
    except BadValue as error:
        raise HttpError(422, str(error)) from None
    record(request.user.get_username(), f"{sent.kind}.set", bot, sent.name)
    return _shown(found)


@router.delete("/bots/{bot}/server-values/{kind}/{name}", response=list[ShownValue])
def remove_value(request: HttpRequest, bot: str, kind: Kind, name: str) -> list[ShownValue]:
    found = existing_bot(bot)
    if NAME.fullmatch(name):
        delete_value(found.id, kind, name)
        record(request.user.get_username(), f"{kind}.deleted", bot, name)
    return _shown(found)


def _shown(bot: Bot) -> list[ShownValue]:
    uses = defaultdict(list)
    for use in value_uses(draft_of(bot).parsed()):
        uses[use.named].append(ValuePlace(file=use.file, node=use.node, location=use.location, line=use.line))
    live = {use.named for use in value_uses(snapshot_of(bot.live_id))} if bot.live_id else set()
    rows: dict[Named, StoredValue] = {Named("secret", row.name): row for row in bot.secrets.all()}
    rows |= {Named("variable", row.name): row for row in bot.variables.all()}
    lost = {Named("secret", name) for name in values_of(bot.id).lost}
    shown = []
    for named in sorted({*uses, *live, *rows}):
        row = rows.get(named)
        entry = ShownValue(
            kind=named.kind,
            name=named.name,
            state="lost" if named in lost else "set" if row else "missing",
            value=row.value if isinstance(row, Variable) else None,
            author=row.author if row else None,
            changed_at=row.changed_at if row else None,
            uses=uses[named],
            is_live=named in live,
        )
        shown.append(entry)
    return shown
