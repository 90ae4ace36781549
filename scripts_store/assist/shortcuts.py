"""Two shortcuts inside jedi, which give the same answers sooner. They are why its minor version is pinned."""

from functools import lru_cache
from typing import Any

from jedi.inference.value.instance import SelfAttributeFilter, TreeInstance
from jedi.inference.value.klass import ClassFilter

_with_type_arguments = TreeInstance.get_annotated_class_object


def install() -> None:
    ClassFilter.values = _members
    TreeInstance.get_annotated_class_object = _class_of


def _class_of(instance: Any) -> Any:
    """jedi seeks type variables in all of a constructor's annotations, even if the class has no base to take one."""
    definition = instance.class_value.tree_node
    if definition and definition.type == "classdef" and definition.children[2] == ":":
        return instance.class_value
    return _with_type_arguments(instance)


def _members(class_filter: Any) -> list[Any]:
    """jedi tries every name of the module on each class and base, and `builtins` has thousands."""
    if isinstance(class_filter, SelfAttributeFilter) and class_filter.parent_context.get_root_context().is_stub():
        return []  # a stub assigns nothing to `self`
    spellings = _defined_in(class_filter._parser_scope, class_filter._used_names)
    return [name for spelling in spellings for name in class_filter.get(spelling)]


@lru_cache(maxsize=512)
def _defined_in(class_node: Any, _names_of_module: Any) -> list[str]:
    """The module's table of names is a new one after each edit, so it keeps the cache true."""
    found, waiting = set(), [class_node]
    while waiting:
        node = waiting.pop()
        waiting += getattr(node, "children", ())
        if node.type == "name" and node.is_definition(include_setitem=True):
            found.add(node.value)
    return sorted(found)
