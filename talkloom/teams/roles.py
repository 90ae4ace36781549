"""Each role may do all that the one before it may. An administrator has every role in every bot."""

from typing import Literal, cast, get_args

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet

from runtime.conversations.models import Bot

BotRole = Literal["viewer", "agent", "author", "publisher"]
Role = Literal[BotRole, "administrator"]
ROLES: tuple[Role, ...] = get_args(Role)


def bots_of(user: User | AnonymousUser, least: Role) -> QuerySet[Bot]:
    if not (isinstance(user, User) and user.is_active):
        return Bot.objects.none()
    if user.is_superuser:
        return Bot.objects.all()
    return Bot.objects.filter(memberships__user=user, memberships__role__in=ROLES[ROLES.index(least) :])


def has_role(user: User | AnonymousUser, bot: str | None, least: Role) -> bool:
    """With no `bot`, in any."""
    if user.is_superuser:
        return user.is_active
    bots = bots_of(user, least)
    return bots.exists() if bot is None else bot.isprintable() and bots.filter(id=bot).exists()


def roles_of(user: User | AnonymousUser) -> dict[str, BotRole]:
    return {row.bot_id: cast(BotRole, row.role) for row in user.memberships.all()} if isinstance(user, User) else {}
