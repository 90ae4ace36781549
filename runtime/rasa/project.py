"""Tells what each file of a project is for, by its keys, as Rasa does."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from runtime.bot.problems import FaultyBot, Problem
from runtime.bot.yaml_reading import UnreadableYaml
from runtime.rasa import domain, shapes
from runtime.rasa.files import OLD_DATA_SUFFIXES, Contents
from runtime.rasa.reading import load
from runtime.rasa.report import Report
from runtime.rasa.source import Item, Where, empty_item
from runtime.translation import tr

DATA_KEYS = ("nlu", "rules", "stories")
CONFIG_KEYS = ("language", "pipeline", "policies", "recipe", "assistant_id")
_KINDS = {
    "domain": ("intents", "entities", "slots", "forms", "actions", "session_config", "templates"),
    "data": (*DATA_KEYS, "responses", "flows"),
    "config": ("pipeline", "policies", "recipe"),
    "endpoints": ("action_endpoint",),
    "credentials": (),
}
_TOP_KEY = re.compile(r"""(?:^|\r)["']?(\w+)["']? *:""", re.MULTILINE)


@dataclass
class Project:
    name: str
    config: Item = field(default_factory=lambda: empty_item(Where("config.yml", 1)))
    endpoints: Item = field(default_factory=lambda: empty_item(Where("endpoints.yml", 1)))
    credentials: Item = field(default_factory=lambda: empty_item(Where("credentials.yml", 1)))
    documents: list[Item] = field(default_factory=list)
    """Of the domain and the data, those in the usual places first."""

    def all_of(self, key: str, report: Report) -> list[Item]:
        return [item for document in self.documents for item in shapes.items(document, key, report)]


def project_of(name: str, contents: Contents, report: Report) -> Project:
    """Raises FaultyBot."""
    kinds = {path: kind for path, content in contents.items() if (kind := _kind_of(path, content))}
    root = _root_of(name, kinds)
    inside = {path.relative_to(root): kind for path, kind in kinds.items() if root in path.parents}
    project, judge = Project(root.name or name), _Judge(inside, contents.get(root / "config.yml", b""))
    for path in sorted(inside, key=lambda path: (not _is_usual(path, inside[path]), len(path.parts), path)):
        if reason := judge.reason_to_pass_over(path):
            report.left_out(Where(str(path), 1), reason)
        elif inside[path] in ("domain", "data"):
            project.documents.append(document := _read(path, contents[root / path], report))
            shapes.only(document, ("version", "flows", *DATA_KEYS, *domain.KEYS), report)
        else:
            setattr(project, inside[path], _read(path, contents[root / path], report))
    return project


def _kind_of(path: PurePosixPath, content: bytes) -> str | None:
    if path.suffix.lower() in OLD_DATA_SUFFIXES:
        return "old" if "data" in path.parts else None
    keys = set(_TOP_KEY.findall(content.decode("utf-8-sig", "replace")))
    by_keys = (kind for kind, own in _KINDS.items() if not keys.isdisjoint(own))
    by_name = {kind: kind for kind in _KINDS} | dict.fromkeys(DATA_KEYS, "data")
    by_folder = "domain" if "domain" in path.parts[:-1] else "other" if "data" in path.parts else None
    kind = next(by_keys, by_name.get(path.stem.lower(), by_folder))
    is_test = path.name.startswith("test_") or (path.parent.name in ("test", "tests") and "data" not in path.parts)
    return "test" if kind == "data" and is_test else kind


def _home_of(path: PurePosixPath) -> PurePosixPath:
    """The folder of the project that has this file as a part of its domain."""
    usual = (folder for folder in reversed(path.parents) if folder.name.lower() in ("domain", "domains", "data"))
    return next(usual, path).parent


def _outermost(folders: Iterable[PurePosixPath]) -> list[PurePosixPath]:
    folders = set(folders)
    return sorted(folder for folder in folders if folders.isdisjoint(folder.parents))


def _root_of(name: str, kinds: dict[PurePosixPath, str]) -> PurePosixPath:
    homes = {_home_of(path) for path, kind in kinds.items() if kind == "domain"}
    if not homes:
        raise FaultyBot([Problem(file=name, message=tr("there is no Rasa domain in it, such as a domain.yml"))])
    around = {folder for home in homes for folder in home.parents}
    beside = (path.parent if kind == "config" else _home_of(path) for path, kind in kinds.items() if kind in _KINDS)
    roots = _outermost(homes | around.intersection(beside))
    if len(roots) > 1:
        message = tr(
            "it holds several projects ({names}); convert each by itself", names=", ".join(map(str, roots[:5]))
        )
        raise FaultyBot([Problem(file=name, message=message)])
    return roots[0]


def _is_usual(path: PurePosixPath, kind: str) -> bool:
    return PurePosixPath(path.parts[0]).stem.lower() == kind


class _Judge:
    """Passes over what `rasa train` and `rasa run` would not read either."""

    def __init__(self, kinds: dict[PurePosixPath, str], config: bytes) -> None:
        self.kinds, self.chosen = kinds, dict[str, PurePosixPath]()
        has_imports = re.search(rb"(?m)^imports:", config)
        self.usual = set() if has_imports else {kind for path, kind in kinds.items() if _is_usual(path, kind)}
        configured = {path.parent for path, kind in kinds.items() if kind == "config" and len(path.parts) > 1}
        homes = {_home_of(path) for path, kind in kinds.items() if kind == "domain"}
        self.other_projects = configured & homes if "domain" in self.usual else set()

    def reason_to_pass_over(self, path: PurePosixPath) -> str | None:
        kind = self.kinds[path]
        if not self.other_projects.isdisjoint(path.parents):
            return tr("This file belongs to another project; convert that by itself.")
        if kind == "other":
            return tr("No key of Rasa's begins a line of this file, read as UTF-8.")
        if kind == "old":
            return tr("Only YAML is read; `rasa data convert` turns this file into it.")
        if kind == "test":
            return tr("Rasa's tests run no actions or forms. Record conversation tests in the dev chat in their place.")
        if kind in ("domain", "data"):
            is_apart = kind in self.usual and not path.parts[0].lower().startswith(("data", "domain", "response"))
            return (
                tr("This file lies outside {folder}/. Move it there to have it read.", folder=kind)
                if is_apart
                else None
            )
        if (chosen := self.chosen.setdefault(kind, path)) != path:
            return tr("{file} is read in place of this file.", file=chosen)
        return None


def _read(path: PurePosixPath, content: bytes, report: Report) -> Item:
    try:
        return load(content.decode("utf-8-sig"), str(path), report)
    except UnicodeDecodeError:
        problem = Problem(file=str(path), message=tr("the file is not UTF-8 text; save it as UTF-8"))
    except UnreadableYaml as error:
        problem = Problem(file=str(path), line=error.line, message=str(error))
    raise FaultyBot([problem])
