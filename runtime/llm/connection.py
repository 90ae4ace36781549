"""Which model to call."""

import os
from dataclasses import dataclass, field

OPENAI_URL = "https://api.openai.com/v1"


@dataclass(frozen=True)
class Connection:
    base_url: str
    model: str
    api_key: str = field(default="", repr=False)


def connection_from_environment() -> Connection | None:
    """A key alone connects nothing: many shells hold one that is meant for another program."""
    if not (model := os.environ.get("TALKLOOM_MODEL", "").strip()):
        return None
    base_url = os.environ.get("OPENAI_BASE_URL", "").strip() or OPENAI_URL
    return Connection(base_url, model, os.environ.get("OPENAI_API_KEY", "").strip())
