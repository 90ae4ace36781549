from contextlib import ExitStack, closing

import pytest
from hypothesis import settings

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
