"""All that jedi may see: the standard library, the packages that scripts are offered, the SDK's outline, and a bot."""

import hashlib
import importlib
import importlib.util
import os
import sys
import sysconfig
from pathlib import Path
from typing import Any

import jedi
import parso

from scripts_store.assist import sdk, shortcuts
from scripts_store.assist.messages import ScriptContext
from scripts_store.assist.typed_copy import OUTLINE

OFFERED_PACKAGES = ("loguru", "aiohttp", "pydantic")
THEIR_DEPENDENCIES = ("annotated_types", "multidict", "pydantic_core", "typing_extensions", "typing_inspection", "yarl")
LANGUAGES = ("en", "de")


class Workspace:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written: dict[Path, dict[str, str]] = {}
        self._environment = jedi.InterpreterEnvironment()
        standard = Path(sysconfig.get_path("stdlib"))
        self._standard = [standard, Path(sysconfig.get_config_var("DESTSHARED") or standard / "lib-dynload")]
        self._packages = [found for name in OFFERED_PACKAGES + THEIR_DEPENDENCIES if (found := _location(name))]
        for package in self._packages:
            _made(folder / "packages" / package.name).symlink_to(package)
        for language in LANGUAGES:
            _made(folder / language / f"{OUTLINE}.py").write_text(sdk.outline(language), "utf-8")
            (folder / language / "shared.py").write_text(f"from {OUTLINE} import {', '.join(sdk.definitions())}\n")
        shortcuts.install()
        jedi.settings.cache_directory = str(folder / "cache")
        jedi.settings.auto_import_modules = []
        jedi.settings.dynamic_params_for_other_modules = False
        jedi.settings.call_signatures_validity = 0  # its cache goes by position, and so outlives an edit

    def script(self, text: str, context: ScriptContext, language: str) -> Any:
        root = self._folder / "bots" / _file_name(context.bot)
        self._write_scripts(root / "scripts", context.scripts)
        path = [self._folder / language, root, self._folder / "packages", *self._standard]
        project = jedi.Project(root, sys_path=path, smart_sys_path=False, load_unsafe_extensions=False)
        # jedi parses only what has changed since it last saw this path.
        unsaved = root / "open" / f"{_file_name(context.script)}.py"
        return jedi.Script(text, path=unsaved, project=project, environment=self._environment)

    def _write_scripts(self, package: Path, scripts: dict[str, str]) -> None:
        written = self._written.get(package, {})
        if not scripts or scripts == written:
            return
        for name in written.keys() - scripts.keys():
            (package / name).unlink(missing_ok=True)
        for name, text in scripts.items() - written.items():
            _made(package / name).write_text(text, "utf-8")
        for folder in sorted(package.rglob("*/"), reverse=True):
            if folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()
        self._written[package] = scripts
        importlib.invalidate_caches()

    def hide_all_else(self) -> None:
        """For the rest of this process, other files seem not to exist.

        A search path alone is not enough: jedi follows relative imports and `sys.path.append`, and lists folders.
        """
        own = [Path(module.__file__ or "").parent for module in (jedi, parso)]
        visible = tuple(f"{path}/" for path in (self._folder, *own, *self._packages))
        standard = tuple(f"{path}/" for path in self._standard)

        def refuse_others(event: str, arguments: tuple[Any, ...]) -> None:
            if event in ("open", "os.listdir", "os.scandir") and not isinstance(arguments[0], int):
                path = os.path.abspath(os.fsdecode(arguments[0] or ".")) + "/"  # noqa: PTH100 (follows no links)
                if not (path.startswith(visible) or (path.startswith(standard) and "-packages/" not in path)):
                    raise FileNotFoundError(path)

        sys.addaudithook(refuse_others)


def _location(module: str) -> Path | None:
    spec = importlib.util.find_spec(module)
    if not (spec and spec.origin):
        return None
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)


def _made(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _file_name(name: str) -> str:
    return "_" + hashlib.sha256(name.encode()).hexdigest()[:16]
