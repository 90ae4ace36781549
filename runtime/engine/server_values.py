"""The secrets and variables that one bot has on one server."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from runtime.bot.value_names import MAX_NAME_CHARACTERS, NAME, Kind
from runtime.engine.secrecy import Secrets, secrets_among
from runtime.sdk.values import clean_text
from runtime.translation import tr

MAX_OF_A_KIND = 50
MAX_VALUE_CHARACTERS = 8000
MIN_SECRET_CHARACTERS = 8  # a shorter one would be found, and masked, in harmless text
PREFIXES: dict[Kind, str] = {"secret": "TALKLOOM_BOT_SECRET_", "variable": "TALKLOOM_BOT_VARIABLE_"}


class BadValue(Exception):
    """Its message never quotes the value."""


class NotSet(Exception):
    pass


@dataclass(frozen=True, slots=True)
class ServerValues:
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)
    variables: Mapping[str, str] = field(default_factory=dict)
    lost: Collection[str] = ()
    """The secrets that this server cannot decrypt."""
    in_terminal: bool = False

    @property
    def to_mask(self) -> Secrets | None:
        return secrets_among(frozenset(self.secrets.values())) if self.secrets else None

    def read(self, kind: Kind, name: str) -> str:
        """Raises NotSet."""
        if (value := (self.secrets if kind == "secret" else self.variables).get(name)) is not None:
            return value
        if kind == "secret" and name in self.lost:
            fault = tr("The secret {name} was saved under another TALKLOOM_SECRET_KEY.", name=name)
        elif kind == "secret":
            fault = tr("The secret {name} is not set.", name=name)
        else:
            fault = tr("The variable {name} is not set.", name=name)
        if self.in_terminal:
            remedy = tr("Give it as the environment variable {name}.", name=PREFIXES[kind] + name)
        else:
            remedy = tr("Set it under Settings › Secrets and variables, or with `talkloom {kind}`.", kind=kind)
        raise NotSet(f"{fault} {remedy}")


def checked_value(kind: Kind, name: str, value: str, others: int) -> str:
    """Without the white space that pasting and `echo` add. Raises BadValue."""
    value = value.strip()
    if not NAME.fullmatch(name):
        raise BadValue(
            tr("A name has up to {most} letters, digits and _, and starts with a letter.", most=MAX_NAME_CHARACTERS)
        )
    if len(value) > MAX_VALUE_CHARACTERS:
        raise BadValue(tr("A value holds at most {most:,} characters.", most=MAX_VALUE_CHARACTERS))
    if clean_text(value) != value:
        raise BadValue(tr("The value is not text. Encode binary data as base64."))
    if kind == "secret" and len(value) < MIN_SECRET_CHARACTERS:
        raise BadValue(
            tr("A secret has at least {least} characters, so that it can be masked.", least=MIN_SECRET_CHARACTERS)
        )
    if others >= MAX_OF_A_KIND:
        raise BadValue(tr("A bot has at most {most} secrets and {most} variables.", most=MAX_OF_A_KIND))
    return value
