"""What differs between two states of a bot."""

from pydantic import BaseModel, Field

from runtime.bot import documents
from runtime.bot.documents import Files
from runtime.bot.model import Flow
from runtime.bot.nodes import Node


class NodeChanges(BaseModel):
    added: list[str]
    changed: list[str]
    removed: list[str]
    only_moved: bool
    """Nothing differs but where the cards lie."""


class Change(BaseModel):
    path: str
    before: str | None
    after: str | None
    nodes: NodeChanges | None = Field(description="For a flow that is on both sides.")


def changes_between(before: Files, after: Files) -> list[Change]:
    paths = sorted(before.keys() | after.keys())
    return [change_of(path, before.get(path), after.get(path)) for path in paths if before.get(path) != after.get(path)]


def change_of(path: str, before: str | None, after: str | None) -> Change:
    nodes = None
    if documents.flow_id_of(path) is not None and before is not None and after is not None:
        nodes = _node_changes(documents.parse(Flow, path, before), documents.parse(Flow, path, after))
    return Change(path=path, before=before, after=after, nodes=nodes)


def _node_changes(before: Flow, after: Flow) -> NodeChanges:
    old, new = before.by_id, after.by_id
    changed = [name for name in new if name in old and _settings(old[name]) != _settings(new[name])]
    same_steps = list(old) == list(new) and not changed and before.trigger == after.trigger
    return NodeChanges(
        added=[name for name in new if name not in old],
        changed=changed,
        removed=[name for name in old if name not in new],
        only_moved=same_steps and any(old[name].position != new[name].position for name in new),
    )


def _settings(node: Node) -> dict[str, object]:
    return node.model_dump(exclude={"position"})
