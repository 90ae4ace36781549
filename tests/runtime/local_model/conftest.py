from contextlib import closing

import pytest
from huggingface_hub import constants

from runtime.local_model.folder import ModelFolder
from tests.support.hub_server import HubServer
from tests.support.model_files import write_tiny_model


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    return write_tiny_model(tmp_path_factory.mktemp("tiny") / "tiny.gguf").read_bytes()


@pytest.fixture
def folder(tmp_path):
    folder = ModelFolder(tmp_path / "models")
    folder.make()
    return folder


@pytest.fixture
def mock_hub(monkeypatch):
    with closing(HubServer()) as server:
        # The library reads HF_ENDPOINT into these when it is imported.
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setenv("HF_TOKEN", "hf_test")
        yield server
