from dataclasses import replace

import pytest

from runtime.conversations import connections
from runtime.conversations.connections import BadConnection, list_connections, save_connection
from runtime.conversations.models import ModelConnection
from runtime.llm.connection import Connection

pytestmark = pytest.mark.django_db


def named(name, **settings):
    return Connection("http://127.0.0.1:1/v1", "small", name=name, **settings)


def test_a_connection_comes_back_as_it_was_saved_and_its_key_is_stored_encrypted():
    saved = named("a", api_key="sk-secret", provider="llama.cpp", functions="schema", context_size=4096, deadline=9.5)
    save_connection(saved)
    assert list_connections() == {"a": saved}
    assert "sk-secret" not in str(ModelConnection.objects.values().get()) + repr(saved)


def test_the_default_is_the_chosen_one_or_the_environments_or_the_oldest(monkeypatch):
    assert connections.default_connection() is None
    save_connection(named("z"))
    save_connection(named("a"))
    assert list(list_connections()) == ["z", "a"]
    monkeypatch.setenv("TALKLOOM_MODEL", "big")
    assert list(list_connections()) == ["environment", "z", "a"]
    connections.choose_default("a")
    save_connection(named("a", deadline=5))
    assert list(list_connections()) == ["a", "environment", "z"]
    connections.choose_default("environment")
    assert connections.default_connection().model == "big"


def test_a_fallback_exists_and_leads_to_no_circle():
    save_connection(named("a"))
    save_connection(named("b", fallback="a"))
    for fallback, cause in [("b", "a → b → a"), ("a", "a → a"), ("c", "no connection named 'c'")]:
        with pytest.raises(BadConnection, match=cause):
            save_connection(named("a", fallback=fallback))
    connections.remove_connection("a")
    assert list_connections()["b"].fallback is None


def test_a_managed_connection_keeps_what_an_author_has_set():
    save_connection(named("hosted"))
    save_connection(local := named("local", managed=True))
    connections.adjust_connection("local", "hosted", 30)
    save_connection(restarted := replace(local, base_url="http://127.0.0.1:2/v1", api_key="new"))
    assert list_connections()["local"] == replace(restarted, fallback="hosted", deadline=30)
