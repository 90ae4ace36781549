"""Turns NLU data and the pipeline into a bot's intents and entities."""

from collections.abc import Iterable

from runtime.rasa.known import Json, Known
from runtime.rasa.language.data import Data, data_of
from runtime.rasa.language.entities import entities_of
from runtime.rasa.language.pipeline import pipeline_of
from runtime.rasa.language.room import fit
from runtime.rasa.names import as_name, unused
from runtime.rasa.report import Report
from runtime.rasa.source import Item


def language_of(nlu: list[Item], pipeline: list[Item], known: Known, report: Report) -> Json:
    """The settings `intents` and `entities`."""
    data, components = data_of(nlu, report), pipeline_of(pipeline, report)
    annotated = (annotation.entity for example in data.examples for annotation in example.annotations)
    extracted = [name for name in (*data.patterns, *data.lookups) if name in known.entities or name in data.entities]
    names = _names([*annotated, *extracted, *components.dimensions, *components.spacy], known.entities)
    intents, entities = _intents(data, known), entities_of(names, data, components, known, report)
    fit(intents, entities, data, names, report)
    return {"intents": list(intents.values()), "entities": entities}


def _names(used: Iterable[str], declared: dict[str, str]) -> dict[str, str]:
    names, taken = dict(declared), set(declared.values())
    for name in used:
        if name not in names:
            names[name] = unused(as_name(name), taken)
            taken.add(names[name])
    return names


def _intents(data: Data, known: Known) -> dict[str, Json]:
    """By Rasa's names."""
    names = _names((name.partition("/")[0] for name in data.intents), known.intents)
    for name in data.intents:
        base, _, topic = name.partition("/")
        if name not in names:
            names[name] = unused(as_name(f"{names[base]}/{topic}"), set(names.values()))
    texts: dict[str, dict[str, None]] = {}
    for example in data.examples:
        texts.setdefault(example.intent, {})[example.text] = None
    return {
        name: {"name": ours, **({"examples": list(texts[name])} if name in texts else {})}
        for name, ours in names.items()
    }
