"""Between the text of a file and its content as the editor holds it."""

import re

from runtime.bot import documents
from runtime.bot.model import Flow, Settings
from runtime.bot.problems import FaultyBot
from runtime.testing.document import TestDocument, read_document, write_document

Content = Settings | Flow | TestDocument | str


def content_of(path: str, text: str) -> Content:
    """Raises FaultyBot."""
    if path == documents.SETTINGS_PATH:
        return documents.parse(Settings, path, text)
    if documents.flow_id_of(path) is not None:
        return documents.parse(Flow, path, text)
    return read_document(path, text) if documents.is_test(path) else text


def text_of(path: str, content: Content | None, earlier_text: str | None) -> str | None:
    """Raises FaultyBot for a file that no bot can hold, or that would not open again."""
    if content is None:
        return None
    if isinstance(content, str):
        text = re.sub(r"\r\n?", "\n", content)  # as it is read from a folder
    elif isinstance(content, TestDocument):
        text = write_document(content, path, earlier_text)
    else:
        text = documents.write(content, path, earlier_text)
    if problem := documents.file_problem(path, text):
        raise FaultyBot([problem])
    content_of(path, text)
    return text
