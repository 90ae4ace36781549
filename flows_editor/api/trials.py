"""Trying a script without a chat or a model."""

from ninja import Router

router = Router(tags=["trials"])
