"""Which model to call, and how."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

Provider = Literal["openai", "azure", "ollama", "vllm", "llama.cpp", "openrouter", "other"]
FunctionMode = Literal["tools", "schema"]

OPENAI_URL = "https://api.openai.com/v1"
ENVIRONMENT = "environment"
DEADLINE_SECONDS = 120
_HOSTS: dict[Provider, str] = {
    "openai": r"(?:\w+\.)?api\.openai\.com",
    "azure": r"[\w-]+\.(?:openai|cognitiveservices|services\.ai)\.azure\.com",
    "openrouter": r"openrouter\.ai",
}


@dataclass(frozen=True)
class Connection:
    base_url: str
    model: str
    api_key: str = field(default="", repr=False)
    name: str = ENVIRONMENT
    provider: Provider = "other"
    fallback: str | None = None
    """The name of the connection that answers when this one fails."""
    functions: FunctionMode = "tools"
    """`schema` has the model write JSON in place of a tool call, which small models do better."""
    deadline: float = DEADLINE_SECONDS
    """Seconds for a whole reply."""
    context_size: int | None = None
    """Tokens for a request and its reply together."""
    starts_in_reasoning: bool = False
    """The model's replies begin with reasoning that ends in </think>, and no tag opens it."""
    managed: bool = False
    """Talkloom runs this server itself, so authors set only the fallback and the deadline."""


def connection_from_environment() -> Connection | None:
    """A key alone connects nothing: many shells hold one that is meant for another program."""
    if not (model := os.environ.get("TALKLOOM_MODEL", "").strip()):
        return None
    base_url = os.environ.get("OPENAI_BASE_URL", "").strip() or OPENAI_URL
    return Connection(base_url, model, os.environ.get("OPENAI_API_KEY", "").strip(), provider=provider_at(base_url))


def provider_at(url: str) -> Provider:
    """As far as the host tells."""
    return next((provider for provider, host in _HOSTS.items() if re.match(f"https://{host}(?:[:/]|$)", url)), "other")


def with_fallbacks(first: Connection, connections: Mapping[str, Connection]) -> Iterator[Connection]:
    """In the order in which they are tried, and none twice."""
    remaining, connection = dict(connections), first
    while True:
        yield connection
        remaining.pop(connection.name, None)
        if connection.fallback not in remaining:
            return
        connection = remaining[connection.fallback]
