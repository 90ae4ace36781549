import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from flows_editor.bots import import_and_deploy
from runtime.conversations import keys
from runtime.conversations.models import ApiKey
from tests.support.bots import bot_files, flow, text

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def chat(client):
    def send(made, bot="bot"):
        url, headers = f"/api/v1/bots/{bot}/conversations/one/messages", {"Authorization": f"Bearer {made['key']}"}
        return client.post(url, {"text": "/go"}, content_type="application/json", headers=headers)

    return send


def test_a_key_is_shown_once_notes_its_use_and_can_be_revoked(person, chat):
    pia = person("pia", bot="publisher")
    made = pia("post", "/bots/bot/keys", name="Shop")
    assert made["key"] not in str(ApiKey.objects.values())
    assert [chat(made, bot).status_code for bot in ("bot", "other", "missing")] == [200, 403, 403]
    assert ApiKey.objects.get().last_used_at is None
    async_to_sync(keys.note_uses)()
    [shown] = pia("get", "/bots/bot/keys")
    assert (shown["name"], shown["bots"], bool(shown["last_used_at"])) == ("Shop", ["bot"], True)
    pia("delete", f"/bots/bot/keys/{shown['id']}")
    assert chat(made).status_code == 401


def test_a_publisher_revokes_a_shared_key_for_their_bot_alone(person, ada, chat):
    pia, shared = person("pia", bot="publisher"), ada("post", "/keys", bots=["bot", "other"])
    ada("post", "/keys")
    [shown] = pia("get", "/bots/bot/keys")
    assert shown["bots"] == ["bot"]
    pia("delete", f"/bots/bot/keys/{ApiKey.objects.get(all_bots=True).id}", 404)
    pia("delete", f"/bots/bot/keys/{shown['id']}")
    assert [chat(shared, bot).status_code for bot in ("bot", "other")] == [403, 200]


def test_a_key_does_not_pass_to_a_later_bot_with_the_same_id(ada, chat):
    made = [ada("post", "/keys", bots=bots) for bots in (["bot"], ["bot", "other"], None)]
    assert [chat(key).status_code for key in made] == [200, 200, 200]
    ada("delete", "/bots/bot")
    import_and_deploy("bot", bot_files({"go": flow(text("new"))}), "ada")
    assert [chat(key).status_code for key in made] == [401, 403, 200]


def test_a_key_has_a_limit_and_an_end_only_if_given_one(ada, chat, monkeypatch):
    limited, free = ada("post", "/keys", per_minute=2, days=1), ada("post", "/keys")
    start_of_minute = time.time() // 60 * 60
    monkeypatch.setattr("runtime.conversations.request_counts.time", SimpleNamespace(time=lambda: start_of_minute + 15))
    assert [chat(key).status_code for key in (limited, free) for _ in range(3)] == [200, 200, 429, 200, 200, 200]
    assert chat(limited).headers["Retry-After"] == "45"
    later = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(keys, "timezone", SimpleNamespace(now=lambda: later))
    assert [chat(key).status_code for key in (limited, free)] == [401, 200]
