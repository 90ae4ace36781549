"""There is no default password: the first account is made through a link that only the operator sees."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.contrib.contenttypes.models import ContentType
from django.core import signing
from django.core.exceptions import PermissionDenied
from django.db import transaction

from flows_editor.bots import add_examples
from runtime.translation import tr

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
    user = User(username=User.normalize_username(username), is_staff=True, is_superuser=True)
    user.clean_fields(exclude=["password"])
    validate_password(password, user)
    user.set_password(password)
    with transaction.atomic():
        # There is no user to lock yet, and two servers may get here at once.
        ContentType.objects.select_for_update().get(app_label="auth", model="user")
        if not needs_setup():
            raise PermissionDenied(tr("This link has been used. Sign in with the account that it made."))
        user.save()
        add_examples(user.username)
    return user
