"""What all trials share: a fresh turn for each run, the report of a run, and the limits."""

import asyncio
import json
import uuid
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Literal, cast
from zoneinfo import ZoneInfo

from pydantic import Field
from pydantic_core import to_jsonable_python

from runtime.bot.model import Bot
from runtime.bot.nodes import FormNode
from runtime.bot.parts import Part
from runtime.bot.slots import FieldType
from runtime.engine import events
from runtime.engine.answers import Expected, Unreadable, read_answer
from runtime.engine.entities import find_entities
from runtime.engine.forms.open_form import ATTEMPTS_SLOT, REJECTED_SLOT, OpenForm
from runtime.engine.ports import Listener, Said, Services, StepFailed
from runtime.engine.state import Frame, State
from runtime.engine.turn import MAX_MESSAGE_CHARACTERS, Incoming, Turn
from runtime.sdk.values import decode, encode
from runtime.testing.given import as_moment, declared_types
from runtime.testing.trials.excerpt import excerpt
from runtime.testing.trials.ports import SampleModel, WatchedScripts
from runtime.testing.trials.roles import NotTriable, Role
from runtime.translation import tr

MAX_SECONDS = 30
MAX_SLOTS = 100
STREAM_KINDS = ("stream", "advanced_stream")

Stop = Literal["time", "stuck", "size"]
"""Why samples were left out: the trial's time is up, a script is stuck, or the results are too large."""


class Trial(Part):
    script: str
    role: Role
    slots: dict[str, str] = Field(default_factory=dict, max_length=MAX_SLOTS)
    """As typed. An empty one is not set."""
    message: str = ""
    model_reply: str = ""
    """What the script gets whenever it asks the model."""


class TrialReport(events.Record):
    logs: list[events.ScriptLog]
    said: list[events.BotMessage]
    slots: dict[str, Any]
    """Those that scripts have set."""
    failure: events.Failure | None
    asked_model: bool


def check_length(text: str, limit: int = MAX_MESSAGE_CHARACTERS) -> None:
    if len(text) > limit:
        raise NotTriable(
            tr("A sample holds at most {limit:,} characters, not {count:,}.", limit=limit, count=len(text))
        )


class Bench:
    """Raises NotTriable, or FaultyBot."""

    def __init__(self, draft: Bot, trial: Trial, services: Services) -> None:
        for text in (trial.message, trial.model_reply, *trial.slots.values()):
            check_length(text)
        bot = excerpt(draft, trial.script, trial.role)
        self.bot, self.trial, self.services, self.sensitive = bot, trial, services, draft.sensitive_slots
        self.now = datetime.now(UTC).astimezone(ZoneInfo(bot.settings.timezone))
        self.slots = self._typed(trial.slots, declared_types(draft))
        self.deadline = asyncio.get_running_loop().time() + MAX_SECONDS
        self.stopped: Stop | None = None

    def _typed(self, written: Mapping[str, str], types: Mapping[str, str]) -> dict[str, object]:
        slots: dict[str, object] = {}
        for name, text in written.items():
            if not text.strip():
                continue
            kind = cast(FieldType | None, "text" if types.get(name) == "choice" else types.get(name))
            try:
                expected = kind and Expected(kind, self.bot.settings.language, self.now)
                slots[name] = read_answer(text, expected) if expected else _untyped(text.strip())
            except Unreadable:
                message = tr("The sample for the slot {name} cannot be read as {type}.", name=name, type=kind)
                raise NotTriable(message) from None
        return slots

    @asynccontextmanager
    async def run(self) -> AsyncIterator["Run"]:
        """What fails inside ends up in the run's report."""
        run = Run(self)
        try:
            async with asyncio.timeout_at(self.deadline):
                yield run
        except StepFailed as error:
            run.turn.record(events.FailureEvent(payload=error.failure))
        except TimeoutError:
            self.stopped = "time"
            message = tr("A trial takes at most {seconds} seconds.", seconds=MAX_SECONDS)
            run.turn.record(events.FailureEvent(payload=events.Failure(cause="limit", message=message)))
        if run.scripts.stuck:
            self.stopped = "stuck"
        run.turn.finish()


def _untyped(text: str) -> object:
    with suppress(ValueError, TypeError, RecursionError):
        return decode(encode(json.loads(text, parse_constant=str)))  # JSON can say what no slot can hold
    return text if (moment := as_moment(text)) is None else moment


async def _no_history(turns: int | None) -> list[Said]:
    return []


class Run:
    """A turn that has reached the tried script's node."""

    def __init__(self, bench: Bench) -> None:
        ((flow_id, flow),) = bench.bot.flows.items()
        self.node, self.script = flow.nodes[0], bench.trial.script
        self._form_slots: list[str] = []
        self.model = SampleModel(bench.trial.model_reply)
        self.scripts = WatchedScripts(bench.services.scripts, self.script)
        frame = Frame(flow=flow_id, node=self.node.id)
        state = State(slots=dict(bench.slots), stack=[frame], sensitive=list(bench.sensitive))
        message = Incoming("trial", bench.trial.message, uuid.uuid4().hex, bench.now)
        services = replace(bench.services, model=self.model, scripts=self.scripts)
        self.turn = Turn(bench.bot, state, message, services, _no_history, Listener())
        if message.text:
            self.turn.mentions = find_entities(self.turn, None)
            self.turn.record(events.UserMessageEvent(payload=events.Text(text=message.text)))

    def open_form(self) -> OpenForm:
        assert isinstance(self.node, FormNode)
        form = OpenForm.begin(self.turn, self.node)
        self.turn.state.stack[-1].form = form.state
        self._form_slots = [REJECTED_SLOT, ATTEMPTS_SLOT, *(field.name for field in self.node.fields)]
        return form

    def shown(self, values: Mapping[str, object]) -> dict[str, Any]:
        """As JSON, with secrets and sensitive values masked."""
        return self.turn.mask.slots(to_jsonable_python(self.turn.mask.values_without_secrets(values)))

    def report(self) -> TrialReport:
        records = [event.payload for event in self.turn.events]
        changes = (record.slots for record in records if isinstance(record, events.ChangedSlots))
        slots = {name: value for changed in changes for name, value in changed.items()}
        return TrialReport(
            logs=[record for record in records if isinstance(record, events.ScriptLog)],
            said=[record for record in records if isinstance(record, events.BotMessage)],
            slots={name: value for name, value in slots.items() if name not in self._form_slots},
            failure=next((record for record in records if isinstance(record, events.Failure)), None),
            asked_model=self.model.asked,
        )
