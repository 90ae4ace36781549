"""Brings a file into the folder, from the hub or in pieces from a browser. One is under way at a time."""

import hashlib
import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import closing
from contextvars import copy_context
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from runtime.local_model import header, hub
from runtime.local_model.folder import ModelFolder
from runtime.local_model.problems import Problem, cut_short, disk_failure, disk_failures_as_problems
from runtime.translation import tr

log = logging.getLogger(__name__)

RETRY_SECONDS = (0.2, 2, 5, 15)
"""The waits between tries that bring nothing."""
UPLOAD_SILENCE_SECONDS = 15


class Transfer(BaseModel):
    """It is kept on disk, beside the bytes so far."""

    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    name: str
    size: int
    source: hub.HubFile | None = None
    """None for an upload."""
    modified: int | None = None
    """When an upload's file was last changed, which tells it from another of its name and size."""


class Progress(BaseModel):
    id: str
    name: str
    kind: Literal["download", "upload"]
    state: Literal["moving", "checking", "interrupted"]
    received: int
    size: int


class Transfers:
    def __init__(self, folder: ModelFolder, on_arrival: Callable[[str], None]) -> None:
        self._folder, self._on_arrival = folder, on_arrival
        self._lock = threading.RLock()
        self._current = folder.read_note(Transfer)
        self._downloading = False
        self._last_piece: float | None = None
        self.problem: Problem | None = None
        """What interrupted or ended the last download, or kept a file that has arrived from starting."""

    def progress(self) -> Progress | None:
        with self._lock:
            if not (transfer := self._current):
                return None
            received = self._received(transfer)
            return Progress(
                id=transfer.id,
                name=transfer.name,
                kind="download" if transfer.source else "upload",
                state="interrupted" if not self._active else "moving" if received < transfer.size else "checking",
                received=received,
                size=transfer.size,
            )

    def download(self, file: hub.HubFile) -> None:
        self._folder.check_new_name(file.name)
        found = hub.look_up(file)
        with self._lock:
            self._begin(Transfer(name=found.name, size=found.size, source=found))
            self.resume_download()

    def resume_download(self) -> None:
        with self._lock:
            if (transfer := self._current) and transfer.source and not self._downloading:
                self._downloading, self.problem = True, None
                work = [self._download, transfer, transfer.source]
                threading.Thread(target=copy_context().run, args=work, daemon=True).start()

    def begin_upload(self, name: str, size: int, modified: int) -> None:
        """The same file continues where it was interrupted."""
        self._folder.check_new_name(name)
        with self._lock:
            self._begin(Transfer(name=name, size=size, modified=modified))
            self._last_piece = time.monotonic()

    def add_piece(self, transfer_id: str, offset: int, data: bytes) -> None:
        """A piece that is not the next is ignored, so a browser may repeat one, and goes on from `progress`."""
        with self._lock:
            if not (transfer := self._current) or transfer.source or transfer.id != transfer_id:
                raise Problem(lambda: tr("The upload was cancelled."))
            self._last_piece = time.monotonic()
            if offset != self._received(transfer):
                return
            try:
                self._append(transfer, data)
                if self._received(transfer) == transfer.size:
                    self._put_in_place(transfer)
            except Problem:
                self.cancel()
                raise

    def cancel(self) -> None:
        """A download's thread notices when it next has something to write."""
        with self._lock:
            if self._current:
                self._part(self._current).unlink(missing_ok=True)
                self._folder.remove_note(Transfer)
            self._current, self._downloading, self._last_piece, self.problem = None, False, None, None

    def forget_problem(self) -> None:
        with self._lock:
            if not self._current:
                self.problem = None

    @property
    def _active(self) -> bool:
        uploading = self._last_piece is not None and time.monotonic() - self._last_piece < UPLOAD_SILENCE_SECONDS
        return self._downloading or uploading

    def _begin(self, transfer: Transfer) -> None:
        current, self.problem = self._current, None
        if current and current == transfer.model_copy(update={"id": current.id}):
            return self._folder.check_room(current.size - self._received(current))
        if current and self._active:
            raise Problem(lambda: tr("{name} is still on its way. Wait for it, or cancel it.", name=current.name))
        self._folder.check_room(transfer.size, freed=self._received(current) if current else 0)
        self.cancel()
        self._folder.write_note(transfer)
        self._current = transfer
        return None

    def _download(self, transfer: Transfer, source: hub.HubFile) -> None:
        try:
            self._fetch(transfer, source)
            if source.sha256 and _sha256(self._part(transfer)) != source.sha256:
                raise cut_short(transfer.name)
            with self._lock:
                self._check_wanted(transfer)
                self._put_in_place(transfer)
        except (Problem, OSError) as error:
            self._give_up(transfer, error)

    def _fetch(self, transfer: Transfer, source: hub.HubFile) -> None:
        waits = iter(RETRY_SECONDS)
        while (offset := self._received(transfer)) < transfer.size:
            self._check_wanted(transfer)
            try:
                with closing(hub.read(source, offset)) as stream:
                    for data in stream:
                        self._append(transfer, data)
                if self._received(transfer) == offset:
                    raise cut_short(transfer.name)
            except hub.Interrupted:
                if self._received(transfer) > offset:
                    waits = iter(RETRY_SECONDS)
                if (wait := next(waits, None)) is None:
                    raise
                time.sleep(wait)

    def _give_up(self, transfer: Transfer, error: Problem | OSError) -> None:
        with self._lock:
            if transfer is not self._current:
                return
            log.warning("The download of %s failed: %s", transfer.name, error)
            if not isinstance(error, hub.Interrupted | OSError):  # those two leave bytes that are worth keeping
                self.cancel()
            self._downloading, self.problem = False, error if isinstance(error, Problem) else disk_failure(error)

    def _append(self, transfer: Transfer, data: bytes) -> None:
        with self._lock:
            self._check_wanted(transfer)
            with self._part(transfer).open("a+b") as part:
                if part.tell() + len(data) > transfer.size:
                    raise Problem(lambda: tr("{name} is longer than was announced.", name=transfer.name))
                part.write(data)
                part.seek(0)
                if len(start := part.read(len(header.MAGIC))) == len(header.MAGIC):
                    header.check_start(transfer.name, start)

    def _put_in_place(self, transfer: Transfer) -> None:
        header.trained_context(self._part(transfer), transfer.name)
        self._folder.check_new_name(transfer.name)
        self._part(transfer).replace(self._folder.path / transfer.name)
        self.cancel()
        try:  # still under the lock, so that nobody sees a moment in which nothing is under way
            with disk_failures_as_problems():
                self._on_arrival(transfer.name)
        except Problem as problem:
            self.problem = problem

    def _check_wanted(self, transfer: Transfer) -> None:
        if transfer is not self._current:
            raise Problem(lambda: tr("The download was cancelled."))

    def _part(self, transfer: Transfer) -> Path:
        return self._folder.own / f"{transfer.id}.part"

    def _received(self, transfer: Transfer) -> int:
        part = self._part(transfer)
        return part.stat().st_size if part.exists() else 0


def _sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
