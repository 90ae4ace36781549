"""Saves an editor's edits. Each file stands by itself, so that trouble with one keeps no other from being saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.db import transaction

from flows_editor import drafts
from flows_editor.contents import Content, text_of
from runtime.bot.problems import FaultyBot, Problem
from talkloom.history.models import FileVersion
from talkloom.history.versions import Writer, lock, saved_at_or_after_step, set_aside


@dataclass(frozen=True)
class Edit:
    base: int | None
    """The version that the edit started from; None if the file did not exist."""
    content: Content | None


@dataclass(frozen=True)
class Clash:
    present: FileVersion | None
    offered: str | None


@dataclass
class Outcome:
    numbers: dict[str, int | None] = field(default_factory=dict)
    """The version that holds each saved edit."""
    clashes: dict[str, Clash] = field(default_factory=dict)
    refused: list[Problem] = field(default_factory=list)


def save_edits(bot_id: str, edits: Mapping[str, Edit], writer: Writer) -> Outcome:
    """However broken their content. An edit of a version that is no longer the latest goes into the history alone."""
    outcome, texts = Outcome(), dict[str, str | None]()
    # Writing YAML is slow, so it happens before the transaction; a change in between makes the edit stale anyway.
    earlier = drafts.draft_texts(bot_id, edits)
    for path, edit in edits.items():
        try:
            texts[path] = text_of(path, edit.content, earlier.get(path))
        except FaultyBot as fault:
            outcome.refused += fault.problems
    with transaction.atomic():
        lock(bot_id)
        versions, taken = drafts.draft_versions(bot_id, texts), {}
        for path, text in texts.items():
            present = versions.get(path)
            if own := saved_at_or_after_step(drafts.table_of(path), bot_id, path, writer):
                outcome.numbers[path] = drafts.number_of(own)  # a repeat, or a save that has been overtaken
            elif _follows_on(present, edits[path].base, text, writer):
                taken[path] = text
            else:
                outcome.clashes[path] = Clash(present, text)
                if text is not None:
                    set_aside(drafts.table_of(path), bot_id, path, text, writer)
        written = drafts.write_files(bot_id, taken, writer)
        if not writer.autosaves:
            drafts.keep_draft(bot_id)
    outcome.numbers |= {path: drafts.number_of(written.get(path)) for path in taken}
    return outcome


def _follows_on(present: FileVersion | None, base: int | None, text: str | None, writer: Writer) -> bool:
    if present and writer.wrote(present):
        return True  # the tab may not know this version's number, if the answer was lost
    return base == drafts.number_of(present) or text == (present.content if present else None)
