from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from talkloom.teams.models import AuditEntry, Invitation, SignInAttempts
from talkloom.teams.sign_in import PERIOD

STRANGERS_KEPT_FOR = timedelta(days=30)


async def tidy() -> None:
    await database_sync_to_async(delete_outdated)()


def delete_outdated() -> None:
    now = timezone.now()
    Invitation.objects.filter(expires_at__lt=now).delete()
    SignInAttempts.objects.filter(first_at__lt=now - PERIOD).delete()
    # Anyone can cause these, without end.
    AuditEntry.objects.filter(actor="", action="sign_in.failed", at__lt=now - STRANGERS_KEPT_FOR).delete()
