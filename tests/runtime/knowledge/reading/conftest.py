from pathlib import Path

import pytest

from runtime.knowledge.reading import Unreadable, passages_of


def _passages(name, content):
    return list(passages_of(name, content.encode() if isinstance(content, str) else content))


@pytest.fixture
def read():
    """The heading and the text of each passage."""
    return lambda name, content: [(passage.heading, passage.text) for passage in _passages(name, content)]


@pytest.fixture
def texts():
    return lambda name, content: [passage.text for passage in _passages(name, content)]


@pytest.fixture
def refusal():
    def message(name, content):
        with pytest.raises(Unreadable) as raised:
            _passages(name, content)
        return str(raised.value)

    return message


@pytest.fixture
def saved():
    """Files that LibreOffice saved; `locked.xlsx` was then encrypted with msoffcrypto-tool."""
    return lambda name: (Path(__file__).parent / "saved" / name).read_bytes()
