"""A widget's settings, and the page that follows from them."""

import gzip
import re

import pytest
from django.conf import settings

from flows_editor.bots import import_and_deploy
from runtime.conversations.models import Bot
from runtime.widget import publishing
from runtime.widget.models import Widget
from talkloom.teams.models import AuditEntry
from tests.support.bots import bot_files, flow, text

pytestmark = pytest.mark.django_db(transaction=True)
URL = "/api/editor/bots/bot/widget"


@pytest.fixture(autouse=True)
def _deployed(transactional_db):
    publishing._public.forget()  # it may still hold another test's widget
    import_and_deploy("bot", bot_files({"go": flow(text("Hi"))}, language="de"), "ada")


def save(client, **changes):
    return client.put(URL, client.get(URL).json()["settings"] | changes, content_type="application/json")


def publish(client, published=True):
    return client.put(f"{URL}/publication", {"published": published}, content_type="application/json")


def test_the_page_is_off_until_published_and_only_named_sites_may_frame_it(admin_client, client):
    assert admin_client.get(URL).json()["settings"]["language"] == "de"
    assert client.get("/chat/bot").status_code == 404
    publish(admin_client)
    assert client.get("/chat/bot")["Content-Security-Policy"].endswith("frame-ancestors 'none'")
    save(admin_client, sites=["Example.com/a", "example.com", "*.b.org"], title="</script><b>")
    page = client.get("/chat/bot")
    assert page["Content-Security-Policy"].endswith("frame-ancestors https://example.com https://*.b.org")
    assert "unsafe" not in page["Content-Security-Policy"]
    assert ("<b>" in page.text, "X-Frame-Options" in page, bool(page.cookies)) == (False, False, False)
    publish(admin_client, False)
    assert client.get("/chat/bot").status_code == 404
    actions = AuditEntry.objects.filter(action__startswith="widget").order_by("id").values_list("action", flat=True)
    assert list(actions) == ["widget.published", "widget.changed", "widget.unpublished"]


def test_publishing_needs_a_deployment(admin_client):
    Bot.objects.update(live=None)
    assert "Deploy the bot first" in publish(admin_client).json()["detail"]
    assert not Widget.objects.exists()


def test_settings_that_cannot_work_are_refused(admin_client):
    for cause, changes in {
        "needs a title": {"title": " "},
        "colour": {"colour": "red; x"},
        "Write the privacy notice": {"needs_consent": True},
        "whole address": {"privacy_url": "javascript:alert(1)"},
        "'shop' is no site": {"sites": ["example.com", "shop"]},
        "characters in all": {"sites": [f"{'a' * 60}{number}.com" for number in range(40)]},
    }.items():
        assert cause in save(admin_client, **changes).json()["detail"]
    assert not Widget.objects.exists()


def test_the_secret_is_shown_once_and_stored_encrypted(admin_client, client):
    publish(admin_client)
    secret = admin_client.post(f"{URL}/secret").json()["secret"]
    shown = admin_client.get(URL)
    assert shown.json()["secret"] == "set"
    assert secret not in shown.text + client.get("/chat/bot").text + Widget.objects.get().encrypted_secret
    Widget.objects.update(encrypted_secret="of another key")
    assert admin_client.get(URL).json()["secret"] == "lost"


def test_all_that_a_visitor_loads_is_at_most_50_kb(admin_client, client):
    publish(admin_client)
    page = client.get("/chat/bot").content
    names = re.findall(r'"/static/editor/([^"]+)"', page.decode())
    files = [(settings.EDITOR_DIR / name).read_bytes() for name in names]
    assert sorted(name.rpartition(".")[2] for name in names) == ["css", "js"]
    # Nothing hides behind them, but for the editor's preview.
    assert all(name.startswith(b"preview") for file in files for name in re.findall(rb"[\w-]+\.(?:js|css)[\"'`]", file))
    assert sum(len(gzip.compress(body)) for body in (client.get("/widget.js").content, page, *files)) <= 50_000
