"""Renaming something along with all that refers to it."""

from ninja import Router

router = Router(tags=["renaming"])
