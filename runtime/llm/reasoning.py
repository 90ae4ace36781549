"""Takes <think>…</think> out of a reply, however it is cut. The other chunks pass as the model cut them."""

import re
from typing import Literal

OPEN, CLOSE = "<think>", "</think>"
_TAG = re.compile(f"({OPEN}|{CLOSE})")


class LateReasoning(Exception):
    """A closing tag without an opening one has shown that the text so far was reasoning."""


class ThinkTags:
    def __init__(self, *, starts_inside: bool, can_take_back: bool) -> None:
        self.found: Literal["nothing", "reasoning", "no_opener"] = "nothing"
        # `unsure`: presumably inside, since the chat template has written the opening tag.
        self._place: Literal["before", "unsure", "inside", "after", "reply"] = "unsure" if starts_inside else "before"
        self._can_take_back, self._has_passed_text = can_take_back, False
        self._maybe_tag: list[str] = []
        self._kept: list[str] = []

    def reasoning_came_apart(self) -> None:
        """The server sends reasoning in a field of its own, so the text does not begin with it."""
        if self.found == "nothing":
            self.found = "reasoning"
            if self._place in ("before", "unsure"):
                self._place = "after"

    def feed(self, chunks: list[str]) -> list[str]:
        if not self._maybe_tag and "<" not in "".join(chunks):
            self._keep(chunks)
        else:
            for chunk in chunks:
                self._read(chunk)
        return self._release() if self._place == "reply" and not self._can_take_back else []

    def finish(self, *, is_whole: bool) -> list[str]:
        """Without a closing tag, a text that has come to its own end was no reasoning after all."""
        self._keep(self._maybe_tag)
        return [] if self._place == "unsure" and not is_whole else self._release()

    def _release(self) -> list[str]:
        released, self._kept = self._kept, []
        self._has_passed_text |= bool(released)
        return released

    def _read(self, chunk: str) -> None:
        chunks, self._maybe_tag = [*self._maybe_tag, chunk], []
        *tagged, rest = _TAG.split("".join(chunks))
        for text, tag in zip(tagged[::2], tagged[1::2], strict=True):
            self._keep([text])
            self._open() if tag == OPEN else self._close()
        chunks, tail = [rest] if tagged else chunks, rest[max(rest.rfind("<"), 0) :]
        unfinished = len(tail) if OPEN.startswith(tail) or CLOSE.startswith(tail) else 0
        while unfinished > 0:
            self._maybe_tag.insert(0, chunks.pop())
            unfinished -= len(self._maybe_tag[0])
        self._keep(chunks)

    def _keep(self, chunks: list[str]) -> None:
        for index, chunk in enumerate(chunks if self._place != "inside" else ()):
            if self._place == "reply":
                self._kept += filter(None, chunks[index:])
                return
            if text := chunk.lstrip() if self._place == "after" else chunk:
                self._kept.append(text)
                if self._place != "unsure" and not text.isspace():
                    self._place = "reply"

    def _open(self) -> None:
        if self._place in ("before", "unsure"):
            self._kept.clear()
        self._place = "inside"
        self.found = "reasoning" if self.found == "nothing" else self.found

    def _close(self) -> None:
        if self.found == "nothing":
            self.found = "no_opener"
            if self._has_passed_text:
                raise LateReasoning
            self._kept.clear()
        self._place = "reply" if self._kept or self._has_passed_text else "after"
