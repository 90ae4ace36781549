"""Runs tests against a bot."""

import time

from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.model import Bot
from runtime.bot.problems import FaultyBot
from runtime.engine.events import NodeEnteredEvent, Place, UserMessageEvent
from runtime.engine.ports import Services
from runtime.testing.expectations import differences_of, said
from runtime.testing.faults import problems_of
from runtime.testing.playing import PlayedStep, play
from runtime.testing.reading import Tests
from runtime.testing.results import ConversationResult, Coverage, RunResult, StepResult
from runtime.testing.showing import Display


async def run_tests(bot: Bot, tests: Tests, services: Services) -> RunResult:
    """Of the services, only the scripts and the matcher are used: never the model or the web."""
    results = [await _run_one(bot, path, test, services) for path, test in tests.items()]
    return RunResult(bot=bot.id, tests=results, coverage=_coverage(bot, results))


async def _run_one(bot: Bot, path: str, test: ConversationTest | FaultyBot, services: Services) -> ConversationResult:
    if (problems := problems_of(bot, path, test)) or isinstance(test, FaultyBot):
        return ConversationResult(file=path, problems=problems)
    began = time.monotonic()
    played = await play(bot, test, services)
    # Judged only now, since a later step can reveal that a value in an earlier one is sensitive.
    show = Display(bot, test, (step.slots for step in played))
    steps = [_step_result(number, step, show) for number, step in enumerate(played, 1)]
    name = test.name and show.text(test.name)
    return ConversationResult(file=path, name=name, steps=steps, seconds=time.monotonic() - began)


def _step_result(number: int, played: PlayedStep, show: Display) -> StepResult:
    # From the event, where the engine has masked the answer to a sensitive question, whatever its spelling.
    heard = (show.text(event.payload.text) for event in played.events if isinstance(event, UserMessageEvent))
    return StepResult(
        number=number,
        user=next(heard, None),
        bot=[show.text(text) for text in said(played)],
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
