"""Nodes from the clipboard, where anyone may have put anything."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError
from pydantic import Field, ValidationError

from flows_editor.api.schemas import Schema
from runtime.bot import documents
from runtime.bot.model import Flow
from runtime.bot.nodes import Node
from runtime.bot.problems import FaultyBot
from runtime.conversations.api.json_api import explain
from runtime.sdk.values import json_object
from runtime.translation import tr
from talkloom.teams.guards import Needs

MAX_CHARACTERS = 500_000
MAX_NODES = 1000
MAX_COORDINATE = 10_000_000

router = Router(tags=["clips"], auth=Needs("author"))


class Clip(Schema):
    talkloom: Literal["nodes"]
    nodes: list[Node] = Field(min_length=1, max_length=MAX_NODES)
    scripts: dict[str, str]
    """The code of the scripts that the nodes name and that those import, by path."""


class Clipboard(Schema):
    text: str


@router.post("/clips", response=Clip, exclude_unset=True)
def read_clip(request: HttpRequest, clipboard: Clipboard) -> Clip:
    """The nodes in this text, if a draft can hold them. It stores nothing."""
    if len(clipboard.text) > MAX_CHARACTERS:
        raise HttpError(413, tr("At most {limit:,} characters can be pasted.", limit=MAX_CHARACTERS))
    try:
        clip = Clip.model_validate(json_object(clipboard.text))
        _try_saving(clip)
    except ValidationError as error:
        cause = explain(error.errors()[:3])
    except (ValueError, FaultyBot) as error:
        cause = str(error)
    else:
        return clip
    raise HttpError(422, tr("These nodes are damaged: {cause}", cause=cause))


def _try_saving(clip: Clip) -> None:
    if any(max(abs(at.x), abs(at.y)) > MAX_COORDINATE for node in clip.nodes if (at := node.position)):
        raise ValueError(tr("a node lies outside the canvas"))
    path = documents.flow_path("pasted")
    files = {documents.script_path(script): source for script, source in clip.scripts.items()}
    files[path] = documents.write(Flow(nodes=clip.nodes), path)
    if problems := [problem for file, text in files.items() if (problem := documents.file_problem(file, text))]:
        raise FaultyBot(problems)
    documents.parse(Flow, path, files[path])
