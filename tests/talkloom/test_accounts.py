import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from talkloom.accounts.first_account import setup_path
from talkloom.api import editor_api
from tests.support.clients import PASSWORD

pytestmark = pytest.mark.django_db


def post(client, path, **body):
    return client.post(f"/api/editor{path}", body, content_type="application/json")


def set_up(client, **changes):
    account = {"token": setup_path().partition("#")[2], "username": "ada", "password": PASSWORD}
    return post(client, "/setup", **account | changes)


def routes():
    for path, methods in editor_api.get_openapi_schema()["paths"].items():
        yield from ((method, re.sub(r"\{\w+\}", "1", path)) for method in methods)


def test_the_link_works_once_signs_in_and_brings_the_examples(client):
    assert client.get("/api/editor/session").json() == {
        "username": None,
        "needs_setup": True,
        "administrator": False,
        "roles": {},
    }
    assert set_up(client).json() == {"username": "ada", "needs_setup": False, "administrator": True, "roles": {}}
    assert {bot["id"]: bot["live_deployment"] for bot in client.get("/api/editor/bots").json()} == {
        "guesthouse": 1,
        "lastenrad": 1,
    }
    assert set_up(Client(), username="eve").status_code == 403


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"token": "guess"}, "link is wrong"),
        ({"password": "short"}, "too short"),
        ({"username": "a b"}, "valid username"),
    ],
)
def test_a_bad_attempt_makes_no_account(client, changes, cause):
    assert cause in set_up(client, **changes).json()["detail"]
    assert not User.objects.exists()


def test_signing_in_and_out(client):
    User.objects.create_user("ada", password=PASSWORD)
    assert post(client, "/session", username="ada", password="wrong").status_code == 400
    assert post(client, "/session", username="ada", password=PASSWORD).json()["username"] == "ada"
    client.delete("/api/editor/session")
    assert client.get("/api/editor/bots").status_code == 401


def test_every_write_needs_the_csrf_token(admin_user):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)
    statuses = {route: getattr(client, route[0])(route[1]).status_code for route in routes() if route[0] != "get"}
    assert set(statuses.values()) == {403}, statuses


def test_every_answer_has_a_schema_for_the_editors_types():
    paths = editor_api.get_openapi_schema()["paths"]
    answers = {(path, method): route["responses"] for path in paths for method, route in paths[path].items()}
    assert [route for route, found in answers.items() if 204 not in found and "content" not in found[200]] == []
