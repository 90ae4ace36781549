"""Calls the models of one connection within its deadline, and remembers what each turns out to need."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from typing import TYPE_CHECKING

from runtime.engine.ports import Completion, Json, ModelRequest, StepFailed
from runtime.llm.attempt import Attempt, OutOfTokens
from runtime.llm.client import Client
from runtime.llm.connection import Connection
from runtime.llm.lessons import Refusal, corrected
from runtime.llm.pacing import Pace
from runtime.llm.profiles import Profile, first_profile
from runtime.llm.trimming import tokens_of
from runtime.translation import tr

if TYPE_CHECKING:
    from httpx2 import Response

Stream = AsyncGenerator[list[str] | Completion, None]

MAX_REQUESTS = 10
REMEMBERED_SECONDS = 3600
SILENT_SHARE = 0.25  # of the deadline


class ChatModel:
    """By itself, it answers every request with the connection's own model. `Switchboard` chooses among several."""

    def __init__(self, connection: Connection) -> None:
        self.connection, self.client = connection, Client(connection)
        self._profiles: dict[str, Profile] = {}
        self._forgets_at: dict[str, float] = {}

    async def aclose(self) -> None:
        await self.client.aclose()

    def profile_of(self, model: str) -> Profile:
        """Refusals are forgotten after a while, since a server may be restarted with other options."""
        if time.monotonic() >= self._forgets_at.get(model, 0):
            fresh = first_profile(self.connection, model)
            known = self._profiles.get(model, fresh)
            self._profiles[model] = replace(fresh, reasons=known.reasons, starts_in_reasoning=known.starts_in_reasoning)
            self._forgets_at[model] = time.monotonic() + REMEMBERED_SECONDS
        return self._profiles[model]

    async def stream(self, request: ModelRequest, model: str | None = None, *, has_fallback: bool = False) -> Stream:
        model = model or self.connection.model
        request.route.connection, request.route.model = self.connection.name, model
        await self.client.ready()
        clock = _Clock(self.connection.deadline, has_fallback)
        with self.client.explaining_failures(self.connection.deadline):
            try:
                for roomy in (False, True):
                    attempt, response = await self._accepted(request, model, clock, roomy=roomy)
                    try:
                        async with aclosing(response), aclosing(_read(attempt, response, clock)) as reply:
                            async for item in reply:
                                yield item
                        return
                    except OutOfTokens:
                        # The node's limit is for what the user sees, and reasoning or a call has used it up.
                        if roomy or not request.settings.max_tokens or attempt.profile.reasons:
                            raise
                    finally:
                        is_set = self.connection.starts_in_reasoning and model == self.connection.model
                        self._profiles[model] = attempt.learnt(self.profile_of(model), keeps_holding_back=is_set)
            except TimeoutError:
                if clock.silence is None or clock.due == clock.deadline:
                    raise
                message = tr("The model was silent for {seconds:g} seconds.", seconds=clock.silence)
                raise StepFailed("model", message) from None

    async def _accepted(
        self, request: ModelRequest, model: str, clock: "_Clock", *, roomy: bool
    ) -> tuple[Attempt, "Response"]:
        """Asks until the server takes the request, for as long as its refusals lead to a different one."""
        known = profile = self.profile_of(model)
        origin = f"{self.connection.name} {self.connection.base_url} {model}"
        refused: list[tuple[Json, Refusal]] = []
        most_tokens = None
        while True:
            attempt = Attempt(request, model, origin, profile, most_tokens=most_tokens, roomy=roomy)
            if len(refused) == MAX_REQUESTS or any(attempt.body == body for body, _ in refused):
                raise refused[-1][1]
            request.route.messages = attempt.messages
            try:
                async with asyncio.timeout_at(clock.due):
                    response = await self.client.post(attempt.wire.path, attempt.body, retries=clock.retries)
            except Refusal as refusal:
                refused.append((attempt.body, refusal))
                profile = corrected(profile, attempt.body, refusal)
                most_tokens = tokens_of(attempt.messages) * 2 // 3 if refusal.is_overflow else most_tokens
            else:
                if profile is not known:  # only what has worked is remembered
                    self._profiles[model] = profile
                return attempt, response


class _Clock:
    """One deadline for all of a reply. Where a fallback could answer, a server gets less time to stay silent."""

    def __init__(self, seconds: float, has_fallback: bool) -> None:
        self._now = asyncio.get_running_loop().time
        self.deadline = self.due = self._now() + seconds
        self.silence = seconds * SILENT_SHARE if has_fallback else None
        self.retries = 0 if has_fallback else 1
        self.heard()

    def heard(self) -> None:
        self.due = self.deadline if self.silence is None else min(self.deadline, self._now() + self.silence)


async def _read(attempt: Attempt, response: "Response", clock: _Clock) -> Stream:
    reads, pace = response.aiter_bytes(), Pace()
    while not attempt.is_cut_off:
        async with asyncio.timeout_at(clock.due):
            await pace.before_read()
            if (data := await anext(reads, None)) is None:
                break
        events = attempt.wire.events
        chunks = attempt.feed(data)
        pace.after_read(len(data), has_text=bool(chunks), is_ending=bool(attempt.wire.ending))
        if chunks:
            clock.silence = None  # it is too late for a fallback
            yield chunks
        if attempt.wire.events > events:  # a keep-alive comment is no sign of life
            clock.heard()
    chunks, completion = attempt.finish()
    if chunks:
        yield chunks
    yield completion
