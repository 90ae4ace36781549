"""Names of fields and slots that the bot does not have."""

import ast
from collections.abc import Iterator

from runtime.translation import tr
from scripts_store.assist.lint.keys import Key, key_in
from scripts_store.assist.lint.tree import Tree, closest, is_named, text_in
from scripts_store.assist.messages import Hint, KnownSlot
from scripts_store.assist.roles import Roles


def unknown_fields(tree: Tree, roles: Roles, fields: dict[str, KnownSlot]) -> Iterator[Hint]:
    keys = [key for node in tree.nodes if (key := key_in(node, lambda owner: is_named(owner, roles.answers)))]
    added = {key.name for key in keys if key.use == "write"} | set(_keys_made_elsewhere(tree, roles))
    # A script that names no field of the form is a starting point that still waits for the author's own names.
    is_adapted = any(key.name in fields for key in keys)
    named = [key for key in keys if key.name not in added] + list(_blamed_fields(tree))
    for key in named:
        if key.name not in fields and ((meant := closest(key.name, fields)) or key.use == "read" or is_adapted):
            message = tr("The form has no field `{name}`.", name=key.name)
            yield tree.unknown_name(key.node, "unknown-field", message, key.name, meant)


def misspelt_slots(tree: Tree, roles: Roles, slots: dict[str, KnownSlot]) -> Iterator[Hint]:
    """Scripts can make slots under any name, so only one that is close to a known name counts."""

    def is_slots(node: ast.AST) -> bool:
        of_tracker = isinstance(node, ast.Attribute) and node.attr == "slots" and is_named(node.value, roles.trackers)
        return of_tracker or is_named(node, roles.slot_dicts)

    keys = [key for node in tree.nodes if (key := key_in(node, is_slots) or _asked_slot(node, roles))]
    known = slots.keys() | {key.name for key in keys if key.use == "write"}
    for key in keys:
        if key.name not in known and (meant := closest(key.name, slots, cutoff=0.8)):
            message = tr("Nothing in this bot fills a slot `{name}`.", name=key.name)
            yield tree.unknown_name(key.node, "unknown-slot", message, key.name, meant)


def _asked_slot(node: ast.AST, roles: Roles) -> Key | None:
    match node:
        case ast.Call(func=ast.Attribute(value=owner, attr="get_slot"), args=[key, *_]) if name := text_in(key):
            return Key(name, key, "ask") if is_named(owner, roles.trackers) else None
    return None


def _blamed_fields(tree: Tree) -> Iterator[Key]:
    for node in tree.nodes:
        match node:
            case ast.Call(
                func=ast.Name(id="FieldError") | ast.Attribute(attr="FieldError"), args=given, keywords=named
            ):
                for key in given[:1] + [keyword.value for keyword in named if keyword.arg == "field"]:
                    if name := text_in(key):
                        yield Key(name, key, "read")


def _keys_made_elsewhere(tree: Tree, roles: Roles) -> Iterator[str]:
    """What `update`, `|=` or a new dict under the old name may add."""
    for node in tree.nodes:
        match node:
            case (
                ast.Call(func=ast.Attribute(value=changed, attr="update"))
                | ast.Assign(targets=[changed])
                | ast.AugAssign(target=changed)
            ) if is_named(changed, roles.answers):
                yield from (keyword.arg for keyword in tree.nodes if isinstance(keyword, ast.keyword) and keyword.arg)
                dicts = (other for other in tree.nodes if isinstance(other, ast.Dict))
                yield from filter(None, (text_in(key) for other in dicts for key in other.keys))
                return


def fields_as_attributes(tree: Tree, roles: Roles, fields: dict[str, KnownSlot]) -> Iterator[Hint]:
    for node in tree.nodes:
        match node:
            case ast.Attribute(value=ast.Name(id=owner), attr=name) if owner in roles.answers:
                if name in fields and not hasattr(dict, name):
                    meant = f'{owner}["{name}"]'
                    fix = tree.replacing(node, meant, tr("Use square brackets"))
                    yield tree.hint(node, "field-as-attribute", tr("Write this as `{code}`.", code=meant), fix)
