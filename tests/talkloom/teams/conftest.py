import pytest
from django.contrib.auth.models import User
from django.test import Client

from flows_editor.bots import import_and_deploy
from talkloom.teams.models import Membership
from tests.support.bots import bot_files, flow, text
from tests.support.clients import PASSWORD


class Person:
    """A browser, signed in if it has an account."""

    def __init__(self, user=None):
        self.user, self.client = user, Client()
        if user:
            self.client.force_login(user)

    def __call__(self, method, path, status=None, /, **body):
        response = getattr(self.client, method)(f"/api/editor{path}", body, content_type="application/json")
        assert response.status_code in ([status] if status else [200, 204]), response.content
        return response.content and response.json()


@pytest.fixture
def person(db):
    """Makes the bots `bot` and `other`. `person("bea", bot="author")` makes an account, and `person()` a stranger."""
    for bot in ("bot", "other"):
        import_and_deploy(bot, bot_files({"go": flow(text("hello"))}), "command line")

    def make(name=None, administrator=False, **roles):
        create = User.objects.create_superuser if administrator else User.objects.create_user
        user = name and create(name, password=PASSWORD)
        Membership.objects.bulk_create(Membership(user=user, bot_id=bot, role=role) for bot, role in roles.items())
        return Person(user)

    return make


@pytest.fixture
def ada(person):
    return person("ada", administrator=True)
