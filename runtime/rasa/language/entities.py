"""Entities from annotations, synonyms, lookups, regexes and the pipeline."""

from collections import Counter, defaultdict
from functools import cached_property

from runtime.bot import patterns
from runtime.engine.entities.lexicon import Phrases, Spelling
from runtime.engine.entities.words import SMALL_WORDS, shape_of, spelling_of
from runtime.rasa.known import Json, Known
from runtime.rasa.language.contexts import Evidence, labels_of
from runtime.rasa.language.data import Data
from runtime.rasa.language.pipeline import Pipeline
from runtime.rasa.language.regexes import patterns_of
from runtime.rasa.report import Report
from runtime.translation import tr

LONG_LOOKUP = 100  # a shorter one joins the values, where each can be edited
_NEW_AMONG_VALUES = 0.05  # if fewer of the annotations show a value just once, the examples have shown them all
_FEW_VALUES = 5
_OF_A_PERSON = ["my name is _", "i am _", "i'm _", "this is _", "call me _", "ich heiße _", "mein name ist _"]


def entities_of(names: dict[str, str], data: Data, pipeline: Pipeline, known: Known, report: Report) -> list[Json]:
    builder = _Builder(data, pipeline, known, report)
    entities = {name: {"name": ours, **builder.entity(name)} for name, ours in names.items()}
    for name, table in data.patterns.items():
        if name not in names:
            report.left_out(table.where, tr("This regex is only a hint to Rasa's model, and finds nothing here."))
    for name, table in data.lookups.items():
        if name not in names:
            report.left_out(table.where, tr("No entity is named `{name}`, so this lookup finds nothing.", name=name))
    for value, table in data.synonyms.items():
        if value not in builder.used_synonyms:
            report.left_out(table.where, tr("No entity can have the value “{value}” or its synonyms.", value=value))
    return list(entities.values())


class _Builder:
    def __init__(self, data: Data, pipeline: Pipeline, known: Known, report: Report) -> None:
        self._data, self._pipeline, self._known, self._report = data, pipeline, known, report
        self.used_synonyms: set[str] = set()
        self._marked: dict[str, Counter[str]] = {}
        """How often the examples mark each text, by entity."""
        # Rasa's synonyms belong to no entity, and an annotation's value makes one too.
        self._synonyms = {value: dict.fromkeys(line.text for line in t.lines) for value, t in data.synonyms.items()}
        for annotation in (annotation for example in data.examples for annotation in example.annotations):
            self._marked.setdefault(annotation.entity, Counter())[annotation.text] += 1
            if annotation.value != annotation.text:
                self._synonyms.setdefault(annotation.value, {})[annotation.text] = None
        self._synonym_spellings = {v: {*map(spelling_of, (v, *texts))} for v, texts in self._synonyms.items()}
        self._lookups = {
            name: {spelling_of(line.text): line.text for line in reversed(table.lines)}
            for name, table in data.lookups.items()
        }
        self._listed = {spelling_of(text) for texts in self._marked.values() for text in texts}.union(
            *self._lookups.values()
        )

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self._data.examples)

    @cached_property
    def _unmarked(self) -> dict[Spelling, float]:
        """How often the examples use each value for something else. A name in mid-sentence may be an oversight."""
        values, counts = Phrases[Spelling](), defaultdict[Spelling, float](float)
        for spelling in self._listed.union(*self._synonym_spellings.values()):
            values.add(spelling, spelling)
        for example in self._data.examples:
            for first, last, spelling in values.within(example.words):
                if example.marked_words.isdisjoint(range(first, last)) and last - first < len(example.words):
                    counts[spelling] += 0.25 if f" {' '.join(spelling).title()}" in example.text else 1
        return counts

    def entity(self, name: str) -> Json:
        examples, pipeline = self._data.entities.get(name, []), self._pipeline
        found_patterns = patterns_of(name, self._data, pipeline, self._report)
        is_open = name in pipeline.spacy or (pipeline.learns and not found_patterns and self._may_have_more(name))
        values, lookup = self._values(name, found_patterns, is_open)
        contexts = self._evidence.contexts_of(name, examples) if examples else []
        if name in pipeline.spacy and name.startswith("PER"):
            contexts = list(dict.fromkeys([*contexts, *_OF_A_PERSON]))
        entity = {
            "dimension": name if name in pipeline.dimensions else None,
            "pattern": found_patterns[0] if len(found_patterns) == 1 else found_patterns,
            "values": values,
            "lookup": lookup,
            "contexts": contexts,
            "open": is_open,
            "roles": labels_of(name, examples, "role"),
            "groups": labels_of(name, examples, "group"),
        }
        return {key: value for key, value in entity.items() if value}

    def _may_have_more(self, name: str) -> bool:
        slot = self._known.slots.get(name)
        if name in self._pipeline.dimensions or (slot and slot.type in ("categorical", "bool")):
            return False
        marked = [
            it for example in self._data.entities.get(name, ()) for it in example.annotations if it.entity == name
        ]
        counts = Counter(spelling_of(annotation.value) for annotation in marked)
        are_words = all(annotation.value.islower() for annotation in marked)
        if not marked or (are_words and len(counts) <= min(_FEW_VALUES, len(marked) / 2)):  # such as low, medium, high
            return False
        return sum(count == 1 for count in counts.values()) >= _NEW_AMONG_VALUES * len(marked)

    def _values(self, name: str, found_patterns: list[str], is_open: bool) -> tuple[list[str | Json], str]:
        marked, looked_up = self._marked.get(name, Counter()), dict(reversed(self._lookups.get(name, {}).items()))
        uses: Counter[Spelling] = Counter()
        for text, count in marked.items():
            uses[spelling_of(text)] += count
        always_finds = self._pipeline.regex_option("use_lookup_tables")

        def needs_context(spelling: Spelling) -> bool:
            if always_finds and spelling in looked_up:
                return False
            is_number = all(shape_of(word) == "number" for word in spelling)
            is_small = SMALL_WORDS.issuperset(spelling) and uses[spelling] < 2
            # Half, since a word that is marked now and then by mistake does more harm than one that is missed.
            return is_number or is_small or self._unmarked[spelling] > uses[spelling] / 2 + (len(spelling) > 1)

        values: list[str | Json] = []
        spelt: set[Spelling] = set()
        for value, synonyms in self._synonyms.items():
            spellings = self._synonym_spellings[value]
            is_own = any(spelling in uses or spelling in looked_up for spelling in spellings)
            is_matched = any(patterns.matches(pattern, text) for pattern in found_patterns for text in synonyms)
            if is_own or is_matched or (is_open and self._listed.isdisjoint(spellings)):
                self.used_synonyms.add(value)
                spelt |= spellings
                doubtful = [text for text in synonyms if not is_own or needs_context(spelling_of(text))]
                if sure := [text for text in synonyms if text not in doubtful]:
                    values.append({"value": value, "synonyms": sure})
                if doubtful or not sure:
                    values.append({"value": value, "synonyms": doubtful, "needs_context": bool(doubtful)})
                    values += [value] if is_own and not sure and not needs_context(spelling_of(value)) else []
        is_long = len(looked_up) > LONG_LOOKUP
        texts = [(spelling_of(text), text) for text, _ in marked.most_common()]
        texts += [pair for pair in looked_up.items() if pair[0] not in uses and (not is_long or needs_context(pair[0]))]
        for spelling, text in texts:
            is_read = name in self._pipeline.dimensions and any(map(str.isdecimal, text))
            if spelling and spelling not in spelt and not is_read:
                values.append({"value": text, "needs_context": True} if needs_context(spelling) else text)
        spelt.update(spelling for spelling, _ in texts)
        rest = [text for spelling, text in looked_up.items() if spelling not in spelt]
        values += [text for text in rest if "|" in text]
        return values, "|".join(text for text in rest if "|" not in text)
