"""The secrets and variables that a conversation test runs with."""

from dataclasses import replace

from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.model import Bot
from runtime.bot.remembering import remembered
from runtime.bot.value_uses import value_uses
from runtime.engine.server_values import ServerValues


@remembered
def _made_up_secrets(bot: Bot) -> dict[str, str]:
    used = (use.named for use in value_uses(bot))
    return {name: f"made-up-{name}" for kind, name in used if kind == "secret"}


def values_for(bot: Bot, test: ConversationTest, given: ServerValues) -> ServerValues:
    """A secret that is not set is made up: a request to a stand-in needs no real one, so CI need not have it."""
    return replace(
        given, secrets={**_made_up_secrets(bot), **given.secrets}, variables={**given.variables, **test.variables}
    )
