"""A test as the editor holds it."""

from pydantic import BaseModel


class TestDocument(BaseModel):
    text: str


def read_document(path: str, text: str) -> TestDocument:
    return TestDocument(text=text)


def write_document(document: TestDocument, path: str, earlier_text: str | None) -> str:
    return document.text
