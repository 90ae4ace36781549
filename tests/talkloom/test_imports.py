"""Imports are most of the time that a start takes, and of an idle server's memory."""

import re

import pytest

from tests.support.bots import bot_files, flow, form, write_files
from tests.support.clients import ApiConversation, http
from tests.support.product import Server

ON_FIRST_USE = {
    *("aiohttp", "httpx2", "openai", "huggingface_hub", "fastembed", "numpy", "apsw", "pypdfium2", "openpyxl"),
    *("celery", "psycopg", "redis", "prometheus_client", "jedi", "phonenumbers", "email_validator", "sandlock"),
    *("runtime.rasa", "talkloom.api", "talkloom.history.admin"),
}
FIELDS = {"guests": {"type": "integer", "validator": {"script": "guests.py"}}}
BOT = bot_files({"book": flow(form(FIELDS))}, {"guests.py": "raise ValueError('Too many.')"}, understanding="rules")


def check_imports(log, needed, *unneeded):
    modules = set(re.findall(r"^import time:.*\| +(\S+)$", log, re.MULTILINE))
    assert needed in modules
    assert not modules & {*ON_FIRST_USE, *unneeded}


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path, PYTHONPROFILEIMPORTTIME="1")
    yield server
    server.kill()


def test_commands_and_a_server_that_answers_users_import_only_what_they_need(server):
    folder = write_files(server.folder / "bot", BOT)
    check_imports(server.run("--help").stderr, "argparse", "django", "pydantic")
    check_imports(server.run("check", folder).stderr, "runtime.bot.checks", "django", "runtime.engine.loop")
    check_imports(server.run("import", folder, "--deploy").stderr, "runtime.bot.checks", "twisted")
    key = server.run("key")
    check_imports(key.stderr, "django", "twisted", "runtime.bot.model", "runtime.engine")

    conversation = ApiConversation(server, key.stdout.strip(), "bot")
    conversation.send("/book")
    assert "Too many." in conversation.texts("40")[0]
    assert conversation.stored()["messages"]
    http.get(f"{server.url}/chat/bot")
    check_imports(server.log, "runtime.widget.views", "twisted.internet._sslverify")
