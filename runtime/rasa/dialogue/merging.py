"""Merges the nodes that behave alike, and drops each branch and option that changes nothing."""

from collections.abc import Hashable
from dataclasses import replace

from runtime.rasa.dialogue.graph import Node


def merged(nodes: list[Node]) -> tuple[list[Node], list[int]]:
    """The new nodes, and the new number of each old one. All count as alike until they prove different."""
    labels = [(node.kind, node.form, *node.does.values()) for node in nodes]
    classes = [0] * len(nodes)
    while True:
        numbers: dict[Hashable, int] = {}
        refined = []
        for number in range(len(nodes)):
            acting, ways = _essence(nodes, number, classes)
            behaviour = (classes[number], labels[acting], classes[nodes[acting].next], *ways)
            refined.append(numbers.setdefault(behaviour, len(numbers)))
        if refined == classes:
            break
        classes = refined
    kept: list[Node] = []
    for number in range(len(nodes)):
        if classes[number] == len(kept):
            acting, ways = _essence(nodes, number, classes)
            kept.append(replace(nodes[acting], next=classes[nodes[acting].next], ways=ways, usual={}))
    return kept, classes


def _essence(nodes: list[Node], number: int, classes: list[int]) -> tuple[int, list[tuple[str, int]]]:
    """The first node from here that does something, and those of its ways that matter."""
    node = nodes[number]
    ways = [(label, classes[target]) for label, target in node.ways]
    if node.kind == "condition":
        while ways and ways[-1][1] == classes[node.next]:
            ways.pop()
        if not ways:
            return _essence(nodes, node.next, classes)
    elif node.usual:
        ways = [(intent, to) for intent, to in ways if intent not in node.usual or classes[node.usual[intent]] != to]
    return number, ways
