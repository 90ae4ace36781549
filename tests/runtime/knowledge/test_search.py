import asyncio
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from runtime.bot.problems import FaultyBot
from runtime.engine.ports import Question, StepFailed
from runtime.knowledge import indexer, search
from runtime.knowledge import library as library_module
from runtime.knowledge.index import SHIFT, packed
from runtime.knowledge.library import keys_of
from runtime.matching.encoder import Encoder
from runtime.matching.matcher import LocalMatcher
from tests.support.documents import pdf
from tests.support.services import needs_services

pytestmark = pytest.mark.parametrize(
    "library", ["sqlite", pytest.param("postgresql", marks=needs_services)], indirect=True
)
HOUSE = """\
# Sauna
Entry is 9 euros. It opens at noon.
# Breakfast
Breakfast costs 14 euros and starts at seven.
# Dogs
The fee for a dog is 10 euros.
# Cats
The fee for a cat is 5 euros.
# Parking
There are six spaces behind the house.
"""
HAUS = """\
# Sauna
Der Eintritt beträgt 9 Euro.
# Frühstücksbuffet
Es kostet 14 Euro.
# Anreise
Die Straße zum Haus ist schmal. Hunde bleiben an der Leine.
"""


@pytest.fixture
def best(library):
    async def heading(bot, *messages, folder=None):
        found = await library.search(bot, Question(messages[-1], messages[:-1], folder))
        return next((passage.heading for passage in found if passage.fit == "good"), None)

    return heading


@pytest.mark.parametrize(
    ("messages", "heading"),
    [
        (["Can I PARK there?"], "Parking"),
        (["What is the capital of Peru?"], None),
        (["Is there a sauna?", "How much does it cost?"], "Sauna"),
        (["Is there a sauna?", "thanks", "When does it open?", "And the price?"], "Sauna"),
        (["What is the fee for dogs?", "And for cats?"], "Cats"),
        (["What is the fee for dogs?", "And for cats?", "How much is that?"], "Cats"),
        (["What is the fee for dogs?", "Where can I park it?"], "Parking"),
        (["Can I bring a dog?", "When do you open?"], "Sauna"),
        (["Is there a sauna?", "Is there parking?"], "Parking"),
        (["Is there a sauna?", "Is it possible to bring dogs?"], "Dogs"),
        (["Is there a sauna?", "What about a casino?"], None),
        (["Is there a sauna?", "Thanks!"], None),
        (["Is there a sauna?", "👍"], None),
        (["/sauna"], None),
    ],
)
async def test_a_question_is_searched_with_its_context(bot_knowing, best, messages, heading):
    assert await best(bot_knowing({"house.md": HOUSE}), *messages) == heading


@pytest.mark.parametrize(
    ("messages", "heading"),
    [
        (["Was kostet das Frühstück?"], "Frühstücksbuffet"),
        (["gibt es fruehstueck"], "Frühstücksbuffet"),
        (["Fru\u0308hstu\u0308ck"], "Frühstücksbuffet"),
        (["Wie hoch sind die Eintrittskosten?"], "Sauna"),
        (["STRASSE"], "Anreise"),
        (["Darf mein Hund mit?"], "Anreise"),
        (["Habt ihr eine Sauna?", "Was kostet das?"], "Sauna"),
        (["Habt ihr eine Sauna?", "was kostet das frühstück"], "Frühstücksbuffet"),
    ],
)
async def test_german_is_found_however_it_is_spelt(bot_knowing, best, messages, heading):
    assert await best(bot_knowing({"haus.md": HAUS}, language="de"), *messages) == heading


async def test_text_without_spaces_is_found(bot_knowing, best):
    assert await best(bot_knowing({"a.md": "# 甲\n早餐七点开始。\n# 乙\n停车场在楼后。"}), "停车场") == "乙"


@pytest.mark.parametrize("other", ["It lasts for ever.", "It lasts a year.", "It lasts a year.\n\n# More\nText"])
async def test_a_file_s_name_counts_for_its_passages(bot_knowing, library, other):
    bot = bot_knowing({"mixer.md": "# Warranty\nIt lasts a year.", "ovens/x200.md": f"# Warranty\n{other}"})
    for question, file in (("warranty of my oven", "ovens/x200.md"), ("mixer warranty", "mixer.md")):
        assert (await library.search(bot, Question(question)))[0].file == file


async def test_another_version_changes_no_answer(bot_knowing, library):
    live, question = bot_knowing({"house.md": HOUSE}), Question("What does the pool cost?")
    before = await library.search(live, question)
    bot_knowing({"pool.md": "# Pool\nThe pool is warm.\n" * 50})
    assert await library.search(live, question) == before


async def test_a_passage_names_its_file_and_page(bot_knowing, library):
    bot = bot_knowing({"manuals/oven.pdf": pdf("Plug the oven in.", "Descale the tank with vinegar.")})
    [found] = await library.search(bot, Question("How do I descale?"))
    assert (found.file, found.page, found.text) == ("manuals/oven.pdf", 2, "Descale the tank with vinegar.")


@pytest.mark.parametrize(
    ("folder", "files"),
    [
        (None, {"top.txt", "shop/a.txt", "shop/Öl/b.txt", "shopping/c.txt"}),
        ("shop", {"shop/a.txt", "shop/Öl/b.txt"}),
        ("SHOP/o\u0308l", {"shop/Öl/b.txt"}),
        *((folder, set()) for folder in ("", "shop/", "shop/..", "sho", "%", "*")),
    ],
)
async def test_a_folder_holds_the_search_in(bot_knowing, library, folder, files):
    names = ["top.txt", "shop/a.txt", "shop/Öl/b.txt", "shopping/c.txt"]
    bot = bot_knowing({name: f"Warranty number {number}" for number, name in enumerate(names)})
    assert {found.file for found in await library.search(bot, Question("warranty", folder=folder))} == files


async def test_a_rare_combination_of_common_words_is_found(bot_knowing, library):
    rows = [f"# Item\n{'red' if number % 2 else 'chair'} number {number}\n" for number in range(7000)]
    bot = bot_knowing({"stock.md": "".join(rows) + "# Wanted\nA red chair.", "few/one.txt": "A chair."})
    assert (await library.search(bot, Question("red chair")))[0].heading == "Wanted"
    assert (await library.search(bot, Question("chair number 6998")))[0].text == "chair number 6998"
    assert [found.text for found in await library.search(bot, Question("chair 17", folder="few"))] == ["A chair."]


async def test_each_version_of_a_bot_finds_its_own_files(bot_knowing, library):
    old, new = bot_knowing({"a.txt": "Tea is 2 euros."}), bot_knowing({"a.txt": "Tea is 3 euros."})
    for bot, text in ((old, "Tea is 2 euros."), (new, "Tea is 3 euros.")):
        assert [found.text for found in await library.search(bot, Question("tea"))] == [text]


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text() | st.sampled_from(['"', "*", " NEAR(", " OR ", "terms:", "-", "\x00", "^", "\u0345"])))
def test_a_question_is_never_syntax(bot_knowing, library, pieces):
    bot = bot_knowing({"house.md": HOUSE})
    found = asyncio.run(library.search(bot, Question(f"sauna {''.join(pieces)}")))
    assert "Sauna" in [passage.heading for passage in found]


@pytest.mark.parametrize("dimensions", [100, 384])
def test_the_nearest_vector_is_found_wherever_it_lies(library, dimensions):
    vectors = np.random.default_rng(0).normal(size=(600, dimensions)).astype(np.float32)
    with library.storage.writing("test", "en") as index:
        indexer.read(index, "a.md", "".join(f"# Rule {number}\nText\n" for number in range(600)).encode())
        document = index.documents()["a.md"]
        for model, rows in (("old", -vectors), (f"new{dimensions}", vectors)):
            for start in range(0, 600, 100):
                document = index.add_vectors(document, model, map(packed, rows[start : start + 100]))
        for place in (0, 255, 256, 300, 599):
            assert index.by_meaning(vectors[place], frozenset([document]), 1) == [(document.id << SHIFT) + place]
        assert index.by_meaning(vectors[0], frozenset([replace(document, id=document.id + 1)]), 1) == []


def test_an_index_has_one_writer_and_is_removed_without_the_others(library):
    for bot, text in (("test", b"Red"), ("Test", b"Blue")):
        with library.storage.writing(bot, "en") as index:
            indexer.read(index, "a.txt", text)
            with pytest.raises(BlockingIOError), library.storage.writing(bot, "en", wait=False):
                pass
    library.storage.remove("test")
    assert library.whole_documents("test", "en") == []
    with library.storage.opened("Test", "en") as index:
        assert [passage.text for passage in index.page_of(index.documents()["a.txt"], 0, 9)] == ["Blue"]


def test_an_unreadable_file_is_named_with_its_cause(bot_knowing):
    with pytest.raises(FaultyBot, match=r"^knowledge/old\.doc: .*\.docx"):
        bot_knowing({"old.doc": b"\xd0\xcf\x11\xe0", "good.txt": "Fine."})


def test_a_file_that_keeps_killing_its_reader_is_given_up(library):
    with library.storage.writing("test", "en") as index:
        for _ in range(indexer.MAX_ATTEMPTS):
            index.begin_reading("a.txt")
        indexer.read(index, "a.txt", b"Harmless")
        assert "cut off 3 times" in index.documents()["a.txt"].error
        assert indexer.read(index, "a.txt", b"Harmless")  # when the author tries again


async def test_a_search_does_not_pass_over_a_file_that_is_still_being_read(bot_knowing, library, monkeypatch):
    monkeypatch.setattr(library_module, "WAIT_SECONDS", 0)
    bot = bot_knowing({"house.md": HOUSE})
    with library.storage.writing("test", "en") as index:
        index.begin_reading(keys_of(bot.knowledge)["house.md"])
    with pytest.raises(StepFailed, match=r"house\.md is still being read"):
        await library.search(bot, Question("sauna"))


async def test_meaning_finds_what_words_miss_and_is_worked_out_once(bot_knowing, library, best, monkeypatch):
    question = "When is the morning meal?"
    assert await best(bot_knowing({"house.md": HOUSE}), question) is None
    library.matcher = LocalMatcher(wait_seconds=300)
    if not await library.matcher.encoder("en"):
        pytest.skip("The embedding model cannot be downloaded.")
    bot = bot_knowing({"house.md": HOUSE})
    assert (await best(bot, question), await best(bot, "What is the capital of Peru?")) == ("Breakfast", None)

    embedded, embed = [], Encoder.embed
    monkeypatch.setattr(Encoder, "embed", lambda self, texts: embedded.extend(texts) or embed(self, texts))
    long_passage = " ".join(f"x{number}q" for number in range(150))  # more tokens than the model takes
    bot = bot_knowing({"moved/house.md": HOUSE.replace("six", "eight"), "codes.txt": long_passage})
    assert sorted(embedded) == ["Parking\nThere are eight spaces behind the house.", long_passage]
    assert await best(bot, question) == "Breakfast"


async def test_a_common_word_is_counted_once_for_the_same_files(library, bot_knowing, best, monkeypatch):
    def rooms(count):
        return "".join(f"# Room {number}\nIt has a balcony.\n" for number in range(count))

    bots, counted = [bot_knowing({"rooms.md": rooms(count)}) for count in (100, 101)], []
    with library.storage.opened("test", "en") as index:
        count = type(index).count
        monkeypatch.setattr(type(index), "count", lambda *asked: counted.append(asked[1].stem) or count(*asked))
    search._common_words.cache_clear()
    for bot in (bots[0], bots[0], bots[1]):
        assert await best(bot, "balcony 17") == "Room 17"
    assert counted == ["balconi", "17", "17", "balconi", "17"]
