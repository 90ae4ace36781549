"""Running a draft's tests, and making one from a dev chat."""

from ninja import Router

router = Router(tags=["tests"])
