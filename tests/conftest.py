import gc
from contextlib import AsyncExitStack, ExitStack, aclosing, closing

import pytest
from hypothesis import settings

from runtime.conversations.deployments import snapshot_of
from runtime.llm.chat_model import ChatModel
from runtime.llm.connection import Connection
from runtime.toolbox import Toolbox
from runtime.translation import author_language
from tests.support.chat import Chat
from tests.support.model_server import ModelServer
from tests.support.product import Server
from tests.support.services import Postgres, Redis, cluster_variables

gc.set_threshold(50_000, 20, 20)  # as the `talkloom` command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_deployments_of_other_tests():
    """A test's rows are rolled back, so the next one's get the same ids."""
    snapshot_of.cache_clear()


@pytest.fixture(autouse=True)
def _in_english():
    """Django's test client leaves the language of its last request in this thread."""
    author_language.set("en")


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
        yield lambda **variables: stack.enter_context(Server(tmp_path_factory.mktemp("server"), **variables))


@pytest.fixture(scope="session")
def postgres():
    with closing(Postgres()) as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    with closing(Redis()) as service:
        yield service


@pytest.fixture
def cluster(postgres, redis):
    """The variables with which servers and commands share a new database. Mark the test `needs_services`."""
    return cluster_variables(postgres, redis)


@pytest.fixture(scope="module")
async def toolbox():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TALKLOOM_SCRIPT_TIMEOUT", "60")
        patch.setenv("TALKLOOM_EMBEDDING_MODEL", "off")
        patch.setenv("TALKLOOM_ALLOWED_NETWORKS", "127.0.0.1/32")
        tools = Toolbox.from_environment()
    async with aclosing(tools):
        yield tools


@pytest.fixture
def _one_second_a_script(toolbox, monkeypatch):
    """For tests of the time limit. On a busy machine, any other script might run into one so short."""
    monkeypatch.setattr(toolbox.workers, "_time_limit", 1)


@pytest.fixture(scope="module")
async def chat_model(shared_model_server):
    async with aclosing(ChatModel(Connection(shared_model_server.url, "scripted"))) as connected:
        yield connected


@pytest.fixture
async def connect(model_server):
    """Makes a ChatModel that has learnt nothing yet, for the scripted server unless another URL is given."""
    async with AsyncExitStack() as stack:

        def connected(base_url=model_server.url, model="scripted", **settings):
            made = ChatModel(Connection(base_url, model, **settings))
            stack.push_async_callback(made.aclose)
            return made

        yield connected


@pytest.fixture
def chat_with(toolbox, chat_model, model_server):
    """Opens a conversation with a bot; `model=False` leaves it without a model."""
    return lambda bot, *, model=True: Chat(bot, toolbox.services("test", chat_model if model else None))
