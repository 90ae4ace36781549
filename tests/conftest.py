from contextlib import ExitStack, aclosing, closing

import pytest
from hypothesis import settings

from runtime.llm.chat_model import ChatModel
from runtime.llm.connection import Connection
from runtime.sandbox.pool import WorkerPool
from tests.support.chat import TIME_LIMIT, Chat
from tests.support.model_server import ModelServer
from tests.support.product import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_model_server():
    with closing(ModelServer()) as server:
        yield server


@pytest.fixture
def model_server(shared_model_server):
    shared_model_server.reset()
    return shared_model_server


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts `talkloom serve` on a new data folder, with these environment variables and no others."""
    with ExitStack() as stack:

        def start(**variables):
            server = Server(tmp_path_factory.mktemp("server"), **variables)
            stack.callback(server.kill)
            return server

        yield start


@pytest.fixture(scope="module")
async def pool():
    with closing(WorkerPool(TIME_LIMIT)) as workers:
        yield workers


@pytest.fixture(scope="module")
async def chat_model(shared_model_server):
    async with aclosing(ChatModel(Connection(shared_model_server.url, "scripted"))) as connected:
        yield connected


@pytest.fixture
def chat_with(pool, chat_model, model_server):
    """Opens a conversation with a bot; `model=False` leaves it without a model."""
    return lambda bot, *, model=True: Chat(bot, chat_model if model else None, pool.scripts("test"))
