"""The folder of model files. A name from outside is only ever compared with what the folder lists."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from runtime.local_model.problems import Problem
from runtime.translation import tr

SUFFIX = ".gguf"
SPARE_BYTES = 500 * 10**6  # the database is on the same disk

Note = TypeVar("Note", bound=BaseModel)


class ModelFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.own = path / ".talkloom"
        """For notes and unfinished files."""

    def make(self) -> None:
        self.own.mkdir(mode=0o700, parents=True, exist_ok=True)

    def sizes(self) -> dict[str, int]:
        """Of the model files, by name. A link to a file elsewhere counts as one."""
        sizes = {}
        for file in self.path.glob("[!.]*"):
            with suppress(OSError):  # just deleted, or a link to where this user may not look
                if file.suffix.lower() == SUFFIX and file.name.isprintable() and file.is_file():
                    sizes[file.name] = file.stat().st_size
        return sizes

    def file(self, name: str) -> Path:
        if name not in self.sizes():
            raise Problem(lambda: tr("The folder of models has no file {name}.", name=name))
        return self.path / name

    def check_new_name(self, name: str) -> None:
        if not name.lower().endswith(SUFFIX):
            raise Problem(lambda: tr("{name} is not a GGUF file.", name=name))
        if not re.fullmatch(r"\w[\w .,+()-]*", name) or len(name.encode()) > 200:
            raise Problem(lambda: tr("Give the file a short name of letters, digits, dots and dashes."))
        if (self.path / name).exists():
            raise Problem(lambda: tr("{name} is already there. Start it, or delete it first.", name=name))

    def check_room(self, size: int, freed: int = 0) -> None:
        needed, free = (size + SPARE_BYTES) / 1e9, (shutil.disk_usage(self.path).free + freed) / 1e9
        if needed > free:
            raise Problem(
                lambda: tr(
                    "The model needs {needed:,.1f} GB of disk space, and {free:,.1f} GB are free.",
                    needed=needed,
                    free=free,
                )
            )

    def read_note(self, kind: type[Note]) -> Note | None:
        try:
            return kind.model_validate_json(self._note(kind).read_bytes())
        except (OSError, ValidationError):
            return None

    def write_note(self, note: BaseModel) -> None:
        file = self._note(type(note))
        new = file.with_suffix(".new")
        new.write_bytes(note.model_dump_json().encode())
        new.replace(file)

    def remove_note(self, kind: type[BaseModel]) -> None:
        self._note(kind).unlink(missing_ok=True)

    def _note(self, kind: type[BaseModel]) -> Path:
        return self.own / f"{kind.__name__.lower()}.json"
