"""There is no default password: the first account is made through a link that only the operator sees."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db import transaction

from flows_editor.bots import add_examples
from runtime.translation import tr
from talkloom.teams import people

SALT = "talkloom.first-account"
LIFETIME = timedelta(days=1)


def needs_setup() -> bool:
    return not User.objects.exists()


def setup_path() -> str:
    # As a fragment, the token reaches no access log.
    return f"/setup#{signing.dumps(0, salt=SALT)}"


def create_first_account(token: str, username: str, password: str) -> User:
    """Raises PermissionDenied or ValidationError."""
    try:
        signing.loads(token, salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        message = tr("This link is wrong or has expired. Start the server again for a new one.")
        raise PermissionDenied(message) from None
    user = people.unsaved_account(username, password)
    user.is_staff = user.is_superuser = True
    with transaction.atomic():
        people.lock_accounts()
        if not needs_setup():
            raise PermissionDenied(tr("This link has been used. Sign in with the account that it made."))
        people.add_account(user)
        add_examples(user.username)
    return user
