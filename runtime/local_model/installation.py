"""Whether llama.cpp is installed, and how to install it."""

import shlex
import sys
from importlib import invalidate_caches
from importlib.util import find_spec


def install_command() -> str | None:
    """For the very environment that runs this server; None if nothing is missing."""
    if find_spec("xllamacpp"):
        return None
    invalidate_caches()  # so that the next look finds it, with no restart
    python = sys.executable
    installer = [python, "-m", "pip", "install"] if find_spec("pip") else ["uv", "pip", "install", "--python", python]
    return shlex.join([*installer, "talkloom[local]"])
