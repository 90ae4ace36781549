"""What a server's refusal teaches. Models come and go and proxies hide their names, but refusals say enough."""

import re
from dataclasses import dataclass, replace

from runtime.engine.ports import Json
from runtime.llm.profiles import Profile

_CONTEXT_SIZE = re.compile(r"(?:maximum context length is|context length is only|context size \(|tokens >) ?(\d{3,9})")
_OVERFLOW = re.compile(r"context[ _](?:length|size|window)|prompt is too long")
_NO_TOOLS = re.compile(r"tool-call-parser|--jinja|(?:not|found that) support tool(?:s| use| call)")
_FOREIGN_CALL = re.compile(r"thought_signature|must be passed back|missing .?reasoning_content|tool call id")
_NO_CHAT = re.compile(r"only supported in /?v1/responses|not a chat model|chatcompletion operation does not work")
_UNWANTED = re.compile(
    r"unsupported|not support|unrecognized|unknown|not permitted|not allowed|unavailable|deprecated|that support"
)
_DISPENSABLE = re.compile(
    r"\b(?:max_tokens|max_completion_tokens|max_output_tokens|temperature|tool_choice|response_format|stream_options"
    r"|include)\b"
)


@dataclass(eq=False)
class Refusal(Exception):
    """An answer with an error status."""

    status: int
    message: str
    code: str = ""
    parameter: str = ""

    @property
    def is_overflow(self) -> bool:
        return self.status in (400, 413, 422) and bool(_OVERFLOW.search(f"{self.code} {self.message}".lower()))


def corrected(profile: Profile, body: Json, refusal: Refusal) -> Profile:
    """The profile with which to ask again. It is the same if the refusal of that body teaches nothing."""
    said = refusal.message.lower()
    if refusal.status not in (400, 404, 405, 413, 422) and not (refusal.status == 500 and _NO_TOOLS.search(said)):
        return profile
    if refusal.is_overflow:
        stated = _CONTEXT_SIZE.search(said)
        return replace(profile, context_size=min(int(stated[1]), profile.context_size or 10**9)) if stated else profile
    if _NO_CHAT.search(said):
        return replace(profile, only_responses=True)
    if _FOREIGN_CALL.search(said):
        return replace(profile, own_calls_only=True)
    if "tools" in body and (changed := _calling_otherwise(profile, refusal)):
        return changed
    # A value that is out of range is the author's to correct, so only a key that is unwanted as such is left out.
    named = (key for key in _DISPENSABLE.findall(f"{refusal.parameter} {said}") if key in body)
    if _UNWANTED.search(said) and (key := next(named, None)):
        return replace(profile, left_out=profile.left_out | {key})
    return profile


def _calling_otherwise(profile: Profile, refusal: Refusal) -> Profile | None:
    said = f"{refusal.parameter} {refusal.message}".lower()
    # A proxy may pass on the advice to use the Responses API, and not have it.
    if _NO_TOOLS.search(said) or (profile.calling == "responses" and refusal.status in (404, 405)):
        return replace(profile, calling="schema")
    if "reasoning_effort" in said or "v1/responses" in said:
        tries_none = profile.calling == "tools" and "'none'" in said
        return replace(profile, calling="tools_without_reasoning" if tries_none else "responses")
    return None
