"""What a route or router of the editor's API takes as its `auth`."""

from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import SessionAuth

from runtime.translation import tr
from talkloom.teams.roles import Role, bots_of, has_role


class Needs(SessionAuth):
    """That role in the bot that the path names; where it names none, in any bot."""

    def __init__(self, role: Role) -> None:
        super().__init__()
        self.role = role

    def authenticate(self, request: HttpRequest, key: str | None) -> object:
        if not (user := request.user).is_authenticated:
            return None
        bot = request.resolver_match and request.resolver_match.kwargs.get("bot")
        if not (has_role(user, bot, self.role) if bot else user.is_superuser or bots_of(user, self.role).exists()):
            raise HttpError(403, tr("Your role does not allow this."))
        return user
