"""The local model as a whole: its files, its process, its address, and what of that outlasts the server."""

import fcntl
import os
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from pydantic import BaseModel

from runtime.extras import install_command
from runtime.local_model import header
from runtime.local_model.folder import ModelFolder
from runtime.local_model.problems import Problem
from runtime.local_model.process import Orders
from runtime.local_model.relay import Relay
from runtime.local_model.supervisor import Supervisor
from runtime.local_model.transfers import Transfers
from runtime.translation import author_language, tr

CONTEXT_TOKENS = 8192
LOADING_WAIT_SECONDS = 60
THREADS_SETTING = "TALKLOOM_LOCAL_THREADS"


class Choice(BaseModel):
    """The file that an author last started."""

    file: str
    context: int
    on: bool
    language: str
    """That author's, for refusals that no request of an author leads to."""


@dataclass(frozen=True)
class Served:
    model: str
    context: int


@dataclass(frozen=True)
class Address:
    url: str
    key: str = field(repr=False)


class Host:
    def __init__(self, path: Path, on_loaded: Callable[[Address, Served], None]) -> None:
        self.folder = ModelFolder(path)
        self.choice = self.folder.read_note(Choice)
        self.transfers = Transfers(self.folder, on_arrival=self.start)
        self.supervisor = Supervisor(
            lambda orders: on_loaded(self.address(), Served(Path(orders.file).stem, orders.context))
        )
        self._key = secrets.token_urlsafe(32)
        self._lock = threading.RLock()
        self._claim: IO[str] | None = None
        self._relay: Relay | None = None

    def claim(self) -> None:
        """Before any change. Of several servers on one data folder, only the first has the local model."""
        with self._lock:
            if self._claim:
                return
            self.folder.make()
            claim = (self.folder.own / "lock").open("w")
            try:
                fcntl.flock(claim, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                claim.close()
                raise Problem(lambda: tr("Another server on this data folder has the local model.")) from None
            self._claim, self._relay = claim, Relay(self._wait_for_port)

    def address(self) -> Address:
        """The same for as long as the server runs."""
        assert self._relay
        return Address(self._relay.url, self._key)

    def resume(self) -> None:
        """Goes on with what was under way when the server last ended. It waits for none of it."""
        if (choice := self.choice) and choice.on:
            try:
                self.supervisor.start(self._orders(choice.file, choice.context))
            except Problem as problem:
                self.supervisor.stop(problem)
        self.transfers.resume_download()

    def start(self, name: str) -> None:
        """A file that is refused leaves the present model running."""
        with self._lock:
            context = min(header.trained_context(self.folder.file(name), name) or CONTEXT_TOKENS, CONTEXT_TOKENS)
            orders = self._orders(name, context)
            self._choose(Choice(file=name, context=context, on=True, language=author_language.get()))
            self.supervisor.start(orders)

    def stop(self) -> None:
        with self._lock:
            self.supervisor.stop()
            if self.choice:
                self._choose(self.choice.model_copy(update={"on": False, "language": author_language.get()}))

    def delete(self, name: str) -> None:
        with self._lock:
            if self.choice and self.choice.file == name:
                self.supervisor.stop()
                self.folder.remove_note(Choice)
                self.choice = None
                if name not in self.folder.sizes():  # someone has taken it away
                    return
            self.folder.file(name).unlink()

    def close(self) -> None:
        """Leaves the notes as they are, for `resume`."""
        self.supervisor.stop()
        if self._relay and self._claim:
            self._relay.close()
            self._claim.close()

    def check_is_installed(self) -> None:
        if command := install_command("local"):
            raise Problem(lambda: tr("llama.cpp is not installed. Run: {command}", command=command))

    def _orders(self, name: str, context: int) -> Orders:
        self.check_is_installed()
        return Orders(str(self.folder.file(name)), context, _threads(), self._key)

    def _choose(self, choice: Choice) -> None:
        self.folder.write_note(choice)
        self.choice = choice

    def _wait_for_port(self) -> int:
        state = self.supervisor.wait_while_loading(LOADING_WAIT_SECONDS)
        if state.port:
            return state.port
        author_language.set(self.choice.language if self.choice else "en")
        if state.phase == "loading":
            raise Problem(lambda: tr("The local model is still loading."))
        if state.phase == "failed":
            raise Problem(lambda: tr("The local model has failed. The Models page shows why."))
        raise Problem(lambda: tr("The local model is stopped. Start it on the Models page."))


def _threads() -> int:
    """-1 leaves the choice to llama.cpp."""
    text = os.environ.get(THREADS_SETTING, "").strip()
    if text and not (text.isdecimal() and 0 < int(text) <= 512):
        raise Problem(lambda: tr("{name} must be a number from 1 to 512.", name=THREADS_SETTING))
    return int(text or -1)
