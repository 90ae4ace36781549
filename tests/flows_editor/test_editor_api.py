import pytest

from runtime.conversations.connections import default_connection
from runtime.conversations.models import ModelConnection


def test_a_new_bot_can_be_deployed_as_it_is_and_deleted(api):
    assert [api("post", "/bots", name="Käse & Co", language="de")["id"] for _ in range(2)] == ["kase-co", "kase-co-2"]
    assert api("post", "/bots/kase-co/deployments", note="go")["live"] is True
    api("delete", "/bots/kase-co", 204)
    assert [(bot["id"], bot["flow_count"], bot["live_deployment"]) for bot in api("get", "/bots")] == [
        ("kase-co-2", 1, None),
        ("bot", 2, 1),
    ]
    assert api("get", "/bots/kase-co/draft", 404) == {"detail": "There is no bot 'kase-co'."}


def test_the_catalog_says_which_modes_a_node_supports(api):
    catalog = api("get", "/catalog")
    modes = catalog["modes"]
    assert catalog["defaults"] == {"max_attempts": 5, "timeout": 10}
    assert (modes["response"], modes["form"]) == (["default", "stream", "advanced_stream"], ["default", "stream"])


def test_a_model_key_is_write_only_encrypted_and_stays_with_its_server(api, model_server):
    assert api("get", "/model") == {"connected": None}
    status = api("put", "/model", base_url=f" {model_server.url}/chat/completions", model="a", api_key="sk-secret\n")
    assert status["connected"] == {
        "base_url": model_server.url,
        "model": "a",
        "has_key": True,
        "from_environment": False,
    }
    assert "sk-secret" not in ModelConnection.objects.get().encrypted_key

    assert api("post", "/model/test", base_url=model_server.url, model="b")["calls_tools"] is True
    assert model_server.headers[-1]["Authorization"] == "Bearer sk-secret"
    api("put", "/model", base_url=f"{model_server.url}/elsewhere", model="a")
    assert default_connection().api_key == ""
    assert api("delete", "/model") == {"connected": None}


@pytest.mark.parametrize("url", ["localhost/v1", "file:///v1", "http://[", "http://a:port", "http://me:key@localhost"])
def test_an_unusable_model_url_is_refused(api, url):
    assert "URL" in api("put", "/model", 422, base_url=url, model="a")["detail"]
