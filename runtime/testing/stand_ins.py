"""The scripts and the web of one step: stand-ins for the nodes that have one, and no request to anywhere."""

from collections.abc import AsyncGenerator
from dataclasses import replace

from pydantic_core import from_json, to_json

from runtime.bot.conversation_tests import ExpectedRequest, StandIn, StandIns
from runtime.bot.model import Bot
from runtime.bot.nodes import ActionNode
from runtime.engine.events import Place
from runtime.engine.ports import Batches, ScriptHost, ScriptJob, Services, StepFailed, WebRequest
from runtime.testing.faults import nodes_named
from runtime.testing.given import as_json, as_slots
from runtime.translation import tr


def by_full_name(bot: Bot, stand_ins: StandIns) -> dict[str, StandIn]:
    return {"/".join(nodes_named(bot, name)[0]): stand_in for name, stand_in in stand_ins.items()}


def full_name(place: Place | None) -> str:
    return f"{place.flow}/{place.node}" if place else ""


class StandInPorts:
    def __init__(self, stand_ins: dict[str, StandIn], services: Services) -> None:
        self._stand_ins, self._scripts, self._secrets = stand_ins, services.scripts, services.values.to_mask
        self.used: set[str] = set()
        self.requests: list[tuple[ExpectedRequest, WebRequest]] = []
        self.complaints: list[str] = []

    async def call(self, job: ScriptJob, host: ScriptHost) -> object:
        if not (_is_script_of_action_node(job) and (stand_in := self._take(job.place))):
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
        if (stand_in := self._take(request.place)) is None:
            name, sent = full_name(request.place), f"{request.method} {request.url}"
            self.complaints.append(
                tr(
                    "{name} sends {sent}, and has no stand-in. Give it an answer under `stand_ins`.",
                    name=name,
                    sent=sent,
                )
            )
            raise StepFailed("http", self.complaints[-1])
        if stand_in.request:
            self.requests.append((stand_in.request, request))
        if stand_in.failure:
            raise StepFailed("http", stand_in.failure)
        text = stand_in.text or "" if stand_in.data is None else to_json(as_json(stand_in.data)).decode()
        return stand_in.status, text

    def _masked(self, request: WebRequest) -> WebRequest:
        """A test expects the mask in a secret's place, and so passes whatever the secret is."""
        if self._secrets is None:
            return request
        url, headers = self._secrets.hidden((request.url, dict(request.headers)))
        body = request.body and to_json(self._secrets.hidden(from_json(request.body)))
        return replace(request, url=url, headers=headers, body=body)

    def _take(self, place: Place | None) -> StandIn | None:
        self.used.add(name := full_name(place))
        return self._stand_ins.get(name)


def _is_script_of_action_node(job: ScriptJob) -> bool:
    """A form's `ask_script` is an action too, and a post-processor runs at an action's place."""
    node = job.place and job.bot.flows[job.place.flow].by_id.get(job.place.node)
    return job.kind == "action" and isinstance(node, ActionNode)
