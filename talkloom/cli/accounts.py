"""`talkloom key` and `talkloom recover`. Models can be imported only once Django is up."""

import sys

from django.conf import settings
from pydantic import ValidationError

from talkloom.cli import CommandError
from talkloom.cli.database import database


@database()
def print_key(
    name: str, bots: list[str] | None, *, chat_only: bool, rest_only: bool, per_minute: int | None, days: int | None
) -> None:
    from runtime.conversations.api.json_api import explain
    from runtime.conversations.models import Bot
    from talkloom.teams.audit import OPERATOR
    from talkloom.teams.keys import KeyTerms, issue_key

    if unknown := sorted({*(bots or ())} - {*Bot.objects.values_list("id", flat=True)}):
        raise CommandError(f"There is no bot {unknown[0]!r}. Import it first.")
    try:
        terms = KeyTerms(
            name=name, reads_transcripts=not chat_only, rest_only=rest_only, per_minute=per_minute, days=days
        )
    except ValidationError as error:
        raise CommandError(explain(error.errors())) from None
    print(issue_key(OPERATOR, bots, terms))


@database()
def recover(name: str | None) -> None:
    from django.contrib.auth.models import User

    from talkloom.teams import invitations, people
    from talkloom.teams.audit import OPERATOR

    accounts = {user.username: user for user in User.objects.order_by("username")}
    if name is None:
        path, effect = invitations.invite(None, "administrator"), "makes an administrator"
    elif name in accounts:
        people.change_account(OPERATOR, accounts[name], administrator=True, active=True)
        path, effect = invitations.invite_back(None, accounts[name]), f"sets the password of the administrator {name}"
    else:
        known = f" The accounts are: {', '.join(accounts)}." if accounts else ""
        raise CommandError(f"There is no account {name!r}.{known}")
    print(f"This link works once, and {effect}. Change its host and port if yours differ.", file=sys.stderr)
    print(f"{settings.PUBLIC_URL or 'http://127.0.0.1:8000'}{path}")
