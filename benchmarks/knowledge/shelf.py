"""A bot of nothing but knowledge, indexed as the commands do it."""

from runtime.bot.knowledge_files import digest_of
from runtime.bot.model import FORMAT, Bot, Settings
from runtime.knowledge.indexer import indexed


def indexed_bot(library, files, language="en", *, embed=True):
    knowledge = {name: digest_of(content) for name, content in files.items()}
    settings = Settings(format=FORMAT, name="Benchmark", language=language)
    bot = Bot(id="benchmark", settings=settings, flows={}, scripts={}, knowledge=knowledge)
    contents = {knowledge[name]: content for name, content in files.items()}
    with indexed(library, bot, contents, (lambda done, total: None) if embed else None):
        return bot
