"""Reads a form field's value from a chat message or a JSON value, in English and German, with no model.

A wrong value is far worse than asking again, so every reader works the same way: it finds exactly one value, cuts
it out, and refuses if the words that are left could change what the value means.
"""

from runtime.engine.answers.expected import Expected, Unreadable
from runtime.engine.answers.messages import read_answer, read_bare
from runtime.engine.answers.values import read_value

__all__ = ["Expected", "Unreadable", "read_answer", "read_bare", "read_value"]
