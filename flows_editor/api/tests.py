"""Running a draft's tests."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError

from flows_editor.api.bots import existing_draft
from flows_editor.api.schemas import Schema
from runtime.bot.conversation_tests import DEFAULT_NOW
from runtime.bot.documents import path_of_test
from runtime.bot.model import Bot
from runtime.bot.problems import Problem
from runtime.conversations.stored_values import with_values
from runtime.conversations.turns import toolbox
from runtime.testing.document import TestDocument, read_document
from runtime.testing.faults import PAYLOAD_KEYS, problems_of
from runtime.testing.reading import Tests, read_tests
from runtime.testing.results import RunResult
from runtime.testing.runner import run_tests
from runtime.translation import tr
from talkloom.teams.guards import Needs

router = Router(tags=["tests"], auth=Needs("author"))
RUN_SECONDS = 60


class TestChoice(Schema):
    tests: list[str] | None = None
    """By name; null is all of them."""


class TestChecks(Schema):
    problems: list[Problem]
    payload_keys: dict[str, list[str]]
    """Of each type of event that a step can expect."""
    default_now: str


@router.get("/bots/{bot}/test-checks", response=TestChecks, auth=Needs("viewer"))
def check_tests(request: HttpRequest, bot: str) -> TestChecks:
    """The faults of the saved tests, found without running them."""
    draft = existing_draft(bot)
    tests = read_tests(draft.files)
    problems = [problem for path, test in tests.items() for problem in problems_of(draft.parsed(), path, test)]
    return TestChecks(problems=problems, payload_keys=PAYLOAD_KEYS, default_now=DEFAULT_NOW)


@router.get("/bots/{bot}/test-document", response=TestDocument, exclude_unset=True, auth=Needs("viewer"))
def read_test(request: HttpRequest, bot: str, name: str) -> TestDocument:
    """One saved test, for when its text has been mended."""
    path = path_of_test(name)
    if (text := existing_draft(bot).files.get(path)) is None:
        raise _no_such_test(name)
    return read_document(path, text)


@router.post("/bots/{bot}/test-runs", response=RunResult)
async def run_saved_tests(request: HttpRequest, bot: str, sent: TestChoice) -> RunResult:
    draft, tests = await sync_to_async(_draft_with_tests)(bot, sent.tests)
    return await run_tests(draft, tests, await with_values(toolbox().services("draft", None), draft), RUN_SECONDS)


def _draft_with_tests(bot: str, names: list[str] | None) -> tuple[Bot, Tests]:
    draft = existing_draft(bot)
    if draft.problems():
        raise HttpError(422, tr("The tests cannot run until the draft's problems are mended."))
    files = draft.files
    if missing := [name for name in names or () if path_of_test(name) not in files]:
        raise _no_such_test(missing[0])
    return draft.parsed(), read_tests(
        files if names is None else {path: files[path] for path in map(path_of_test, names)}
    )


def _no_such_test(name: str) -> HttpError:
    return HttpError(404, tr("There is no test {name!r}.", name=name))
