"""Links that give a role or set a password. Only their hashes are stored."""

import secrets
from datetime import timedelta
from typing import cast

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from runtime.conversations.keys import digest_of
from runtime.translation import tr
from talkloom.teams import people
from talkloom.teams.audit import OPERATOR, record
from talkloom.teams.models import Invitation
from talkloom.teams.roles import BotRole, Role, has_role

LIFETIME, RESET_LIFETIME = timedelta(days=7), timedelta(days=1)


def invite(inviter: User | None, role: Role, bot: str | None = None, note: str = "") -> str:
    """Gives the link's path. With no `inviter`, it comes from the command line."""
    return _issue(Invitation(inviter=inviter, role=role, bot_id=bot, note=note), LIFETIME)


@transaction.atomic
def invite_back(inviter: User | None, account: User) -> str:
    """Gives the path of a link that sets the account's password, in place of any earlier one."""
    account.reset_links.all().delete()
    return _issue(Invitation(inviter=inviter, account=account), RESET_LIFETIME)


@transaction.atomic
def _issue(invitation: Invitation, lifetime: timedelta) -> str:
    token = secrets.token_urlsafe(32)
    invitation.digest, invitation.expires_at = digest_of(token), timezone.now() + lifetime
    invitation.save()
    _record(inviter_of(invitation), "created", invitation)
    return f"/join#{token}"  # as a fragment, the token reaches no access log


def inviter_of(invitation: Invitation) -> str:
    return invitation.inviter.username if invitation.inviter else OPERATOR


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("inviter", "account")


def invitation_for(token: str) -> Invitation:
    """Raises PermissionDenied."""
    if not (invitation := open_invitations().filter(digest=digest_of(token)).first()):
        raise _spent()
    return invitation


@transaction.atomic
def revoke(actor: str, invitation: Invitation) -> None:
    _record(actor, "revoked", invitation)
    invitation.delete()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """`user` may be unsaved, or have an unsaved password for a reset. Raises PermissionDenied or ValidationError."""
    people.lock_accounts()
    if not open_invitations().filter(id=invitation.id).delete()[0]:
        raise _spent()
    if user.pk is None:
        people.add_account(user)
    _record(user.username, "accepted", invitation)
    role = cast(BotRole, invitation.role)
    if invitation.account_id:
        people.save_password(user)
    elif invitation.bot_id is None:
        people.change_account(inviter_of(invitation), user, administrator=True)
    elif not has_role(user, invitation.bot_id, role):  # a link never lowers a role
        people.set_role(inviter_of(invitation), user, invitation.bot_id, role)


def _spent() -> PermissionDenied:
    return PermissionDenied(tr("This link has been used, withdrawn or has expired. Ask for a new one."))


def _record(actor: str, verb: str, invitation: Invitation) -> None:
    kind = "reset_link" if invitation.account_id else "invitation"
    record(actor, f"{kind}.{verb}", invitation.bot_id or "", str(invitation))
