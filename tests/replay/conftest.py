"""Real turns in the real log, recorded once for all tests of this folder."""

import asyncio
from dataclasses import dataclass, field

import pytest
from aiohttp import web
from asgiref.sync import sync_to_async

from flows_editor.bots import import_and_deploy
from flows_editor.drafts import replace_draft
from flows_editor.replay import replay
from runtime.bot.knowledge_files import digest_of
from runtime.conversations import connections, turns
from runtime.conversations.deployments import snapshot_of
from runtime.conversations.models import Bot, Conversation
from runtime.conversations.store import Address
from runtime.conversations.stored_values import set_value
from runtime.engine.ports import Listener
from runtime.llm.connection import Connection
from tests.replay import shop
from tests.support.bots import bot_files
from tests.support.model_server import Reply


@dataclass
class Site:
    """The shop's own service. It notes every connection and datagram, even one that asks nothing."""

    port: int = 0
    heard: list = field(default_factory=list)

    async def answer(self, request):
        if request.path == "/webhook":
            asked = await request.json()
            has_nothing_to_check = asked["tracker"]["slots"].get("size") is None
            return web.json_response({} if has_nothing_to_check else shop.ACTIONS[asked["next_action"]])
        if request.path == "/drop":
            request.transport.close()
        return web.json_response({"state": "shipped"}, status=404 if request.path == "/missing" else 200)

    def connection_made(self, transport):
        pass

    connection_lost = connection_made

    def datagram_received(self, data, address):
        self.heard.append(data)


@dataclass
class Bench:
    site: Site
    model_server: object

    async def deploy(self, bot, flows, scripts=None, knowledge=None, **settings):
        files, contents = self._files(flows, scripts, knowledge, settings)
        await sync_to_async(import_and_deploy)(bot, files, "ada", contents=contents)
        await sync_to_async(set_value)(bot, "variable", "SITE", f"http://127.0.0.1:{self.site.port}", "ada")
        await sync_to_async(set_value)(bot, "secret", "TOKEN", shop.TOKEN, "ada")

    async def talk(self, bot, name, *steps):
        for step in steps:
            if isinstance(step, Reply):
                self.model_server.queue(step)
                continue
            if isinstance(step, str):
                step = turns.Message(step, sent_at=shop.THEN)
            message = step if isinstance(step, turns.Message) else turns.Message(None, intervention=step)
            await turns.start_turn(Address(bot, "live", name), message, Listener())

    async def replay(self, bot, flows, scripts=None, knowledge=None, *, seconds=60, shows_sensitive=True, **settings):
        """Whatever the draft is, nothing outside hears of it."""
        files, contents = self._files(flows, scripts, knowledge, settings)
        await sync_to_async(replace_draft)(bot, files, "ada", contents)
        heard = len(self.site.heard), len(self.model_server.requests)
        report = await replay(bot, 100, seconds, shows_sensitive=shows_sensitive)
        await asyncio.sleep(0)
        assert (len(self.site.heard), len(self.model_server.requests)) == heard
        return report

    async def name_of(self, example):
        return (await Conversation.objects.aget(id=example.conversation)).name

    @staticmethod
    def _files(flows, scripts, knowledge, settings):
        digests = {f"knowledge/{name}": digest_of(content) for name, content in (knowledge or {}).items()}
        contents = {digest_of(content): content for content in (knowledge or {}).values()}
        return bot_files(flows, scripts, **settings) | digests, contents


@pytest.fixture(scope="module")
async def site():
    site, loop = Site(), asyncio.get_running_loop()
    serve = web.Server(site.answer)
    server = await loop.create_server(lambda: site.heard.append("connection") or serve(), "127.0.0.1")
    site.port = server.sockets[0].getsockname()[1]
    datagrams, _ = await loop.create_datagram_endpoint(lambda: site, ("127.0.0.1", site.port))
    yield site
    datagrams.close()
    server.close()


@pytest.fixture(scope="module")
def db(django_db_setup, django_db_blocker):
    """In place of pytest-django's, without a transaction, since turns are stored from a thread of their own."""
    snapshot_of.cache_clear()  # a module's fixtures run before the one that does this for each test
    with django_db_blocker.unblock():
        yield
        Bot.objects.all().delete()
        connections.remove_connection("scripted")


@pytest.fixture(scope="module")
async def bench(db, site, shared_model_server):
    shared_model_server.reset()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TALKLOOM_ALLOWED_NETWORKS", f"127.0.0.1:{site.port}")
        turns.toolbox.cache_clear()
        tools = turns.toolbox()
    await sync_to_async(connections.save_connection)(Connection(shared_model_server.url, "scripted", name="scripted"))
    yield Bench(site, shared_model_server)
    await connections.close_models()
    await tools.aclose()
    turns.toolbox.cache_clear()
