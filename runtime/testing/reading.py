"""Reads the tests among a bot's files."""

from collections.abc import Mapping
from typing import Any

import yaml

from runtime.bot import yaml_reading
from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.documents import Files, is_test, parse_with
from runtime.bot.problems import FaultyBot

Tests = Mapping[str, ConversationTest | FaultyBot]
"""By path. A file that cannot be read stands as its faults, so that the others still run."""


class Unquoted(str):
    """A scalar without quotes. No model says what type a slot or a JSON key has, so 4 and "4" have to differ."""


def read_tests(files: Files) -> Tests:
    tests: dict[str, ConversationTest | FaultyBot] = {}
    for path in sorted(filter(is_test, files)):
        try:
            tests[path] = parse_with(_load, ConversationTest, path, files[path])
        except FaultyBot as fault:
            tests[path] = fault
    return tests


def _load(text: str) -> Any:
    yaml_reading.load(text)  # for its refusals
    return _DataReader(yaml.parse(text, yaml.CBaseLoader)).document()


class _DataReader(yaml_reading._Reader):
    """Also keeps what matters in data alone: quotes, and null in a list."""

    def content(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.SequenceStartEvent):
            return [self.value(child, depth + 1) for child in self.children()]
        value = super().content(event, depth)
        return Unquoted(value) if isinstance(value, str) and not event.style else value
