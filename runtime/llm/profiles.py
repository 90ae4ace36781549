"""How servers differ. A provider's profile is where a connection starts; `lessons.py` corrects it for each model."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from runtime.llm.connection import OPENAI_URL, Connection, Provider

Calling = Literal["tools", "tools_without_reasoning", "responses", "schema"]


@dataclass(frozen=True, slots=True)
class Profile:
    url: str = ""
    """Where such a server usually is."""
    key_header: str | None = None
    """Takes the key too, besides Authorization."""
    calling: Calling = "tools"
    """How a request offers functions."""
    only_responses: bool = False
    """The model has no chat completions."""
    length_keys: tuple[str, ...] = ("max_tokens", "max_completion_tokens")
    """The first that is not left out gets the limit."""
    left_out: frozenset[str] = frozenset()
    """The keys of a request that the server refuses or ignores."""
    knows_store: bool = False
    """It can be told not to keep a chat completion. Some others refuse the key."""
    own_calls_only: bool = False
    """It refuses earlier tool calls that it has not made itself."""
    context_size: int | None = None
    reasons: bool = False
    """Hidden reasoning counts towards the limit of a reply's length."""
    starts_in_reasoning: bool = False


_OPENAI = Profile(OPENAI_URL, length_keys=("max_completion_tokens", "max_tokens"), knows_store=True)
PROFILES: dict[Provider, Profile] = {
    "openai": _OPENAI,
    "azure": replace(_OPENAI, url="", key_header="api-key"),
    # Ollama cuts a prompt that is too long without a word, so its smallest usual context is assumed.
    "ollama": Profile("http://localhost:11434/v1", left_out=frozenset({"tool_choice"}), context_size=4096),
    "vllm": Profile("http://localhost:8000/v1"),
    "llama.cpp": Profile("http://localhost:8080/v1"),
    "openrouter": Profile("https://openrouter.ai/api/v1"),
    "other": Profile(),
}
# Only a first guess, which spares these models a broken reply. A wrong one costs a reply that does not stream.
_OPENS_NO_THINK_TAG = re.compile(r"\br1\b|qwq|thinking", re.IGNORECASE)


def first_profile(connection: Connection, model: str) -> Profile:
    profile = PROFILES[connection.provider]
    is_set = connection.starts_in_reasoning and model == connection.model
    return replace(
        profile,
        calling=connection.functions,
        context_size=connection.context_size or profile.context_size,
        starts_in_reasoning=is_set or bool(_OPENS_NO_THINK_TAG.search(model)),
    )
