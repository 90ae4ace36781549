"""Each role may do all that the one before it may. An administrator has every role in every bot."""

from typing import Literal, get_args

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import QuerySet

from runtime.conversations.models import Bot

Role = Literal["viewer", "agent", "author", "publisher", "administrator"]
ROLES: tuple[Role, ...] = get_args(Role)


def bots_of(user: User | AnonymousUser, least: Role) -> QuerySet[Bot]:
    if not isinstance(user, User):
        return Bot.objects.none()
    if user.is_superuser:
        return Bot.objects.all()
    return Bot.objects.filter(memberships__user=user, memberships__role__in=ROLES[ROLES.index(least) :])


def has_role(user: User | AnonymousUser, bot: str, least: Role) -> bool:
    return user.is_superuser or bots_of(user, least).filter(id=bot).exists()
