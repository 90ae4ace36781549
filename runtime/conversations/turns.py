"""Takes a turn in a stored conversation: one at a time, once per message id, and stored before it is answered."""

import asyncio
import logging
import time
import uuid
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from channels.db import database_sync_to_async
from django.db import connection

from runtime.bot.model import Bot
from runtime.conversations import names, news, store
from runtime.conversations.app_hooks import load_hooks
from runtime.conversations.connections import current_model
from runtime.conversations.postgres import plain_parameters
from runtime.conversations.store import Address, Channel, NewTurn, Outcome, Position
from runtime.conversations.stored_values import with_values
from runtime.engine.brake import Brake
from runtime.engine.events import BotMessageEvent, FailureEvent
from runtime.engine.interventions import Intervention
from runtime.engine.loop import run_turn
from runtime.engine.ports import Json, Listener, Model, Said
from runtime.engine.trace import milliseconds_since
from runtime.engine.turn import Incoming, Turn
from runtime.engine.users import id_of
from runtime.toolbox import Toolbox

if TYPE_CHECKING:
    from runtime.conversations.shared_locks import SharedLocks

log = logging.getLogger(__name__)

_locks: WeakValueDictionary[Address, asyncio.Lock] = WeakValueDictionary()
_running: set[asyncio.Task[Outcome]] = set()
_stopping = asyncio.Event()

Ration = Callable[[Model], Awaitable[Model | None]]
rations: dict[str | None, Callable[[str], Ration]] = {}
"""By the channel that has named a conversation: what makes a bot's ration for a hand-back, timeout or reminder."""


class NotDeployed(Exception):
    pass


class OtherUser(Exception):
    pass


class Stopping(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Message:
    text: str | None
    id: str | None = None
    sent_at: datetime | None = None
    intervention: Intervention | None = None
    """In place of a text."""
    channel: Channel = "studio"
    user: Json | None = None
    """As `users.vouched` returns it. Without one, the conversation keeps the user that it has."""
    anonymous: bool = False
    """Anyone may have sent it, so it is refused in the conversation of a signed-in user."""
    catches_up: bool = False
    """The listener first hears what others have said since the user last wrote."""
    metadata: Json | None = None
    consent: str | None = None
    ration: Ration | None = None
    """Stands between the turn and the server's model."""


@cache
def toolbox() -> Toolbox:
    return Toolbox.from_environment()


def start_turn(
    address: Address, message: Message, listener: Listener, draft: Bot | None = None, brake: Brake | None = None
) -> asyncio.Task[Outcome]:
    """A task of its own, so that the turn ends and is stored even if its client goes away. Raises Stopping."""
    if _stopping.is_set():
        raise Stopping
    task = asyncio.create_task(_take_turn(address, message, listener, draft, brake))
    _running.add(task)
    task.add_done_callback(_running.discard)
    return task


async def let_turns_end() -> None:
    """Refuses new turns from now on, and waits for those that have been taken on."""
    _stopping.set()
    if _running:
        await asyncio.wait(_running)


def is_stopping() -> bool:
    return _stopping.is_set()


def running_turns() -> int:
    return len(_running)


async def let_turns_of_bot_end(bot: str) -> None:
    """Those that this server has taken on so far."""
    for lock in [lock for address, lock in _locks.items() if address.bot == bot]:
        async with lock:
            pass


def in_turn(address: Address) -> AbstractAsyncContextManager[None]:
    """No turn of the conversation runs, on any server, while this is held."""
    own = _locks.setdefault(address, asyncio.Lock())
    return shared.holding(repr(address), own) if (shared := _shared_locks()) else own


@cache
def _shared_locks() -> "SharedLocks | None":
    if connection.vendor != "postgresql":
        return None
    from runtime.conversations.shared_locks import SharedLocks

    return SharedLocks(plain_parameters())


async def _take_turn(
    address: Address, message: Message, listener: Listener, draft: Bot | None, brake: Brake | None
) -> Outcome:
    async with in_turn(address):
        position = await store.load((address, message.id))
        if position is None:
            raise NotDeployed(f"There is no bot {address.bot!r}.")
        if _is_from_another(message, position.state.user):
            raise OtherUser("This conversation belongs to another user. Give each user a conversation of their own.")
        if position.earlier_answer:
            return _repeated(position.earlier_answer, listener)
        if (bot := draft or position.snapshot) is None:
            raise NotDeployed(f"The bot {address.bot!r} has not been deployed.")
        opens_chat = message.text is None and message.intervention is None
        if opens_chat and (position.turns or not (bot.settings.start_flow or message.consent)):
            return Outcome([], position.state)
        if message.catches_up and (missed := min(position.state.unprompted, news.MOST_TURNS)):
            for said in news.unasked(await database_sync_to_async(store.latest_turns)(address, missed)):
                listener.on_event(BotMessageEvent(payload=said))
        return await _run_and_store(address, message, listener, bot, position, brake)


def _is_from_another(message: Message, user: Json | None) -> bool:
    if message.user is None:
        return message.anonymous and user is not None
    return id_of(user) not in (None, id_of(message.user))


async def _run_and_store(
    address: Address, message: Message, listener: Listener, bot: Bot, at: Position, brake: Brake | None
) -> Outcome:
    number = at.turns + 1

    async def history(turns: int | None) -> list[Said]:
        first = max(at.history_from, number - turns) if turns else at.history_from
        return await store.messages_from((address, first)) if at.turns else []

    key, now, began = repr((*address, message.id or uuid.uuid4())), datetime.now(UTC), time.monotonic()
    incoming = Incoming(
        address.conversation, message.text, key, message.sent_at or now, now, message.consent, message.metadata
    )
    services = await with_values(toolbox().services(address.stage, await current_model()), bot)
    load_hooks()
    make_ration = rations.get(names.maker_of(address.conversation)) if message.intervention else None
    if (ration := make_ration(address.bot) if make_ration else message.ration) and services.model:
        model = await ration(services.model)
        services = replace(services, model=model, is_over_budget=model is None)
    if message.user is not None:
        at.state.user = message.user
    turn = Turn(bot, at.state, incoming, services, history, listener, brake=brake)
    await run_turn(turn, message.intervention)
    _log_failures(turn)
    await store.append(
        NewTurn(
            address=address,
            at=at,
            message_id=message.id,
            channel=message.channel,
            restarted=turn.restarted,
            said=turn.said,
            state=turn.state,
            events=turn.events,
            milliseconds=milliseconds_since(began),
        )
    )
    news.tell(address)
    return Outcome(turn.events, turn.state, number, message.id)


def _log_failures(turn: Turn) -> None:
    """Here and not in the engine, since no user has met the failure of a test, a trial or a replay."""
    for failure in (event.payload for event in turn.events if type(event) is FailureEvent):
        where = f"{failure.place.flow}/{failure.place.node}" if failure.place else "routing"
        log.warning("%s, %s: %s", turn.bot.id, where, failure.traceback or failure.message)


def _repeated(outcome: Outcome, listener: Listener) -> Outcome:
    for event in outcome.events:
        if isinstance(event, BotMessageEvent) and event.payload.data is None:
            listener.on_delta(event.payload.text)
        if event.type != "MessageAbortedEvent":
            listener.on_event(event)
    return outcome._replace(repeated=True)
