"""The secrets and variables that a conversation test runs with."""

from dataclasses import replace

from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.model import Bot
from runtime.bot.value_uses import value_uses
from runtime.engine.server_values import ServerValues


def values_for(bot: Bot, test: ConversationTest, given: ServerValues) -> ServerValues:
    """A secret that is not set is made up: a request to a stand-in needs no real one, so CI need not have it."""
    used = (use.named for use in value_uses(bot))
    made_up = {name: f"made-up-{name}" for kind, name in used if kind == "secret"}
    return replace(given, secrets={**made_up, **given.secrets}, variables={**given.variables, **test.variables})
