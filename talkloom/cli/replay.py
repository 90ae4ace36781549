"""`talkloom replay`: runs a bot's latest conversations against its draft."""

import asyncio
import sys
from contextlib import aclosing
from typing import TYPE_CHECKING

from talkloom.cli import CommandError
from talkloom.cli.database import database

if TYPE_CHECKING:
    from runtime.replay.results import ReplayReport

RUN_SECONDS = 600


@database()
def replay(bot: str, conversations: int | None) -> None:
    from flows_editor.replay import MAX_CONVERSATIONS, USUAL_CONVERSATIONS
    from runtime.conversations.models import Bot
    from runtime.replay.report import as_text

    if not 0 < (most := USUAL_CONVERSATIONS if conversations is None else conversations) <= MAX_CONVERSATIONS:
        raise CommandError(f"--conversations takes a number from 1 to {MAX_CONVERSATIONS}.")
    if not Bot.objects.filter(id=bot).exists():
        raise CommandError(f"There is no bot {bot!r}.")
    report = asyncio.run(_run(bot, most))
    print(as_text(report))
    if report.different or report.unfinished:
        sys.exit(1)


async def _run(bot: str, most: int) -> "ReplayReport":
    from flows_editor.replay import replay
    from runtime.conversations.turns import toolbox

    async with aclosing(toolbox()):
        return await replay(bot, most, RUN_SECONDS, shows_sensitive=True)
