"""Completion, hover, signatures and lint for scripts. The text comes with the request, the rest from the draft."""

from typing import Annotated

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema, Status
from ninja.errors import HttpError

from flows_editor.api.bots import existing_draft
from flows_editor.reading import Draft
from runtime.bot.documents import SCRIPT_PATH_PATTERN
from runtime.bot.remembering import remembered
from runtime.translation import author_language, tr
from scripts_store.assist import messages
from scripts_store.assist.context import script_context, with_text
from scripts_store.assist.helper import Helper, NoAnswer, Superseded
from scripts_store.assist.warm_up import warm_up_questions
from talkloom.teams.guards import Needs

MAX_CHARACTERS = 200_000

router = Router(tags=["script help"], auth=Needs("author"))
# Two, so that a completion never waits for lint.
at_the_cursor, of_whole_scripts = Helper("cursor"), Helper("review")


class ScriptText(Schema):
    script: Annotated[str, Field(pattern=SCRIPT_PATH_PATTERN)]
    text: str


class ScriptPlace(ScriptText):
    line: Annotated[int, Field(ge=1)]
    column: Annotated[int, Field(ge=1, description="In UTF-16 code units, from 1.")]


class ChosenSuggestion(ScriptPlace):
    label: str


@router.post("/bots/{bot}/script-help/completions", response=messages.Completions)
async def complete(request: HttpRequest, bot: str, sent: ScriptPlace) -> HttpResponse:
    return await _ask(at_the_cursor, request, await _question("completions", bot, sent))


@router.post("/bots/{bot}/script-help/completion-details", response=messages.Explanation | None)
async def explain_completion(request: HttpRequest, bot: str, sent: ChosenSuggestion) -> HttpResponse:
    return await _ask(at_the_cursor, request, await _question("completion_details", bot, sent))


@router.post("/bots/{bot}/script-help/hover", response=messages.Hover | None)
async def hover(request: HttpRequest, bot: str, sent: ScriptPlace) -> HttpResponse:
    return await _ask(at_the_cursor, request, await _question("hover", bot, sent))


@router.post("/bots/{bot}/script-help/signature", response=messages.Signature | None)
async def signature(request: HttpRequest, bot: str, sent: ScriptPlace) -> HttpResponse:
    return await _ask(at_the_cursor, request, await _question("signature", bot, sent))


@router.post("/bots/{bot}/script-help/hints", response=messages.Hints)
async def lint(request: HttpRequest, bot: str, sent: ScriptText) -> HttpResponse:
    return await _ask(of_whole_scripts, request, await _question("hints", bot, sent))


@router.post("/bots/{bot}/script-help/formatted", response=messages.Formatted)
async def format_script(request: HttpRequest, bot: str, sent: ScriptText) -> HttpResponse:
    return await _ask(of_whole_scripts, request, await _question("formatted", bot, sent))


@router.post("/bots/{bot}/script-help/warm-up", response={204: None})
async def warm_up(request: HttpRequest, bot: str, sent: ScriptText) -> Status[None]:
    for question in warm_up_questions(await _question("completions", bot, sent)):
        await _ask(at_the_cursor, request, question)
    return Status(204, None)


@sync_to_async
def _question(topic: messages.Topic, bot: str, sent: ScriptText) -> messages.Question:
    if len(sent.text) > MAX_CHARACTERS:
        raise HttpError(413, tr("Help stops at {limit:,} characters, and this script is longer.", limit=MAX_CHARACTERS))
    context = with_text(_context(existing_draft(bot), sent.script), sent.text)
    asked = sent.model_dump(exclude={"script"})
    return messages.Question(topic=topic, context=context, language=author_language.get(), **asked)


@remembered
def _context(draft: Draft, script: str) -> messages.ScriptContext:
    return script_context(draft.parsed(), script)


async def _ask(helper: Helper, request: HttpRequest, question: messages.Question) -> HttpResponse:
    asker = request.session.session_key, request.path, question.context.script
    try:
        return HttpResponse(await helper.ask(question, asker), content_type="application/json")
    except Superseded as error:
        raise HttpError(409, str(error)) from None
    except NoAnswer as error:
        raise HttpError(422, str(error)) from None
