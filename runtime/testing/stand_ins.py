"""The scripts and the web of one step: stand-ins for whatever has one, and no request to anywhere."""

from collections import Counter
from collections.abc import AsyncGenerator
from dataclasses import replace
from itertools import starmap

from pydantic_core import from_json, to_json

from runtime.bot.conversation_tests import ExpectedRequest, StandIn, StandInAnswer, StandIns
from runtime.bot.model import Bot
from runtime.bot.nodes import ActionNode
from runtime.engine.action_server.names import slot_names_of
from runtime.engine.ports import Batches, Json, ScriptHost, ScriptJob, Services, StepFailed, WebRequest
from runtime.testing.given import as_json, as_slots
from runtime.testing.naming import full_name, stood_in_for
from runtime.translation import tr


def by_full_name(bot: Bot, stand_ins: StandIns) -> dict[str, StandIn]:
    return {next(iter(stood_in_for(bot, name))): stand_in for name, stand_in in stand_ins.items()}


def name_of(request: WebRequest) -> str:
    return request.action or full_name(request.place)


class StandInPorts:
    def __init__(self, bot: Bot, stand_ins: dict[str, StandIn], services: Services) -> None:
        self._bot, self._stand_ins = bot, stand_ins
        self._scripts, self._secrets = services.scripts, services.values.to_mask
        self.calls: Counter[str] = Counter()
        self.requests: list[tuple[ExpectedRequest, WebRequest]] = []
        self.complaints: list[str] = []

    async def call(self, job: ScriptJob, host: ScriptHost) -> object:
        if not (_is_script_of_action_node(job) and (stand_in := self._take(full_name(job.place)))):
            return await self._scripts.call(job, host)
        host.set_slots(as_slots(job.bot, stand_in.slots))
        for text in stand_in.says:
            host.utter(text, ())
        if stand_in.failure:
            raise StepFailed("script", stand_in.failure, script=job.script)
        return None

    def stream(self, job: ScriptJob, host: ScriptHost, batches: Batches) -> AsyncGenerator[str, None]:
        return self._scripts.stream(job, host, batches)

    async def send(self, request: WebRequest) -> tuple[int, str]:
        request = self._masked(request)
        if (stand_in := self._take(name_of(request))) is None:
            self.complaints.append(_lack_of_stand_in(request))
            raise StepFailed("http", self.complaints[-1])
        if stand_in.request:
            self.requests.append((stand_in.request, request))
        if stand_in.failure:
            raise StepFailed("http", stand_in.failure)
        if request.action and stand_in.written_out is None:
            return stand_in.status, to_json(self._as_action(stand_in)).decode()
        text = stand_in.text or "" if stand_in.data is None else to_json(as_json(stand_in.data)).decode()
        return stand_in.status, text

    def _as_action(self, stand_in: StandInAnswer) -> Json:
        slots = starmap(slot_names_of(self._bot).for_them, as_slots(self._bot, stand_in.slots).items())
        return {
            "events": [{"event": "slot", "name": name, "value": value} for name, value in slots],
            "responses": [{"response" if text in self._bot.responses else "text": text} for text in stand_in.says],
        }

    def _masked(self, request: WebRequest) -> WebRequest:
        """A test expects the mask in a secret's place, and so passes whatever the secret is."""
        if self._secrets is None:
            return request
        url, headers = self._secrets.hidden((request.url, dict(request.headers)))
        body = request.body and to_json(self._secrets.hidden(from_json(request.body)))
        return replace(request, url=url, headers=headers, body=body)

    def _take(self, name: str) -> StandInAnswer | None:
        self.calls[name] += 1
        return self._stand_ins[name].answers[: self.calls[name]][-1] if name in self._stand_ins else None


def _lack_of_stand_in(request: WebRequest) -> str:
    if request.action:
        return tr("The action {name} has no stand-in. Give it an answer under `stand_ins`.", name=request.action)
    name, sent = full_name(request.place), f"{request.method} {request.url}"
    return tr("{name} sends {sent}, and has no stand-in. Give it an answer under `stand_ins`.", name=name, sent=sent)


def _is_script_of_action_node(job: ScriptJob) -> bool:
    """A form's `ask_script` is an action too, and a post-processor runs at an action's place."""
    node = job.place and job.bot.flows[job.place.flow].by_id.get(job.place.node)
    return job.kind == "action" and isinstance(node, ActionNode)
