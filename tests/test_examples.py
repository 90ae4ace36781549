from pathlib import Path

from runtime.bot.checks import runnable_bot
from runtime.bot.folder import read_folder
from tests.support.product import Installation

EXAMPLES = Path(__file__).parent.parent / "examples"


def example(name):
    return runnable_bot(name, read_folder(EXAMPLES / name).files)


async def test_the_guesthouse_books_a_room_without_a_model(chat_with):
    chat = chat_with(example("guesthouse"), model=False)
    button = (await chat.send(None)).buttons["Book a room"]
    reply = await chat.send(button, "Ada", "1 June 2031", "4 June 2031", "9", "we are two", "lake view")
    assert reply.texts == [
        "Thank you, Ada. I have noted the Lake view room for 2, from 01 June 2031. That comes to £330."
    ]


def test_the_guesthouse_answers_from_its_knowledge_and_redacts(tmp_path):
    tool = Installation(tmp_path, XDG_CACHE_HOME=str(tmp_path))
    said = tool.run("chat", EXAMPLES / "guesthouse", stdin="Who is the night porter?").stdout
    assert said.endswith("call the night porter on the number on your key card.\n  (house-guide.md)\n")


async def test_the_bike_rental_fills_its_form_with_a_model(chat_with):
    chat = chat_with(example("lastenrad"))
    values = '{"abholung": "2031-06-01", "rueckgabe": "2031-07-01", "ladung": "Umzug", "email": "a@example.com"}'
    assert "höchstens 14 Tage" in (await chat.send(f"call: {values}")).texts[0]
    assert (await chat.send("2.6.2031")).texts[0].endswith("02.06.2031 vorgemerkt. Das macht 48 Euro.")


async def test_the_bike_rental_hides_its_extension_however_it_is_cut(chat_with):
    reply = await chat_with(example("lastenrad")).send("say: Wählen Sie 4|71|1, bis 1|8")
    assert reply.texts == ["Wählen Sie (auf Anfrage), bis 18"]
