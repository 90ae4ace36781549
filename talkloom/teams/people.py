"""Making, changing and removing accounts, and their roles. `actor` is the name of who does it."""

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import transaction

from runtime.translation import tr
from talkloom.teams.audit import record
from talkloom.teams.models import Membership
from talkloom.teams.roles import BotRole, bots_of


def lock_accounts() -> None:
    """Until the transaction ends. There may be no account to lock, and two servers may get here at once."""
    ContentType.objects.select_for_update().get(app_label="auth", model="user")


def with_password(user: User, password: str) -> User:
    """Saves nothing, since hashing is too slow for a transaction. Raises ValidationError."""
    validate_password(password, user)
    user.set_password(password)
    return user


def unsaved_account(username: str, password: str) -> User:
    """Raises ValidationError."""
    user = User(username=User.normalize_username(username.strip()))
    user.clean_fields(exclude=["password"])
    return with_password(user, password)


@transaction.atomic
def add_account(user: User) -> None:
    """Raises ValidationError."""
    lock_accounts()
    if User.objects.filter(username__iexact=user.username).exists():
        raise ValidationError(tr("The user name {name!r} is taken.", name=user.username))
    user.save()
    record(user.username, "account.created", subject=user.username)


@transaction.atomic
def save_password(user: User) -> None:
    """Django then refuses all of the account's sessions that began with another."""
    User.objects.filter(id=user.id).update(password=user.password)
    user.reset_links.all().delete()
    record(user.username, "password.changed", subject=user.username)


@transaction.atomic
def set_role(actor: str, user: User, bot: str, role: BotRole) -> None:
    Membership.objects.update_or_create(user=user, bot_id=bot, defaults={"role": role})
    _withdraw_links(user)
    record(actor, "role.given", bot, f"{user.username}: {role}")


@transaction.atomic
def take_role(actor: str, user: User, bot: str) -> None:
    user.memberships.filter(bot=bot).delete()
    _withdraw_links(user)
    record(actor, "role.taken", bot, user.username)


@transaction.atomic
def change_account(actor: str, user: User, administrator: bool | None = None, active: bool | None = None) -> None:
    """None leaves that as it is. Raises ValidationError."""
    lock_accounts()
    user.refresh_from_db()
    if False in (administrator, active):
        _spare_last_administrator(user)
    if administrator is not None and administrator != user.is_superuser:
        user.is_superuser = user.is_staff = administrator
        record(actor, "role.given" if administrator else "role.taken", subject=f"{user.username}: administrator")
    if active is not None and active != user.is_active:
        user.is_active = active
        user.reset_links.all().delete()
        record(actor, "account.activated" if active else "account.deactivated", subject=user.username)
    user.save(update_fields=["is_superuser", "is_staff", "is_active"])
    _withdraw_links(user)


@transaction.atomic
def delete_account(actor: str, user: User) -> None:
    """Raises ValidationError."""
    lock_accounts()
    _spare_last_administrator(user)
    record(actor, "account.deleted", subject=user.username)
    user.delete()


def _spare_last_administrator(user: User) -> None:
    if list(User.objects.filter(is_superuser=True, is_active=True)[:2]) == [user]:
        raise ValidationError(tr("{name} is the last administrator. Make another one first.", name=user.username))


def _withdraw_links(user: User) -> None:
    """Those that they could no longer make, or they would invite themselves back in."""
    if not (user.is_active and user.is_superuser):
        user.invitations.exclude(bot__in=bots_of(user, "publisher")).delete()
