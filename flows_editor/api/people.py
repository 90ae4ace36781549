"""All accounts and open links, for administrators."""

from datetime import datetime
from typing import cast

from django.contrib.auth.models import User
from django.db.models.functions import Lower
from django.http import HttpRequest
from ninja import Router, Status
from ninja.errors import HttpError

from flows_editor.api.schemas import Schema
from flows_editor.api.team import InvitationNote, NewLink, OpenInvitation, existing_person, listed, revoked
from runtime.translation import tr
from talkloom.teams import invitations, people
from talkloom.teams.guards import Needs
from talkloom.teams.roles import BotRole, roles_of

router = Router(tags=["people"], auth=Needs("administrator"))


class Person(Schema):
    id: int
    username: str
    administrator: bool
    active: bool
    last_login: datetime | None
    roles: dict[str, BotRole]


class Everyone(Schema):
    people: list[Person]
    invitations: list[OpenInvitation]


class AccountChange(Schema):
    administrator: bool | None = None
    active: bool | None = None


@router.get("/people", response=Everyone)
def list_people(request: HttpRequest) -> Everyone:
    found = [
        Person(
            id=user.id,
            username=user.username,
            administrator=user.is_superuser,
            active=user.is_active,
            last_login=user.last_login,
            roles=roles_of(user),
        )
        for user in User.objects.prefetch_related("memberships").order_by(Lower("username"))
    ]
    return Everyone(people=found, invitations=listed(invitations.open_invitations()))


@router.patch("/people/{person}", response={204: None})
def change_person(request: HttpRequest, person: int, change: AccountChange) -> Status[None]:
    people.change_account(request.user.get_username(), _anyone(person), change.administrator, change.active)
    return Status(204, None)


@router.delete("/people/{person}", response={204: None})
def delete_person(request: HttpRequest, person: int) -> Status[None]:
    people.delete_account(request.user.get_username(), _anyone(person))
    return Status(204, None)


@router.post("/people/{person}/reset-link", response=NewLink)
def make_reset_link(request: HttpRequest, person: int) -> NewLink:
    if not (account := _anyone(person)).is_active:
        raise HttpError(422, tr("Activate this account first."))
    return NewLink(path=invitations.invite_back(cast(User, request.user), account))


@router.post("/invitations", response=NewLink)
def invite_administrator(request: HttpRequest, new: InvitationNote) -> NewLink:
    return NewLink(path=invitations.invite(cast(User, request.user), "administrator", note=new.note.strip()))


@router.delete("/invitations/{invitation}", response={204: None})
def revoke_invitation(request: HttpRequest, invitation: int) -> Status[None]:
    return revoked(request, invitations.open_invitations().filter(id=invitation))


def _anyone(person: int) -> User:
    return existing_person(person, User.objects.all())
