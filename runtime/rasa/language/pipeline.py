"""What a pipeline extracts, and which of its components have no counterpart."""

from dataclasses import dataclass, field
from typing import get_args

from runtime.bot.language import Dimension
from runtime.rasa import shapes
from runtime.rasa.report import Report
from runtime.rasa.source import Item
from runtime.translation import tr

DIMENSIONS: tuple[str, ...] = get_args(Dimension)
SPACY_NAMES = ("PERSON", "PER", "GPE", "LOC", "ORG")
# Matching by examples does their work.
_REPLACED = {
    *("WhitespaceTokenizer", "SpacyTokenizer", "MitieTokenizer", "SpacyNLP", "MitieNLP", "EntitySynonymMapper"),
    *("RegexFeaturizer", "LexicalSyntacticFeaturizer", "CountVectorsFeaturizer", "LanguageModelFeaturizer"),
    *("ConveRTFeaturizer", "SpacyFeaturizer", "MitieFeaturizer", "ResponseSelector"),
}
_CLASSIFIERS = {
    *("DIETClassifier", "KeywordIntentClassifier", "LogisticRegressionClassifier"),
    *("SklearnIntentClassifier", "MitieIntentClassifier"),
}
_LEARNERS = ("DIETClassifier", "CRFEntityExtractor", "MitieEntityExtractor")


@dataclass
class Pipeline:
    learns: bool = False
    """It has an extractor that learns from annotations, and so finds values that it has not seen."""
    regex_extractor: Item | None = None
    dimensions: list[str] = field(default_factory=list)
    spacy: list[str] = field(default_factory=list)

    def regex_option(self, key: str, default: bool = True) -> bool:
        return self.regex_extractor is not None and bool(self.regex_extractor.get(key, default))


def pipeline_of(components: list[Item], report: Report) -> Pipeline:
    pipeline = Pipeline(learns=not components)  # Rasa's default has DIET
    for item in components:
        written = str(item.get("name"))
        name = written.rpartition(".")[2] if written.startswith("rasa.") else written
        pipeline.learns |= name in _LEARNERS and item.get("entity_recognition") is not False
        if name in _CLASSIFIERS:
            message = tr("In place of {name}, messages are compared with the examples. Nothing is trained.", name=name)
            report.changed(item.where, message)
        elif name == "FallbackClassifier":
            message = tr("A message that is near no example goes to the fallback. Rasa's thresholds do not apply.")
            report.changed(item.where, message)
        elif name == "RegexEntityExtractor":
            pipeline.regex_extractor = item
            if item.get("case_sensitive") or item.get("use_word_boundaries") is False:
                report.changed(item.where, tr("A lookup's values are found as whole words, in any case."))
        elif name in ("DucklingEntityExtractor", "DucklingHTTPExtractor"):
            pipeline.dimensions += _duckling(item, report)
        elif name == "SpacyEntityExtractor":
            pipeline.spacy += _spacy(item, report)
        elif name not in _REPLACED and name not in _LEARNERS:
            report.left_out(item.where, tr("The component {name} has no counterpart here.", name=written))
        if item.get("intent_tokenization_flag"):
            report.changed(item.at("intent_tokenization_flag"), tr("An intent such as `a+b` needs its own examples."))
    return pipeline


def _duckling(item: Item, report: Report) -> list[str]:
    report.changed(item.where, tr("Talkloom's own readers stand in for Duckling, whose server is not needed."))
    if (locale := item.get("locale")) and not str(locale).startswith(("en_US", "de")):
        report.changed(
            item.at("locale"), tr("The bot's language counts, not this locale. In English, 3/4 is in March.")
        )
    if zone := item.get("timezone"):
        report.to_do(item.at("timezone"), tr("Set the bot's time zone to {zone}.", zone=zone))
    return _dimensions(item, "Duckling", DIMENSIONS, report)


def _spacy(item: Item, report: Report) -> list[str]:
    found = _dimensions(item, "spaCy", SPACY_NAMES, report)
    if found:
        message = tr("In place of spaCy, names are found by the examples' values and contexts, and as answers.")
        report.changed(item.where, message)
    return found if item.get("dimensions") else []


def _dimensions(item: Item, tool: str, supported: tuple[str, ...], report: Report) -> list[str]:
    if not item.get("dimensions"):
        names = ", ".join(supported)
        report.left_out(
            item.where, tr("Of {tool}'s dimensions, only these exist here: {names}.", tool=tool, names=names)
        )
        return list(supported)
    found = []
    for name, where in shapes.entries(item, "dimensions"):
        if name in supported:
            found.append(name)
        else:
            report.left_out(where, tr("{tool}'s dimension `{name}` has no counterpart here.", tool=tool, name=name))
    return found
