"""Entities in messages, and the intents of messages that say little else."""

import random
from dataclasses import replace

import pytest

from runtime.bot.language import Entity
from runtime.matching.matcher import LocalMatcher
from tests.support.bots import flow, form, make_bot, text
from tests.support.chat import Chat

INTENTS = [
    {"name": "inform", "examples": ["my name is Ada", "Ada", "Bonn", "42"]},
    {"name": "travel", "examples": ["fly me from Bonn to Rome", "send me the bill"]},
    {"name": "affirm", "examples": ["yes"]},
    {"name": "deny", "examples": ["no"]},
    {"name": "stop", "examples": ["forget it", "abort everything"]},
    {"name": "greet", "examples": ["hi there"]},
    {"name": "parcel", "examples": ["track my parcel delivery", "parcel delivery status"]},
    {"name": "weather", "examples": ["thunderstorm"]},
]
ENTITIES = [
    {
        "name": "name",
        "open": True,
        "values": ["Ada", {"value": "Bill", "needs_context": True}],
        "contexts": ["my name is _", "i am _", "_"],
    },
    {
        "name": "city",
        "open": True,
        "values": ["Bonn", "Rome", "York", {"value": "New York", "synonyms": ["NYC"]}],
        "contexts": ["from _", "to _"],
        "roles": [{"name": "origin", "contexts": ["from _", "_ to"]}, {"name": "goal", "contexts": ["to _"]}],
    },
    {
        "name": "size",
        "values": ["M", "large"],
        "contexts": ["size _"],
        "groups": [{"name": "1", "contexts": ["_"]}, {"name": "2", "contexts": ["and a _"]}],
    },
    {"name": "topping", "lookup": "ham|blue cheese\negg\n", "groups": [{"name": "1"}, {"name": "2"}]},
    {
        "name": "code",
        "pattern": [r"\d{3}", r"\d{3}-\d\d", "(?i)vip"],
        "values": [{"value": "000", "synonyms": ["vip"]}],
    },
    {"name": "number", "dimension": "number"},
    {"name": "day", "type": "date"},
    {"name": "moment", "type": "datetime"},
    {"name": "money", "dimension": "amount-of-money"},
]
FIELDS = {
    "name": [{"source": "entity", "entity": "name"}],
    "goal": [{"source": "entity", "entity": "city", "role": "goal"}],
    "size": [{"source": "entity", "entity": "size", "group": "1"}],
    "problem": [{"source": "text", "not_intents": ["stop", "weather"]}],
    "remark": [{"source": "text", "intents": ["inform"]}],
}


@pytest.fixture(scope="module")
def bot():
    flows = {
        name: flow(
            form({name: {"mappings": mappings}}, follows_mappings=True), text("DONE"), examples=[f"zz{name[::-1]}"]
        )
        for name, mappings in FIELDS.items()
    }
    return make_bot(flows, intents=INTENTS, entities=ENTITIES, understanding="rules", close_calls="best")


@pytest.fixture
def hear(bot, toolbox):
    services = replace(toolbox.services("test", None), matcher=LocalMatcher("off"))

    async def last_turn(*messages):
        conversation = Chat(bot, services).conversation
        return [await conversation.send(message) for message in messages][-1]

    return last_turn


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("Größe: blue  cheese in nyc", [("topping", "blue cheese", "blue  cheese"), ("city", "New York", "nyc")]),
        ("new york or york", [("city", "New York", "new york"), ("city", "york", "york")]),
        ("I'm ada@bonn.de", []),
        ("$5 and 7", [("money", 5, "$5"), ("number", 7, "7")]),
        ("VIP", [("code", "000", "VIP")]),
        ("my name is Grace Hopper and I fly", [("name", "Grace Hopper", "Grace Hopper")]),
        ("my name is grace, thanks", [("name", "grace", "grace")]),
        ("well, Ada Lovelace wrote it", [("name", "Ada Lovelace", "Ada Lovelace")]),
        ("i am Bill", [("name", "Bill", "Bill")]),
        ("send the bill", []),
        ("i am hungry", []),
        ("my name is not important", []),
        ("I want to track it", []),
        ("size gigantic", []),
        ("Grace Hopper", [("name", "Grace Hopper", "Grace Hopper")]),
        ("qwzx", []),
    ],
)
async def test_what_is_found_and_where(hear, message, wanted):
    mentions = (await hear(message)).mentions
    assert [(found.entity, found.value, message[found.start : found.end]) for found in mentions] == wanted


async def test_the_longest_of_several_patterns_wins(hear):
    assert (await hear("it is 123-45")).entities["code"] == ["123-45"]


async def test_types_do_not_take_words_from_each_other(hear):
    assert {"day", "moment"} <= (await hear("6 June 2031 at 7pm")).entities.keys()


async def test_roles_and_groups(hear):
    trip = await hear("to La Paz from Bonn to see Rome")
    assert [(m.value, m.role) for m in trip.mentions if m.value != "see"] == [
        ("La Paz", "goal"),
        ("Bonn", "origin"),
        ("Rome", None),
    ]
    order = await hear("an M with ham and a large with egg")
    assert [(m.value, m.group) for m in order.mentions] == [("M", "1"), ("ham", "1"), ("large", "2"), ("egg", "2")]


async def test_a_command_gives_its_declared_entities_in_its_own_order(hear):
    turn = await hear('/inform{"number": [1, true], "other": 2, "city": "NYC"}')
    assert repr(turn.entities) == repr({"number": [1, True], "city": ["NYC"]})


@pytest.mark.parametrize(
    ("field", "answer", "value", "intent"),
    [
        ("name", "grace", "grace", "inform"),
        ("name", "it's Grace Hopper, thanks", "Grace Hopper", "inform"),
        ("name", "bill", "bill", "inform"),
        ("name", "Abort", None, None),
        ("name", "thunderstorms", None, "weather"),
        ("name", "cancel", None, None),
        ("name", "nah", None, "deny"),
        ("name", "why Grace?", None, None),
        ("goal", "Oslo", "Oslo", "inform"),
        ("goal", "from Oslo", None, "travel"),
        ("size", "gigantic", None, None),
        ("problem", "thunderstorms fried it", "thunderstorms fried it", None),
        ("problem", "just forget it", None, "stop"),
        ("remark", "the screen is black", "the screen is black", "inform"),
    ],
)
async def test_answers(hear, field, answer, value, intent):
    turn = await hear(f"/{field}", answer)
    assert (turn.state.slots.get(field), turn.intent) == (value, intent)


@pytest.mark.parametrize(
    ("message", "intent"),
    [
        ("yep!", "affirm"),
        ("oh yesss, of course", "affirm"),
        ("no way", "deny"),
        ("1234", "inform"),
        ("NYC please", "inform"),
        ("my name is Bartholomew Featherstonehaugh", "inform"),
        ("hi there, friend", "greet"),
        ("hi there, status of parcel delivery", "parcel"),
    ],
)
async def test_intents(hear, message, intent):
    assert (await hear(message)).intent == intent


async def test_any_message_gives_values_in_order_and_in_their_places(hear):
    pieces = [*"$,.'_İß\u0301²٣👍 \n", "my name is", "from", "Ada", "bill", "123", "-45", "’s", "a@b.de", "one", "half"]
    chance = random.Random(1)
    for _ in range(150):
        message = "".join(chance.choices([*pieces, *(f" {piece} " for piece in pieces)], k=chance.randint(1, 7)))
        turn = await hear(*chance.choice([[], ["/name"], ["/goal"]]), message)
        assert not [event for event in turn.events if event.type == "FailureEvent"], message
        spans = [(mention.start, mention.end) for mention in turn.mentions]
        assert spans == sorted(spans, key=lambda span: span[0])
        assert all(0 <= start < end <= len(message) for start, end in spans)


def test_faults():
    entity = Entity(name="a", type="date", dimension="time", contexts=["_ to _", "snake_case _", "none"])
    assert [place for place, _ in entity.faults()] == [("contexts", 0), ("contexts", 2), ("dimension",)]
