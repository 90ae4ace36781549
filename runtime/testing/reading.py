"""Reads the tests among a bot's files."""

from collections.abc import Mapping

from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.documents import Files, is_test, parse
from runtime.bot.problems import FaultyBot

Tests = Mapping[str, ConversationTest | FaultyBot]
"""By path. A file that cannot be read stands as its faults, so that the others still run."""


def read_tests(files: Files) -> Tests:
    tests: dict[str, ConversationTest | FaultyBot] = {}
    for path in sorted(filter(is_test, files)):
        try:
            tests[path] = parse(ConversationTest, path, files[path])
        except FaultyBot as fault:
            tests[path] = fault
    return tests
