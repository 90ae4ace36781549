"""Turns a bot's script sources into code, under file names that tracebacks and logs can show."""

import importlib.abc
import importlib.machinery
import linecache
import sys
from collections.abc import Sequence
from types import CodeType, FrameType, ModuleType

from runtime.sdk.kinds import ScriptKind, compile_flags

PREFIX = "scripts/"


class Scripts(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """Also serves `from scripts import helpers`."""

    def __init__(self, sources: dict[str, str]) -> None:
        self._sources = sources
        self._code: dict[tuple[str, int], CodeType] = {}

    def code(self, script: str, kind: ScriptKind | None = None) -> CodeType:
        flags = compile_flags(kind)
        if (script, flags) not in self._code:
            source, file = self._sources[script], PREFIX + script
            linecache.cache[file] = len(source), None, [f"{line}\n" for line in source.split("\n")], file
            self._code[script, flags] = compile(source, file, "exec", flags, dont_inherit=True)
        return self._code[script, flags]

    def module(self, script: str) -> ModuleType:
        """A node's script, run once per worker."""
        name = PREFIX + script
        if name not in sys.modules:
            # Dataclasses and Pydantic look their module up while it is still running.
            sys.modules[name] = ModuleType(name)
            try:
                exec(self.code(script), vars(sys.modules[name]))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        top, *parts = fullname.split(".")
        if top != "scripts":
            return None
        folder = "".join(f"{part}/" for part in parts)
        is_package = any(script.startswith(folder) for script in self._sources)
        script = next((s for s in (f"{folder[:-1]}.py", f"{folder}__init__.py") if s in self._sources), None)
        if not (script or is_package):
            return None
        return importlib.machinery.ModuleSpec(fullname, self, loader_state=script, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.loader_state:
            exec(self.code(module.__spec__.loader_state), vars(module))


def script_line(frame: FrameType | None) -> tuple[str, int] | None:
    """The innermost line of a script on the stack."""
    while frame:
        if frame.f_code.co_filename.startswith(PREFIX):
            return frame.f_code.co_filename.removeprefix(PREFIX), frame.f_lineno
        frame = frame.f_back
    return None
