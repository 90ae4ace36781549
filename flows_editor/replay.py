"""Reads a bot's latest conversations, and has them replayed against its draft."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Mapping
from hashlib import sha256

from asgiref.sync import sync_to_async
from pydantic_core import from_json

from flows_editor.reading import runnable_draft
from runtime.bot.model import Bot as Snapshot
from runtime.bot.script_checks import imported_by
from runtime.conversations import store
from runtime.conversations.connections import list_connections
from runtime.conversations.deployments import snapshot_of
from runtime.conversations.models import Bot, Conversation, Turn
from runtime.conversations.stored_values import values_of
from runtime.conversations.turns import running_turns, toolbox
from runtime.engine.state import State
from runtime.replay.past import PastConversation, PastTurn, Version
from runtime.replay.results import ReplayReport
from runtime.replay.runner import Replay
from runtime.replay.stage import Means

USUAL_CONVERSATIONS, MAX_CONVERSATIONS, MAX_TURNS = 100, 1000, 200
_HIDDEN_IMPORT = re.compile(r"import_module|__import__|^\s*from\s+\.|import\s+scripts\s*$", re.MULTILINE)
_one_at_a_time = asyncio.Lock()


async def replay(bot_id: str, most: int, seconds: float, *, shows_sensitive: bool) -> ReplayReport:
    """Raises FaultyBot."""
    deadline = time.monotonic() + seconds  # waiting counts too
    async with _one_at_a_time:
        draft, log = await sync_to_async(_opened)(bot_id, most)
        if not log.live or not log.conversations:
            return ReplayReport()
        tools = toolbox()
        scripts = await tools.workers.offline_scripts() if draft.bot.scripts or log.live.bot.scripts else None
        values, connections = await sync_to_async(lambda: (values_of(bot_id), list_connections()))()
        means = Means(scripts, tools.matcher, tools.library, values, bool(connections))
        run = Replay(draft, log.live, means, shows_sensitive=shows_sensitive)
        return await run.run(log.read(), len(log.conversations), deadline - time.monotonic(), running_turns)


def _opened(bot_id: str, most: int) -> tuple[Version, "_Log"]:
    return version_of(runnable_draft(bot_id)), _Log(bot_id, most)


class _Log:
    def __init__(self, bot_id: str, most: int) -> None:
        self._versions: dict[int, Version] = {}
        live = Bot.objects.filter(id=bot_id).values_list("live", flat=True).first()
        self.live = self._version(live) if live else None
        latest = Conversation.objects.filter(bot=bot_id, stage="live").order_by("-id")
        self.conversations = list(latest.values_list("id", "name")[:most])

    async def read(self) -> AsyncIterator[PastConversation]:
        """One at a time, since each may be large. One that has been erased meanwhile is left out."""
        for row_id, name in self.conversations:
            if conversation := await sync_to_async(self._conversation)(row_id, name):
                yield conversation

    def _version(self, deployment: int) -> Version:
        if deployment not in self._versions:
            self._versions[deployment] = version_of(snapshot_of(deployment))
        return self._versions[deployment]

    def _conversation(self, row_id: int, name: str) -> PastConversation | None:
        rows = list(Turn.objects.filter(conversation=row_id).order_by("number")[: MAX_TURNS + 1])
        versions = [self._version(row.deployment_id) for row in rows if row.deployment_id]
        turns = map(_parsed, rows[:MAX_TURNS], versions)
        return PastConversation(row_id, name, turns, len(rows) > MAX_TURNS) if rows else None


def _parsed(row: Turn, version: Version) -> PastTurn:
    events, state = store.EVENTS.validate_json(row.events), State.model_validate_json(row.state)
    return PastTurn(row.number, version, events, state, from_json(row.messages), row.history_from, row.created_at)


def version_of(bot: Snapshot) -> Version:
    scripts = bot.scripts
    imports = {
        name: set(scripts) if _HIDDEN_IMPORT.search(source) else imported_by(name, scripts)
        for name, source in scripts.items()
    }
    return Version(bot, {name: _digest(name, scripts, imports) for name in scripts})


def _digest(script: str, scripts: Mapping[str, str], imports: Mapping[str, set[str]]) -> str:
    """Its own path does not count, so a script that was only moved is unchanged."""
    reached = [script]
    for name in reached:
        reached += imports[name].difference(reached)
    imported = sorted((name, scripts[name]) for name in reached[1:])
    return sha256(repr((scripts[script], imported)).encode()).hexdigest()
