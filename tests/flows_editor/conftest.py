import pytest

from flows_editor.bots import import_and_deploy
from tests.support.bots import action, bot_files, flow, run, text


@pytest.fixture
def deployed(db):
    files = bot_files({"go": flow(run("a.py"), text("first")), "other": flow(text("other"))}, {"a.py": action("pass")})
    return import_and_deploy("bot", files, "ada")


@pytest.fixture
def api(admin_client, deployed):
    def call(method, path, status=200, /, **body):
        response = getattr(admin_client, method)(f"/api/editor{path}", body, content_type="application/json")
        assert response.status_code == status, response.content
        return response.content and response.json()

    return call
