"""Keeps examples and lookups within the size that bot.yaml may have."""

import json

from runtime.bot.documents import MAX_FILE_CHARACTERS
from runtime.rasa.known import Json
from runtime.rasa.language.data import Data
from runtime.rasa.report import Report
from runtime.translation import tr

ROOM = MAX_FILE_CHARACTERS * 3 // 4  # the rest is for responses and slots
_AROUND_A_LINE = 11  # indentation, a dash and quotes
_VALUES_A_LINE = 12


def fit(intents: dict[str, Json], entities: list[Json], data: Data, names: dict[str, str], report: Report) -> None:
    """Cuts the longest lists first, and breaks lookups into lines."""
    lookups = {entity["name"]: entity.pop("lookup").split("|") for entity in entities if "lookup" in entity}
    examples = {name: intent["examples"] for name, intent in intents.items() if "examples" in intent}
    room = ROOM - len(json.dumps(entities, indent=2, ensure_ascii=False)) - sum(len(name) + 30 for name in intents)
    # Examples come first, but leave lookups a third.
    for_lookups = min(sum(_size(values, 2) for values in lookups.values()), room // 3)
    for name, kept in _kept(examples, room - for_lookups, _AROUND_A_LINE).items():
        if kept < len(all_examples := examples[name]):
            intents[name]["examples"] = [all_examples[n * len(all_examples) // kept] for n in range(kept)]
            message = tr("Only {kept:,} of {count:,} examples fit into bot.yaml.", kept=kept, count=len(all_examples))
            report.left_out(data.intents[name], message)
        room -= _size(intents[name]["examples"], _AROUND_A_LINE)
    places = {names[name]: table.where for name, table in data.lookups.items() if name in names}
    by_name = {entity["name"]: entity for entity in entities}
    for name, kept in _kept(lookups, room, 2).items():
        values = lookups[name][:kept]
        lines = (values[start : start + _VALUES_A_LINE] for start in range(0, kept, _VALUES_A_LINE))
        by_name[name]["lookup"] = "".join("|".join(line) + "\n" for line in lines)
        if kept < len(lookups[name]):
            message = tr(
                "Only the first {kept:,} of {count:,} values fit into bot.yaml.", kept=kept, count=len(lookups[name])
            )
            report.left_out(places[name], message)


def _size(texts: list[str], extra: int) -> int:
    return sum(map(len, texts)) + extra * len(texts)


def _kept(lists: dict[str, list[str]], room: int, extra: int) -> dict[str, int]:
    """Each list gets an equal share of what the shorter ones have left."""
    kept = {}
    for done, (size, name) in enumerate(sorted((_size(texts, extra), name) for name, texts in lists.items())):
        share = min(size, max(room, 0) // (len(lists) - done))
        kept[name] = len(lists[name]) * share // size
        room -= share
    return kept
