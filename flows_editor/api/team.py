"""Who has which role in one bot, and who is invited to one."""

from datetime import datetime
from typing import cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from ninja import Router, Status
from pydantic import Field

from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from runtime.translation import tr
from talkloom.teams import invitations, people
from talkloom.teams.guards import Needs
from talkloom.teams.models import Invitation
from talkloom.teams.roles import BotRole, Role

router = Router(tags=["team"], auth=Needs("publisher"))


class Member(Schema):
    id: int
    username: str
    role: Role
    active: bool


class OpenInvitation(Schema):
    id: int
    role: Role | None
    """None if it sets the password of `account`."""
    bot: str | None
    account: str | None
    note: str
    inviter: str
    expires_at: datetime


class Team(Schema):
    members: list[Member]
    """With the administrators."""
    invitations: list[OpenInvitation]


class GivenRole(Schema):
    role: BotRole


class InvitationNote(Schema):
    note: str = Field(default="", max_length=80)
    """Whom it is for."""


class NewInvitation(GivenRole, InvitationNote):
    pass


class NewLink(Schema):
    path: str
    """Shown once: only its hash is stored."""


@router.get("/bots/{bot}/team", response=Team)
def read_team(request: HttpRequest, bot: str) -> Team:
    roles = {row.user: cast(Role, row.role) for row in existing_bot(bot).memberships.select_related("user")}
    for user in User.objects.filter(is_superuser=True):
        roles[user] = "administrator"
    members = [Member(id=user.id, username=user.username, role=roles[user], active=user.is_active) for user in roles]
    return Team(
        members=sorted(members, key=lambda member: member.username.casefold()),
        invitations=listed(invitations.open_invitations().filter(bot=bot)),
    )


@router.put("/bots/{bot}/team/members/{person}", response={204: None})
def give_role(request: HttpRequest, bot: str, person: int, given: GivenRole) -> Status[None]:
    """Only an administrator adds someone without an invitation, since nobody else may see who has an account."""
    among = User.objects.all() if request.user.is_superuser else User.objects.filter(memberships__bot=bot)
    people.set_role(request.user.get_username(), existing_person(person, among), existing_bot(bot).id, given.role)
    return Status(204, None)


@router.delete("/bots/{bot}/team/members/{person}", response={204: None})
def take_role(request: HttpRequest, bot: str, person: int) -> Status[None]:
    member = existing_person(person, User.objects.filter(memberships__bot=existing_bot(bot)))
    people.take_role(request.user.get_username(), member, bot)
    return Status(204, None)


@router.post("/bots/{bot}/team/invitations", response=NewLink)
def invite_member(request: HttpRequest, bot: str, new: NewInvitation) -> NewLink:
    return NewLink(path=invitations.invite(cast(User, request.user), new.role, existing_bot(bot).id, new.note.strip()))


@router.delete("/bots/{bot}/team/invitations/{invitation}", response={204: None})
def revoke_team_invitation(request: HttpRequest, bot: str, invitation: int) -> Status[None]:
    return revoked(request, existing_bot(bot).invitations.filter(id=invitation))


def existing_person(person: int, among: QuerySet[User]) -> User:
    if not (user := among.filter(id=person).first()):
        raise Http404(tr("There is no such person."))
    return user


def revoked(request: HttpRequest, rows: QuerySet[Invitation]) -> Status[None]:
    if not (invitation := rows.first()):
        raise Http404(tr("This link has been used or withdrawn already."))
    invitations.revoke(request.user.get_username(), invitation)
    return Status(204, None)


def listed(rows: QuerySet[Invitation]) -> list[OpenInvitation]:
    return [described(row) for row in rows.order_by("-id")]


def described(row: Invitation) -> OpenInvitation:
    return OpenInvitation(
        id=row.id,
        role=cast(Role, row.role) or None,
        bot=row.bot_id,
        account=row.account.username if row.account else None,
        note=row.note,
        inviter=invitations.inviter_of(row),
        expires_at=row.expires_at,
    )
