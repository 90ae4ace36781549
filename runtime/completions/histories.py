"""Digests of what a client sends. They are keyed, so that a stored one gives away no short answer such as a PIN."""

import hmac
import re
from dataclasses import dataclass
from functools import cached_property
from typing import NewType

from django.utils.crypto import salted_hmac
from pydantic_core import to_json

from runtime.completions.schemas import ChatMessage

TRAIL_MESSAGES, MARK_DIGITS = 16, 12
TELLING_MESSAGES = 4

# Chat clients ask their model for a chat's title, tags and follow-up questions, in the user's name.
_JSON_TASK = re.compile(r"### Task:.*<chat_history>", re.DOTALL)
_TITLE_TASK = re.compile(
    r"\b(generate|write|create|provide|suggest|give|summari[sz]e)\b.{0,100}"
    r"(\btitle\b.{0,100}\b(this|our|the|following) (conversation|chat)\b|\b(conversation|chat)\b.{0,100}\btitle\b)",
    re.IGNORECASE,
)


Line = NewType("Line", str)
"""A message, after the initial of its role. Plain text, since each request has its whole history digested thrice."""


def line_of(role: str, text: str) -> Line:
    """Without whitespace, which clients strip and change."""
    return Line(role[0] + "".join(text.split()))


def is_users(line: Line) -> bool:
    return line[0] == "u"


def wants_json(text: str) -> bool:
    return bool(_JSON_TASK.match(text))


def is_side_request(text: str) -> bool:
    """A long history has many messages, and the search for the one word is many times quicker than the pattern."""
    return wants_json(text) or ("title" in text[:400].lower() and bool(_TITLE_TASK.search(text, 0, 400)))


def lines_of(messages: list[ChatMessage]) -> list[Line]:
    """What the user and the bot have said."""
    lines, is_aside = [], False
    for message in messages:
        role, text = message.role, message.text
        is_aside = is_side_request(text) if role == "user" else is_aside
        if role in ("user", "assistant") and not is_aside and text.strip():
            lines.append(line_of(role, text))
    return lines


@dataclass(frozen=True)
class Sender:
    """No digest of one sender is that of another."""

    key: int
    bot: str
    person: tuple[str, ...]
    """Whatever the client says about who is writing."""
    conversation: str | None

    @cached_property
    def _secret(self) -> bytes:
        scope = to_json([self.key, self.bot, self.person, self.conversation])
        return salted_hmac("talkloom.completions", scope, algorithm="sha256").digest()

    def digest(self, value: object, digits: int = 40) -> str:
        """In digits, which every database sorts alike."""
        return f"{int.from_bytes(hmac.digest(self._secret, to_json(value), 'sha256')) % 10**digits:0{digits}}"

    def ending(self, lines: list[Line]) -> str:
        """The latest lines, last first. So that of a trimmed history is how that of the whole one begins."""
        return "".join(self.digest(line, MARK_DIGITS) for line in reversed(lines[-TRAIL_MESSAGES:]))

    def trail(self, lines: list[Line], *, is_whole: bool = True) -> str:
        return self.ending(lines) + self.digest(lines if is_whole else None)

    def is_told_by(self, lines: list[Line]) -> bool:
        """Whether a part of a history is enough to go by. A stranger could well have sent the same one or two lines."""
        return bool(self.person) or len(lines) >= TELLING_MESSAGES
