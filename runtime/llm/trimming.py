"""Fits a history into a model's context. Tokens are estimated, since each model counts them in its own way."""

from collections.abc import Sequence

from runtime.engine.model_calls import quoted
from runtime.engine.ports import Json
from runtime.llm.messages import calls_of, text_of

BYTES_PER_TOKEN = 3  # few, to be on the safe side: English prose has more than four
TOKENS_PER_MESSAGE, TOKENS_PER_IMAGE = 5, 1000


def tokens_in(text: str) -> int:
    return len(text.encode(errors="replace")) // BYTES_PER_TOKEN


def tokens_of(messages: Sequence[Json]) -> int:
    return sum(map(_tokens_of_message, messages))


def _tokens_of_message(message: Json) -> int:
    content, calls = message.get("content"), "".join(quoted(call["function"]) for call in calls_of(message))
    images = sum(isinstance(part, dict) and "text" not in part for part in content) if isinstance(content, list) else 0
    return TOKENS_PER_MESSAGE + tokens_in(text_of(message) + calls) + images * TOKENS_PER_IMAGE


def trimmed(messages: Sequence[Json], tokens: int) -> list[Json]:
    """Drops the oldest groups from well-formed messages. A group is a message, with the results of its tool calls.

    The system message, the user's latest and the last group stay, even if they are too long.
    """
    groups: list[list[Json]] = []
    for message in messages:
        groups[-1].append(message) if message.get("role") == "tool" else groups.append([message])
    roles = [group[0].get("role") for group in groups]
    latest = max((index for index, role in enumerate(roles) if role == "user"), default=-1)
    excess, has_dropped = tokens_of(messages) - tokens, False
    kept: list[Json] = []
    for index, (group, role) in enumerate(zip(groups, roles, strict=True)):
        # A reply goes with the message that it answers: some chat templates insist that the user begins.
        is_orphan = has_dropped and role != "user" and index < latest
        has_dropped = (excess > 0 or is_orphan) and role != "system" and index not in (latest, len(groups) - 1)
        if has_dropped:
            excess -= tokens_of(group)
        else:
            kept += group
    return kept
