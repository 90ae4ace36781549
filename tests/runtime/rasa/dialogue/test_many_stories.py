"""Random stories that do not contradict each other."""

import json
from itertools import combinations
from random import Random

import pytest

from runtime.rasa.dialogue import automaton
from runtime.rasa.dialogue.layout import CARD_WIDTH, height_of
from tests.support.stories import converted


def random_stories(seed, count, intents=4):
    """Each turn is an intent, perhaps a value for a slot, and the answer, which all before it determines."""
    random, answers = Random(seed), {}
    for _ in range(count):
        story = ()
        for _ in range(random.randint(1, 5)):
            message = (f"i{random.randrange(intents)}", random.choice([None, None, None, "gold", "tin"]))
            held = next((value for _, value, _ in reversed((*story, (*message, ""))) if value), None)
            seen = (*((intent, answer) for intent, _, answer in story), message[0], held)
            answer = " ".join(f"r{random.randrange(5)}" for _ in range(random.randint(1, 2)))
            story += ((*message, answers.setdefault(seen, answer)),)
        yield story


def project_of(stories):
    turns = ([f"/{intent} {f'tier={value} ' * bool(value)}{answer}" for intent, value, answer in s] for s in stories)
    return converted(stories=list(map(" ".join, turns)), slots={"tier": "categorical"})


def messages_of(story):
    return [f"/{intent}{json.dumps({'tier': value} if value else {})}" for intent, value, _ in story]


@pytest.mark.parametrize("seed", range(8))
async def test_each_story_plays_as_written(play, seed):
    project = project_of(stories := list(random_stories(seed, 20)))
    for story in stories:
        assert await play(project, *messages_of(story)) == [answer for *_, answer in story]
    assert project.noted("never runs") == project.noted("No conversation") == []
    for flow in project.bot.flows.values():
        cards = [(node.position, height_of(node.model_dump())) for node in flow.nodes]
        assert cards[0][0].y == 0
        for (one, height), (other, others_height) in combinations(cards, 2):
            assert abs(one.x - other.x) > CARD_WIDTH or one.y + height < other.y or other.y + others_height < one.y


async def test_too_many_overlaps_are_cut_back_and_reported(play, monkeypatch):
    stories = list(random_stories(0, 30))
    assert project_of(stories).noted("too many ways") == []
    monkeypatch.setattr(automaton, "SPARE_STEPS", 0)
    monkeypatch.setattr(automaton, "EFFORT_A_STEP", 7)
    simplified = project_of(stories)
    assert len(simplified.noted("too many ways")) == 1
    for story in stories:
        assert await play(simplified, *messages_of(story)) == [answer for *_, answer in story]
    monkeypatch.setattr(automaton, "EFFORT_A_STEP", 1)
    cut_off = project_of(stories)
    assert len(cut_off.noted("too many ways")) == 1
    assert len(cut_off.bot.flows) < len(simplified.bot.flows)
