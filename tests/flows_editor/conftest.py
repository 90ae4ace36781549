import pytest

from flows_editor.bots import import_and_deploy
from tests.support.bots import action, bot_files, flow, run, text


@pytest.fixture
def deployed(db):
    files = bot_files({"go": flow(run("a.py"), text("first")), "other": flow(text("other"))}, {"a.py": action("pass")})
    return import_and_deploy("bot", files, "ada")
