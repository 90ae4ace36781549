"""A bot's files as text, by their path in its folder, and the way between them and the model."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from runtime.bot import knowledge_files, yaml_reading, yaml_writing
from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.model import Bot, Flow, Settings
from runtime.bot.nodes import NODE_TYPES
from runtime.bot.parts import Part
from runtime.bot.problems import FaultyBot, Problem
from runtime.translation import tr
from runtime.translation.libraries import reworded

Files = Mapping[str, str]
"""A knowledge file stands here as the SHA-256 of its bytes, which are kept apart."""
Document = TypeVar("Document", bound=Part)

SETTINGS_PATH = "bot.yaml"
MAX_FILE_CHARACTERS = 1_000_000
REMEMBERED_CHARACTERS = 8_000_000
# The editor uses these too, so they are spelt for both Python and JavaScript.
ID_PATTERN = "^[A-Za-zÀ-ɏ0-9][A-Za-zÀ-ɏ0-9_-]{0,79}$"
SCRIPT_PATH_PATTERN = r"^(?:[A-Za-zÀ-ɏ0-9_][A-Za-zÀ-ɏ0-9_ -]{0,119}/){0,5}[A-Za-zÀ-ɏ0-9_][A-Za-zÀ-ɏ0-9_ -]{0,119}\.py$"
_ID, _SCRIPT_PATH = re.compile(ID_PATTERN), re.compile(SCRIPT_PATH_PATTERN)
_TEST_PATH = re.compile(r"tests(?:/\w[\w .,()+&'-]{0,119}){1,6}\.yaml")
_UNION_MEMBER = re.compile(r"function-before\[.*|Choice|EntityValue")


def flow_path(flow_id: str) -> str:
    return f"flows/{flow_id}.yaml"


def script_path(script: str) -> str:
    return f"scripts/{script}"


def path_of_test(name: str) -> str:
    return f"tests/{name}.yaml"


def knowledge_path(name: str) -> str:
    return f"knowledge/{name}"


def knowledge_of(path: str) -> str | None:
    return path.removeprefix("knowledge/") if path.startswith("knowledge/") else None


def knowledge_in(files: Files) -> dict[str, str]:
    return {name: digest for path, digest in sorted(files.items()) if (name := knowledge_of(path))}


def flow_id_of(path: str) -> str | None:
    return path.removeprefix("flows/").removesuffix(".yaml") if path.startswith("flows/") else None


def script_of(path: str) -> str | None:
    return path.removeprefix("scripts/") if path.startswith("scripts/") else None


def name_of_test(path: str) -> str | None:
    return path.removeprefix("tests/").removesuffix(".yaml") if is_test(path) else None


def is_test(path: str) -> bool:
    return path.startswith("tests/")


def _id_rule() -> str:
    return tr("use up to 80 letters, digits, - and _, and start with a letter or digit")


def file_problem(path: str, text: str) -> Problem | None:
    """Why no bot can hold this file, whatever it says."""
    if (flow_id := flow_id_of(path)) is not None and not _ID.fullmatch(flow_id):
        return Problem(file=path, message=tr("{id!r} cannot be a flow's id: {rule}", id=flow_id, rule=_id_rule()))
    if (script := script_of(path)) is not None and not _SCRIPT_PATH.fullmatch(script):
        return Problem(file=path, message=tr("a script's path is made of letters, digits, - and _, and ends in .py"))
    if is_test(path) and not _TEST_PATH.fullmatch(path):
        return Problem(file=path, message=tr("a test's path is made of letters, digits, - and _, and ends in .yaml"))
    if (name := knowledge_of(path)) is not None and (fault := knowledge_files.name_fault(name)):
        return Problem(file=path, message=fault)
    if len(text) > MAX_FILE_CHARACTERS:
        return Problem(file=path, message=tr("the file is longer than {limit:,} characters", limit=MAX_FILE_CHARACTERS))
    return None


def parse_bot(bot_id: str, files: Files) -> Bot:
    """Raises FaultyBot if a file has the wrong shape. Whether the bot can run is for `checks` to say.

    Tests are not read here, so that an outdated one keeps nobody from editing or deploying the bot.
    """
    problems = [problem for path, text in files.items() if (problem := file_problem(path, text))]
    if not _ID.fullmatch(bot_id):
        problems.append(Problem(file=bot_id, message=tr("the folder's name is the bot's id: {rule}", rule=_id_rule())))
    if SETTINGS_PATH not in files:
        problems.append(Problem(file=SETTINGS_PATH, message=tr("the file is missing")))
    if problems:
        raise FaultyBot(problems)

    flows, scripts = {}, {}
    for path, text in sorted(files.items()):
        try:
            if path == SETTINGS_PATH:
                settings = parse(Settings, path, text)
            elif flow_id := flow_id_of(path):
                flows[flow_id] = parse(Flow, path, text)
            elif script := script_of(path):
                scripts[script] = text
        except FaultyBot as fault:
            problems += fault.problems
    if problems:
        raise FaultyBot(problems)
    return Bot(id=bot_id, settings=settings, flows=flows, scripts=scripts, knowledge=knowledge_in(files))


def parse(kind: type[Document], path: str, text: str) -> Document:
    return cast(Document, _parsed(kind, path, text)[0])


# Few of a draft's files change between two saves. A count of files would bound no memory: a file may be huge.
@cached(LRUCache(REMEMBERED_CHARACTERS, getsizeof=lambda entry: entry[1] + 200), key=lambda *given: given, lock=Lock())
def _parsed(kind: type[Part], path: str, text: str) -> tuple[Part, int]:
    try:
        data = yaml_reading.load(text) or {}
        return kind.model_validate(data), len(text)
    except yaml_reading.UnreadableYaml as error:
        raise FaultyBot([Problem(file=path, line=error.line, message=str(error))]) from None
    except ValidationError as error:
        raise FaultyBot(_problems(path, data, error)) from None


def write(document: Settings | Flow, path: str, earlier_text: str | None = None) -> str:
    """The document as YAML, keeping the comments and layout of its earlier text."""
    data = as_data(document)
    if earlier_text is not None:
        earlier = as_data(parse(type(document), path, earlier_text))
        if earlier == data:
            return earlier_text
        for text in yaml_writing.rewrites(earlier_text, earlier, data):
            with suppress(FaultyBot):
                if as_data(parse(type(document), path, text)) == data:
                    return text
    return yaml_writing.dump(data)


def as_data(document: Settings | Flow) -> dict[str, Any]:
    return document.model_dump(mode="json", exclude_unset=True, exclude_none=True)


def _problems(path: str, data: Any, error: ValidationError) -> Iterator[Problem]:
    # Where text or keys are allowed and keys are given, the fault is in those.
    details = error.errors()
    for detail in details:
        if not (detail["loc"][-1:] == ("str",) and len(details) > 1):
            yield _problem(path, data, detail)


def _problem(path: str, data: Any, detail: ErrorDetails) -> Problem:
    location, node_id = tuple(key for key in detail["loc"] if not _UNION_MEMBER.fullmatch(str(key))), None
    if len(location) > 1 and location[0] == "nodes" and isinstance(index := location[1], int):
        node = [node for node in data["nodes"] if node is not None][index]
        node_id = str(node.get("id", index + 1) if isinstance(node, dict) else index + 1)
        location = location[3:]  # past the index and the type that Pydantic puts after it
    return Problem(file=path, node=node_id, location=location, message=_explain(detail, path))


def _explain(detail: ErrorDetails, path: str) -> str:
    given = detail["input"]
    match detail["type"]:
        case "extra_forbidden":
            return _unknown_key(str(detail["loc"][-1]), given, path)
        case "missing":
            return tr("this key is required")
        case "union_tag_invalid" | "union_tag_not_found" if isinstance(given, dict):
            types = ", ".join(NODE_TYPES)
            if not given.get("type"):
                return tr("`type` must be one of {types}", types=types)
            return tr("`type` must be one of {types}, not {given!r}", types=types, given=given["type"])
        case "model_type" | "model_attributes_type" | "union_tag_not_found":
            return tr("expected keys with values, not {given!r:.60}", given=given)
        case "value_error":
            return detail["msg"].removeprefix("Value error, ")
    rule = reworded("pydantic", detail["msg"]).replace("Input should be", "expected")
    return tr("{rule}, not {given!r:.60}", rule=rule, given=given)


def _unknown_key(key: str, value: object, path: str) -> str:
    if value is None and not key.isidentifier():
        return tr("unknown key; inside {{ }}, put text that holds a comma in quotes, and a space after each colon")
    similar = get_close_matches(key.lower(), _known_keys(ConversationTest if is_test(path) else Bot), n=1, cutoff=0.7)
    if similar and similar[0] != key:
        return tr("unknown key; did you mean `{key}`?", key=similar[0])
    return tr("unknown key")


@cache
def _known_keys(whole: type[Part]) -> set[str]:
    schema = whole.model_json_schema()
    parts = [*schema["$defs"].values(), *([] if whole is Bot else [schema])]  # no file holds the keys of Bot itself
    return {key for part in parts for key in part.get("properties", ())}
