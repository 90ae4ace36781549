"""The versions of a bot's files."""

from ninja import Router

router = Router(tags=["history"])
