"""What a route or router of the editor's API takes as its `auth`."""

from asgiref.sync import iscoroutinefunction
from django.db import connection
from django.http import Http404, HttpRequest
from ninja.errors import HttpError
from ninja.security import SessionAuth

from runtime.translation import tr
from talkloom.teams.roles import Role, has_role


class Needs(SessionAuth):
    """That role in the bot that the path names; where it names none, in any bot."""

    def __init__(self, role: Role) -> None:
        super().__init__()
        self.role = role

    def authenticate(self, request: HttpRequest, key: str | None) -> object:
        if not (request.user.is_authenticated and (match := request.resolver_match)):
            return None
        require(request, match.kwargs.get("bot"), self.role)
        if iscoroutinefunction(match.func) and connection.vendor == "postgresql" and not connection.in_atomic_block:
            connection.close()  # back to the pool, which a few routes that wait for long would otherwise use up
        return request.user


def require(request: HttpRequest, bot: str | None, role: Role) -> None:
    """For a bot that the path does not name. Who has no role in a bot cannot tell that it exists."""
    if has_role(request.user, bot, role):
        return
    if bot is not None and not has_role(request.user, bot, "viewer"):
        raise no_such_bot(bot)
    raise HttpError(403, tr("Your role does not allow this."))


def no_such_bot(bot: str) -> Http404:
    return Http404(tr("There is no bot {bot!r}.", bot=bot))
