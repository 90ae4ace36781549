"""Signing in and out, passwords, and the two ways to an account: the first link, and invitations."""

from typing import cast

from django.contrib import auth
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from ninja import Router, Status
from ninja.errors import HttpError
from ninja.security import APIKeyCookie, django_auth
from pydantic import BaseModel, Field

from flows_editor.api.team import OpenInvitation, described
from flows_editor.drafts import draft_name
from runtime.translation import tr
from talkloom.accounts.first_account import create_first_account, needs_setup
from talkloom.teams import invitations, people
from talkloom.teams.roles import BotRole, roles_of
from talkloom.teams.sign_in import remember_browser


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


class LinkToken(BaseModel):
    token: str = Field(max_length=200)


class FirstAccount(Credentials, LinkToken):
    pass


class Acceptance(LinkToken):
    credentials: Credentials | None = None
    """Of a new account, or the new password for a reset. Without them, the signed-in account gets the role."""


class InvitationPreview(OpenInvitation):
    bot_name: str | None


class PasswordChange(BaseModel):
    old: str = Field(max_length=1000)
    new: str = Field(max_length=1000)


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
def sign_in(request: HttpRequest, response: HttpResponse, sent: Credentials) -> Login:
    if not (user := auth.authenticate(request, username=sent.username.strip(), password=sent.password)):
        raise HttpError(400, tr("The user name or the password is wrong."))
    return _signed_in(request, response, user)


@router.delete("/session", response=Login)
def sign_out(request: HttpRequest) -> Login:
    auth.logout(request)
    return read_session(request)


@router.post("/setup", response=Login)
def set_up(request: HttpRequest, response: HttpResponse, sent: FirstAccount) -> Login:
    return _signed_in(request, response, create_first_account(sent.token, sent.username, sent.password))


@router.post("/join/preview", response=InvitationPreview)
def preview_invitation(request: HttpRequest, sent: LinkToken) -> InvitationPreview:
    """It changes nothing. It is posted so that the token is in no URL."""
    offer = described(invitations.invitation_for(sent.token))
    return InvitationPreview(**offer.model_dump(), bot_name=offer.bot and draft_name(offer.bot))


@router.post("/join", response=Login)
def accept_invitation(request: HttpRequest, response: HttpResponse, sent: Acceptance) -> Login:
    invitation = invitations.invitation_for(sent.token)
    if given := sent.credentials:
        user = (
            people.with_password(invitation.account, given.password)
            if invitation.account
            else people.unsaved_account(given.username, given.password)
        )
        invitations.accept(invitation, user)
        return _signed_in(request, response, user)
    if invitation.account or not isinstance(request.user, User):
        raise HttpError(422, tr("Choose a password."))
    invitations.accept(invitation, request.user)
    return read_session(request)


@router.put("/password", response={204: None}, auth=django_auth)
def change_password(request: HttpRequest, sent: PasswordChange) -> Status[None]:
    user = cast(User, request.user)
    if not auth.authenticate(request, username=user.username, password=sent.old):
        raise HttpError(400, tr("The present password is wrong."))
    people.save_password(people.with_password(user, sent.new))
    auth.update_session_auth_hash(request, user)
    return Status(204, None)


def _signed_in(request: HttpRequest, response: HttpResponse, user: User) -> Login:
    auth.login(request, user)
    remember_browser(response, user)
    return read_session(request)
