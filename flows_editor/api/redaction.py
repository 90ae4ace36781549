"""What redaction rules make of a sample reply, while their author writes them."""

import re

from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from flows_editor.api.schemas import Schema
from runtime.bot.redaction import RedactRule, excess
from runtime.sdk.redaction import Redaction, RedactionFailed, Rule, redactor_for
from talkloom.teams.guards import Needs

router = Router(tags=["redaction"], auth=Needs("viewer"))

MAX_SAMPLE_CHARACTERS = 2000
MAX_RULES = 5000
_TOKEN = re.compile(r"\s?\S{1,4}|\s")  # about as a model cuts its reply


class RedactionSample(Schema):
    rules: list[RedactRule] = Field(max_length=MAX_RULES)
    text: str = Field(max_length=MAX_SAMPLE_CHARACTERS)


class SamplePart(Schema):
    text: str
    rule: int | None = None
    """The index of the rule that replaces it."""
    replacement: str | None = None


class StreamStep(Schema):
    """The state after one chunk."""

    sent: str
    """Since the step before."""
    held: str


class RedactionPreview(Schema):
    parts: list[SamplePart]
    steps: list[StreamStep]
    """The last one is the reply's end."""
    skipped: list[int]
    """The rules that have a problem."""
    failure: str | None = None
    """Why this reply would not be sent."""


@router.post("/redaction/preview", response=RedactionPreview)
def preview_redaction(request: HttpRequest, sample: RedactionSample) -> RedactionPreview:
    """The rules come with the request, so that the preview need not wait for a save."""
    if too_many := excess(sample.rules):
        return RedactionPreview(parts=[], steps=[], skipped=[], failure=too_many)
    is_faulty = [any(written.faults()) for written in sample.rules]
    skipped = [index for index, faulty in enumerate(is_faulty) if faulty]
    rules = tuple(Rule() if faulty else written.rule for written, faulty in zip(sample.rules, is_faulty, strict=True))
    redaction, steps = Redaction(redactor_for(rules)), []
    try:
        for chunk in [*_TOKEN.findall(sample.text), ""]:
            sent = redaction.feed(chunk, last=not chunk)
            steps.append(StreamStep(sent=sent, held=redaction.held))
    except RedactionFailed as error:
        return RedactionPreview(parts=[], steps=[], skipped=skipped, failure=str(error))
    parts, done = [], 0
    for start, end, rule in redaction.replaced:
        match = SamplePart(text=sample.text[start:end], rule=rule, replacement=rules[rule].replacement)
        parts += [SamplePart(text=sample.text[done:start]), match]
        done = end
    parts.append(SamplePart(text=sample.text[done:]))
    return RedactionPreview(parts=[part for part in parts if part.text], steps=steps, skipped=skipped)
