import json

import pytest

from runtime.conversations.connections import list_connections, save_connection
from runtime.llm.connection import Connection

PATH = "/model/connections"
VALID = {"name": "a", "base_url": "http://127.0.0.1:1/v1", "model": "small"}


def test_a_key_is_write_only_and_stays_with_its_server(api, model_server):
    assert api("get", "/model")["connected"] is None
    settings = VALID | {"base_url": model_server.url}
    pasted = {"base_url": f" {model_server.url}/chat/completions", "api_key": "sk-secret\n"}
    status = api("post", PATH, **settings | pasted)
    assert (status["connected"]["base_url"], status["connected"]["has_key"]) == (model_server.url, True)
    assert "sk-secret" not in json.dumps(status)

    api("put", PATH, **settings, deadline=30)
    assert api("post", f"{PATH}/a/test")["functions"] == "tools"
    assert api("post", "/model/test", **settings | {"model": "b"})["reply"]
    assert {headers["Authorization"] for headers in model_server.headers} == {"Bearer sk-secret"}
    assert api("get", f"{PATH}/a/models") == ["scripted"]

    moved = settings | {"base_url": model_server.url.replace("127.0.0.1", "localhost")}
    api("post", "/model/test", **moved)
    assert model_server.headers[-1]["Authorization"] == "Bearer none"
    assert api("put", PATH, **moved)["connected"]["has_key"] is False
    assert api("delete", f"{PATH}/a")["connections"] == []


def test_adding_a_connection_leaves_the_default_as_it_is(api, monkeypatch):
    monkeypatch.setenv("TALKLOOM_MODEL", "big")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://me:secret@127.0.0.1:1/v1?key=secret")
    status = api("post", PATH, **VALID, fallback="environment")
    assert (status["connected"]["source"], "secret" in json.dumps(status)) == ("environment", False)
    assert api("put", "/model/default", name="a")["connected"]["name"] == "a"
    api("post", PATH, 409, **VALID)
    api("put", PATH, 422, **VALID | {"name": "environment"})
    api("delete", f"{PATH}/environment", 422)
    api("put", PATH, 404, **VALID | {"name": "b"})


def test_of_a_managed_connection_only_the_fallback_and_the_deadline_change(api):
    save_connection(Connection("http://127.0.0.1:2/v1", "own", "key", name="local", managed=True))
    api("post", PATH, **VALID)
    api("put", PATH, **VALID | {"name": "local"}, api_key="other", fallback="a", deadline=30)
    local = list_connections()["local"]
    assert (local.model, local.api_key, local.fallback, local.deadline) == ("own", "key", "a", 30)
    api("delete", f"{PATH}/local", 422)


def test_any_address_from_azures_portal_becomes_its_v1_address(api):
    pasted = "https://mine.openai.azure.com/openai/deployments/chat/chat/completions?api-version=2025-01-01"
    status = api("post", PATH, **VALID | {"base_url": pasted}, provider="azure")
    assert status["connected"]["base_url"] == "https://mine.openai.azure.com/openai/v1"


URLS = ["localhost/v1", "file:///v1", "http://[", "http://a:port", "http://me:key@localhost", "http://localhost?key=k"]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        *(({"base_url": url}, "URL") for url in URLS),
        ({"name": "a/b"}, "letters, digits"),
        ({"name": "environment"}, "of the environment"),
        ({"model": " "}, "Name the model"),
        ({"deadline": 0}, "1 to 600 seconds"),
        ({"context_size": 8}, "512 to"),
        ({"fallback": "a"}, "circle"),
    ],
)
def test_bad_settings_are_refused_with_the_cause(api, bad, cause):
    assert cause in api("post", PATH, 422, **VALID | bad)["detail"]
