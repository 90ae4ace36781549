"""Puts a request through to the connection that its node names, and to the fallback if that one fails."""

import logging
from collections.abc import Mapping
from contextlib import aclosing, suppress

from runtime.engine.ports import Completion, ModelRequest, StepFailed
from runtime.llm.chat_model import ChatModel, Stream
from runtime.llm.connection import with_fallbacks
from runtime.llm.wire import Filtered
from runtime.translation import tr

log = logging.getLogger(__name__)


class Switchboard:
    def __init__(self, models: Mapping[str, ChatModel]) -> None:
        """By the names of their connections, and the default first."""
        self.models = models
        self.connections = {name: model.connection for name, model in models.items()}
        self._default = next(iter(models))

    async def warm_up(self) -> None:
        with suppress(StepFailed):  # each call reports it
            await self.models[self._default].client.ready()

    async def stream(self, request: ModelRequest) -> Stream:
        name, model = request.settings.connection or self._default, request.settings.model
        if name not in self.connections:  # the default may be another company's server
            message = tr("This node names the connection {name!r}, which this server does not have.", name=name)
            raise StepFailed("model", message)
        chain = list(with_fallbacks(self.connections[name], self.connections))
        causes: list[str] = []
        for connection in chain:
            has_fallback, has_passed_text = connection is not chain[-1], False
            stream = self.models[connection.name].stream(request, model, has_fallback=has_fallback)
            try:
                async with aclosing(stream):
                    async for item in stream:
                        if isinstance(item, Completion) and has_fallback and not (has_passed_text or item.calls):
                            raise StepFailed("model", tr("The model's reply was empty."))
                        has_passed_text = True
                        yield item
                return
            except StepFailed as error:
                causes.append(f"{connection.name}: {error}")
                if has_passed_text or not has_fallback or isinstance(error, Filtered):
                    raise StepFailed("model", "\n".join(causes) if causes[1:] else str(error)) from None
                log.warning("The connection %r failed, so %r answers.", connection.name, connection.fallback)
                request.route.fell_back, model = "\n".join(causes), None  # the node's model is the first server's
