"""`talkloom secret` and `talkloom variable`. Models can be imported only once Django is up."""

import sys
from getpass import getpass

from runtime.bot.value_names import Kind
from runtime.engine.server_values import MAX_VALUE_CHARACTERS, BadValue
from talkloom.cli import CommandError
from talkloom.cli.database import database


def set_secret(bot: str, name: str) -> None:
    """The value is no argument, since those show in the shell's history and the list of processes."""
    if sys.stdin.isatty():
        value = getpass(f"{name}: ")
    else:  # more than a value can take, at four bytes a character
        value = sys.stdin.buffer.read(5 * MAX_VALUE_CHARACTERS).decode("utf-8-sig", "surrogateescape")
    _set(bot, "secret", name, value)


def set_variable(bot: str, name: str, value: str) -> None:
    _set(bot, "variable", name, value)


@database()
def _set(bot: str, kind: Kind, name: str, value: str) -> None:
    from runtime.conversations.models import Bot
    from runtime.conversations.stored_values import set_value
    from talkloom.teams.audit import OPERATOR, record

    try:
        set_value(bot, kind, name, value, OPERATOR)
    except Bot.DoesNotExist:
        raise CommandError(f"There is no bot {bot!r}. Import it first.") from None
    except BadValue as error:
        raise CommandError(str(error)) from None
    record(OPERATOR, f"{kind}.set", bot, name)
    print(f"{bot}: the {kind} {name} is set.")
