"""Counts what happens in live conversations."""
