"""Finds a bot's entities in a message."""

from runtime.engine.entities.finding import find_entities

__all__ = ["find_entities"]
