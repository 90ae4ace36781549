"""Replaces phrases and patterns in a text, with the same result whether it comes whole or in chunks."""

from runtime.sdk.redaction.presets import PRESETS, Preset
from runtime.sdk.redaction.redactor import Redaction, Redactor, redactor_for
from runtime.sdk.redaction.rules import REPLACEMENT, BadPattern, Match, RedactionFailed, Rule

__all__ = [
    "PRESETS",
    "REPLACEMENT",
    "BadPattern",
    "Match",
    "Preset",
    "Redaction",
    "RedactionFailed",
    "Redactor",
    "Rule",
    "redactor_for",
]
