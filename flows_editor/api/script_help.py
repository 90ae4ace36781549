"""Completion, hover, signatures and lint for scripts."""

from ninja import Router

router = Router(tags=["script help"])
