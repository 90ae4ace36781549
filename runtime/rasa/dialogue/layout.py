"""Places a flow's cards from top to bottom. The sizes are those of the editor's `layout.ts`."""

from graphlib import TopologicalSorter

from runtime.rasa.known import Json

CARD_WIDTH, GAP, ROW, GRID = 224, 40, 28, 8
MAX_FIELD_ROWS = 6


def height_of(node: Json) -> int:
    rows = 1 if node["type"] == "form" else len(_side_exits(node))
    summaries = {"form": 22 * min(len(node.get("fields", ())), MAX_FIELD_ROWS), "condition": ROW, "wait": ROW}
    return 44 + (summaries | {"response": 40 + ROW}).get(str(node["type"]), 20) + ROW * rows


def _side_exits(node: Json) -> list[str | None]:
    return [way.get("next") for way in node.get("branches") or node.get("options") or ()]


def lay_out(nodes: list[Json]) -> None:
    """What follows a card stays in its column. Each branch and option opens a new one, as they leave at the side."""
    by_id = {node["id"]: node for node in nodes}
    columns: dict[str, int] = {}
    above: dict[str, list[str]] = {name: [] for name in by_id}
    path: list[str] = []
    pending: list[tuple[str, int, bool]] = [(nodes[0]["id"], 0, True)]
    last_column = 0
    while pending:
        name, depth, is_straight = pending.pop()
        del path[depth:]
        if name not in path:
            above[name] += path[-1:]
        if name in columns:
            continue
        last_column += not is_straight
        columns[name] = last_column
        path.append(name)
        pending += [(target, depth + 1, False) for target in _side_exits(by_id[name]) if target]
        pending += [(target, depth + 1, True) for target in [by_id[name].get("next")] if target]
    for name in TopologicalSorter(above).static_order():
        y = max((by_id[other]["position"]["y"] + height_of(by_id[other]) + GAP for other in above[name]), default=0)
        by_id[name]["position"] = {"x": columns[name] * (CARD_WIDTH + GAP), "y": y + -y % GRID}
