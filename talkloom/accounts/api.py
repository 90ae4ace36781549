"""Signing in and out, and making the first account."""

from django.contrib import auth
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest
from django.middleware.csrf import get_token
from ninja import Router
from ninja.errors import HttpError
from ninja.security import APIKeyCookie
from pydantic import BaseModel, Field

from runtime.translation import tr
from talkloom.accounts.first_account import create_first_account, needs_setup
from talkloom.teams.roles import BotRole, roles_of


class Anyone(APIKeyCookie):
    """Lets everyone in, but checks the CSRF token, which Ninja does only for cookie authentication."""

    param_name = "csrftoken"

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        return True


class Login(BaseModel):
    username: str | None
    needs_setup: bool
    administrator: bool
    roles: dict[str, BotRole]
    """By bot. An administrator needs none."""


class Credentials(BaseModel):
    username: str = Field(max_length=150)
    password: str = Field(max_length=1000)


class FirstAccount(Credentials):
    token: str = Field(max_length=200)


router = Router(tags=["accounts"], auth=Anyone())


@router.get("/session", response=Login)
def read_session(request: HttpRequest) -> Login:
    get_token(request)
    user = request.user
    return Login(
        username=user.get_username() or None,
        needs_setup=needs_setup(),
        administrator=user.is_superuser,
        roles=roles_of(user),
    )


@router.post("/session", response=Login)
def sign_in(request: HttpRequest, sent: Credentials) -> Login:
    if not (user := auth.authenticate(request, username=sent.username.strip(), password=sent.password)):
        raise HttpError(400, tr("The user name or the password is wrong."))
    auth.login(request, user)
    return read_session(request)


@router.delete("/session", response=Login)
def sign_out(request: HttpRequest) -> Login:
    auth.logout(request)
    return read_session(request)


@router.post("/setup", response=Login)
def set_up(request: HttpRequest, sent: FirstAccount) -> Login:
    try:
        user = create_first_account(sent.token, sent.username.strip(), sent.password)
    except PermissionDenied as error:
        raise HttpError(403, str(error)) from None
    except ValidationError as error:
        raise HttpError(422, " ".join(error.messages)) from None
    auth.login(request, user)
    return read_session(request)
