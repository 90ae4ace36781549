from contextlib import closing
from dataclasses import replace
from importlib import import_module

import psycopg
import pytest

from runtime.bot.checks import runnable_bot
from runtime.bot.documents import knowledge_path
from runtime.bot.knowledge_files import digest_of
from runtime.indexing.postgres_storage import PostgresStorage
from runtime.knowledge.indexer import indexed
from runtime.knowledge.library import Library
from runtime.matching.matcher import LocalMatcher
from tests.support.bots import bot_files, flow
from tests.support.chat import Chat


@pytest.fixture(scope="session")
def postgres_storage(postgres):
    url = postgres.new_database()
    with psycopg.connect(url) as session:
        session.execute(import_module("runtime.indexing.migrations.0002_index_tables").TABLES)
    with closing(PostgresStorage(lambda: {"conninfo": url})) as storage:
        yield storage


@pytest.fixture
def library(tmp_path, request):
    library = Library(tmp_path / "indexes", LocalMatcher("off"))
    if getattr(request, "param", None) == "postgresql":
        library.storage = request.getfixturevalue("postgres_storage")
        library.storage.remove("test")
    return library


@pytest.fixture
def bot_knowing(library):
    """A bot with these knowledge files, indexed. By default it answers every message from them."""

    def make(files, flows=None, scripts=None, **settings):
        contents = {name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()}
        flows = flows or {"ask": flow({"type": "knowledge"}, examples=None)}
        texts = bot_files(flows, scripts, fallback_flow="ask", **settings)
        bot = runnable_bot("test", texts | {knowledge_path(name): digest_of(data) for name, data in contents.items()})
        with indexed(library, bot, {digest_of(data): data for data in contents.values()}, lambda done, total: None):
            return bot

    return make


@pytest.fixture
def chat_with(toolbox, chat_model, model_server, library):
    def open_chat(bot, *, model=True):
        return Chat(bot, replace(toolbox.services("test", chat_model if model else None), knowledge=library))

    return open_chat
