"""What a worker may use and reach. The warden reads this too, so it imports nothing slow."""

import json
import os
from dataclasses import asdict, dataclass

from runtime.translation import tr

MEMORY_BYTES = 2 * 2**30
FILE_BYTES = 32 * 2**20
SCRATCH_BYTES = 64 * 2**20
SCRATCH_ENTRIES = 500
SCRATCH_FOLDERS = 50
OPEN_FILES = 1024
PROCESSES = 8
THREADS = 64

PACKAGES_SETTING = "TALKLOOM_SCRIPT_PACKAGES"
_VARIABLE = "TALKLOOM_WORKER_SETUP"


@dataclass(frozen=True)
class Setup:
    """Travels from the server, through the warden, to the fork server. Every worker can read it."""

    reachable: list[tuple[str, int | None]]
    """Networks, each with the one port that is open there, or None for all."""
    packages: str | None
    scratch_root: str
    readable: list[str] | None = None
    """None where the kernel cannot confine."""

    def as_environment(self) -> dict[str, str]:
        return {_VARIABLE: json.dumps(asdict(self))}

    @classmethod
    def from_environment(cls) -> "Setup":
        return cls(**json.loads(os.environ.pop(_VARIABLE)))


def too_much_memory() -> str:
    return tr("A script's worker has at most {limit} GB of memory.", limit=MEMORY_BYTES // 2**30)


def scratch_full() -> str:
    return tr(
        "A script's working folder holds at most {entries} files in {folders} folders, "
        "of {each} MB each and {total} MB in all.",
        folders=SCRATCH_FOLDERS,
        entries=SCRATCH_ENTRIES,
        each=FILE_BYTES // 2**20,
        total=SCRATCH_BYTES // 2**20,
    )
