"""Running a draft's tests, and making one from a dev chat."""

from asgiref.sync import sync_to_async
from django.http import HttpRequest
from ninja import Router
from ninja.errors import HttpError

from flows_editor import drafts
from flows_editor.api.bots import existing_bot
from flows_editor.api.schemas import Schema
from runtime.bot.checks import runnable_bot
from runtime.bot.conversation_tests import DEFAULT_NOW
from runtime.bot.documents import parse_bot, path_of_test
from runtime.bot.model import Bot
from runtime.bot.problems import FaultyBot, Problem
from runtime.conversations import store
from runtime.conversations.models import Turn
from runtime.conversations.stored_values import with_values
from runtime.conversations.turns import toolbox
from runtime.engine.state import State
from runtime.testing.document import TestDocument, as_document, read_document
from runtime.testing.faults import PAYLOAD_KEYS, problems_of
from runtime.testing.reading import Tests, read_tests
from runtime.testing.recording.conversation import MAX_STEPS, NothingToRecord, PastTurn, record
from runtime.testing.results import RunResult
from runtime.testing.runner import run_tests
from runtime.translation import tr

router = Router(tags=["tests"])
RUN_SECONDS = 60


class TestChoice(Schema):
    tests: list[str] | None = None
    """By name; null is all of them."""


class TestChecks(Schema):
    problems: list[Problem]
    payload_keys: dict[str, list[str]]
    """Of each type of event that a step can expect."""
    default_now: str


class RecordedTest(Schema):
    test: TestDocument
    notes: list[str]
    """What the test cannot repeat, and what its author has to fill in."""


@router.get("/bots/{bot}/test-checks", response=TestChecks)
def check_tests(request: HttpRequest, bot: str) -> TestChecks:
    """The faults of the saved tests, found without running them."""
    files = drafts.draft_files(existing_bot(bot).id)
    draft = parse_bot(bot, files)
    problems = [problem for path, test in read_tests(files).items() for problem in problems_of(draft, path, test)]
    return TestChecks(problems=problems, payload_keys=PAYLOAD_KEYS, default_now=DEFAULT_NOW)


@router.get("/bots/{bot}/test-document", response=TestDocument, exclude_unset=True)
def read_test(request: HttpRequest, bot: str, name: str) -> TestDocument:
    """One saved test, for when its text has been mended."""
    path = path_of_test(name)
    if (text := drafts.files_of(drafts.draft_versions(existing_bot(bot).id, [path])).get(path)) is None:
        raise _no_such_test(name)
    return read_document(path, text)


@router.post("/bots/{bot}/test-runs", response=RunResult)
async def run_saved_tests(request: HttpRequest, bot: str, sent: TestChoice) -> RunResult:
    draft, tests = await sync_to_async(_draft_with_tests)(bot, sent.tests)
    return await run_tests(draft, tests, await with_values(toolbox().services("draft", None), draft), RUN_SECONDS)


@router.get("/bots/{bot}/dev-chats/{conversation}/test", response=RecordedTest, exclude_unset=True)
def record_dev_chat(request: HttpRequest, bot: str, conversation: str, actions: bool = False) -> RecordedTest:
    """Saves nothing. With `actions`, what those did is recorded too, and their scripts do not run in the test."""
    draft = parse_bot(bot, drafts.draft_files(existing_bot(bot).id))
    try:
        test, notes = record(draft, _past_turns(bot, conversation), actions=actions)
    except NothingToRecord as refusal:
        raise HttpError(422, str(refusal)) from None
    return RecordedTest(test=as_document(test), notes=notes)


def _past_turns(bot: str, conversation: str) -> list[PastTurn]:
    rows = Turn.objects.filter(conversation__bot=bot, conversation__stage="draft", conversation__name=conversation)
    turns = []
    for row in rows.order_by("number")[: MAX_STEPS + 1]:
        state = State.model_validate_json(row.state)
        # The row's own time is that of the turn's end.
        turns.append(PastTurn(store.EVENTS.validate_json(row.events), state, state.last_active or row.created_at))
    return turns


def _draft_with_tests(bot: str, names: list[str] | None) -> tuple[Bot, Tests]:
    files = drafts.draft_files(existing_bot(bot).id)
    try:
        draft = runnable_bot(bot, files)
    except FaultyBot:
        raise HttpError(422, tr("The tests cannot run until the draft's problems are mended.")) from None
    if missing := [name for name in names or () if path_of_test(name) not in files]:
        raise _no_such_test(missing[0])
    return draft, read_tests(files if names is None else {path: files[path] for path in map(path_of_test, names)})


def _no_such_test(name: str) -> HttpError:
    return HttpError(404, tr("There is no test {name!r}.", name=name))
