"""The working script that an author starts from, for each kind."""

from functools import cache
from importlib.resources import files
from typing import get_args

from runtime.sdk.kinds import ScriptKind


@cache
def starters() -> dict[ScriptKind, str]:
    folder = files("scripts_store") / "starters"
    return {kind: (folder / f"{kind}.py").read_text(encoding="utf-8") for kind in get_args(ScriptKind)}
