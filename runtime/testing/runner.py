"""Runs tests against a bot."""

import asyncio
import time

from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.model import Bot
from runtime.bot.problems import FaultyBot, Problem
from runtime.engine.events import MessageButton, NodeEnteredEvent, Place, UserMessageEvent
from runtime.engine.ports import Services
from runtime.testing.expectations import buttons_of, differences_of, said
from runtime.testing.faults import expects_nothing, problems_of
from runtime.testing.playing import PlayedStep, play
from runtime.testing.reading import Tests
from runtime.testing.results import ConversationResult, Coverage, RunResult, StepResult
from runtime.testing.showing import Display
from runtime.testing.spelling import spelled
from runtime.translation import tr


async def run_tests(bot: Bot, tests: Tests, services: Services, seconds: float | None = None) -> RunResult:
    """Of the services, the model and the web are never used.

    The tests that have not ended after `seconds` fail, and say so.
    """
    results: dict[str, ConversationResult] = {}
    try:
        async with asyncio.timeout(seconds):
            for path, test in tests.items():
                results[path] = await _run_one(bot, path, test, services)
    except TimeoutError:
        message = tr("the run reached its limit of {seconds:g} seconds before this test ended", seconds=seconds)
        for path in (path for path in tests if path not in results):
            results[path] = ConversationResult(file=path, problems=[Problem(file=path, message=message)])
    return RunResult(bot=bot.id, tests=[*results.values()], coverage=_coverage(bot, [*results.values()]))


async def _run_one(bot: Bot, path: str, test: ConversationTest | FaultyBot, services: Services) -> ConversationResult:
    problems = problems_of(bot, path, test)
    # One that only lacks expectations is played, so that its author can take them from the result.
    if isinstance(test, FaultyBot) or len(problems) > int(expects_nothing(test)):
        return ConversationResult(file=path, problems=problems)
    began = time.monotonic()
    played = await play(bot, test, services)
    # Judged only now, since a later step can reveal that a value in an earlier one is sensitive.
    show = Display(bot, [test, *(step.slots for step in played)])
    steps = [_step_result(number, step, show) for number, step in enumerate(played, 1)]
    name = test.name and show.text(test.name)
    return ConversationResult(file=path, name=name, problems=problems, steps=steps, seconds=time.monotonic() - began)


def _step_result(number: int, played: PlayedStep, show: Display) -> StepResult:
    # From the event, where the engine has masked the answer to a sensitive question, whatever its spelling.
    heard = (show.text(event.payload.text) for event in played.events if isinstance(event, UserMessageEvent))
    slots = show.expectable({name: played.slots.get(name) for name in (*played.changed, *played.step.slots)})
    return StepResult(
        number=number,
        user=next(heard, None),
        bot=[show.text(text) for text in said(played.events)],
        buttons=[
            MessageButton(title=show.text(b.title), payload=show.text(b.payload)) for b in buttons_of(played.events)
        ],
        slots={name: spelled(value) for name, value in slots.items()},
        differences=differences_of(played, show),
        visited=[event.payload for event in played.events if isinstance(event, NodeEnteredEvent)],
    )


def _coverage(bot: Bot, results: list[ConversationResult]) -> Coverage:
    seen = {(place.flow, place.node) for result in results for step in result.steps for place in step.visited}
    coverage = Coverage(visited=[], missed=[])
    for flow_id, flow in bot.flows.items():
        for node in flow.nodes:
            side = coverage.visited if (flow_id, node.id) in seen else coverage.missed
            side.append(Place(flow=flow_id, node=node.id))
    return coverage
