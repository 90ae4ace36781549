"""Secrets and variables for the commands that run a folder without a server."""

import os

from runtime.bot.value_names import Kind
from runtime.engine.server_values import PREFIXES, BadValue, ServerValues, checked_value
from talkloom.cli import CommandError


def given_values() -> ServerValues:
    return ServerValues(_given("secret"), _given("variable"), in_terminal=True)


def _given(kind: Kind) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, value in os.environ.items():
        # A CI service passes a secret that the job may not have as an empty one.
        if key.startswith(PREFIXES[kind]) and (value or kind == "variable"):
            name = key.removeprefix(PREFIXES[kind])
            try:
                found[name] = checked_value(kind, name, value, len(found))
            except BadValue as error:
                raise CommandError(f"{key}: {error}") from None
    return found
