"""Whether the packages of an extra are installed, and how to install them."""

import shlex
import sys
from importlib import invalidate_caches
from importlib.util import find_spec
from typing import Literal

_MODULES = {"embeddings": "fastembed", "local": "xllamacpp"}


def install_command(extra: Literal["embeddings", "local"]) -> str | None:
    """For the very environment that runs this server; None if nothing is missing."""
    if find_spec(_MODULES[extra]):
        return None
    invalidate_caches()  # so that the next look finds it, with no restart
    python = sys.executable
    installer = [python, "-m", "pip", "install"] if find_spec("pip") else ["uv", "pip", "install", "--python", python]
    return shlex.join([*installer, f"talkloom[{extra}]"])
