"""A bot, and the conversations that the engine plays with it once. Words in capitals with an X stand for any."""

from contextlib import aclosing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic_core import to_json

from runtime.engine.handover import Attend, HandBack, TimeOut
from runtime.engine.memory import MemoryConversation
from runtime.engine.ports import Completion, Listener
from runtime.toolbox import Toolbox

BOT = "guesthouse"
PLAYED_AT = datetime.now(UTC)
EXAMPLE = Path(__file__).parents[2] / "examples" / BOT
FLOWS = {
    "help": """
nodes:
  - {id: answer, type: response, prompt: Answer in one or two sentences.}
""",
    "contact": """
trigger: {description: The user wants to be called back., examples: [call me back]}
nodes:
  - id: callback
    type: form
    fields:
      - {name: caller, type: text, label: Name, ask: "Who shall we ask for?"}
      - {name: phone, type: phone, label: Phone, ask: "On which number?"}
      - {name: email, type: email, label: Email, ask: "And your email address?"}
      - {name: card, type: text, label: Guest card, sensitive: true, ask: "The number of your guest card?"}
      - {name: urgent, type: boolean, label: Urgent, ask: "Is it urgent?"}
    next: thanks
  - {id: thanks, type: response, text: "Thank you, {{ caller }}. We will **call you** today."}
""",
    "invoice": """
trigger: {description: The user wants an invoice., examples: [send my invoice]}
nodes:
  - {id: fetch, type: action, script: invoice.py, next: sent}
  - {id: sent, type: response, text: Your invoice is on its way.}
""",
    "person": """
trigger: {description: The user wants to talk to a person., examples: [talk to a person]}
nodes:
  - {id: desk, type: handover, next: back, timeout_minutes: 1440}
  - {id: back, type: response, text: "Is there anything else?"}
""",
}
INVOICE = """from shared import Action


class action(Action):
    async def run(self, tracker_api):
        tracker_api.set_slot("invoice", tracker_api.slots["booking_number"])
"""


def files(deployment):
    """The example without its knowledge, and with more to go wrong. Each deployment has other prices."""
    paths = [EXAMPLE / "bot.yaml", *EXAMPLE.glob("flows/*.yaml"), *EXAMPLE.glob("scripts/*.py")]
    found = {path.relative_to(EXAMPLE).as_posix(): path.read_text() for path in paths}
    found["bot.yaml"] += "understanding: rules\n"
    found["flows/prices.yaml"] = found["flows/prices.yaml"].replace("£80", f"£{77 + deployment}")
    return found | {f"flows/{name}.yaml": text for name, text in FLOWS.items()} | {"scripts/invoice.py": INVOICE}


def _day(ahead):
    return (PLAYED_AT + timedelta(days=ahead)).date().isoformat()


BOOKING = ["book a room", "XNAME", _day(10), _day(13), "2", "Garden"]
CALLBACK = ["call me back", "XNAME", "+44 20 7946 0958", "xmail@example.org", "GC-4471-0092", "yes"]
ATTENDED = ["talk to a person", "XQUESTION", Attend("grace"), Attend("grace", "Hello XNAME, I will see to it.")]
WAITING = [["talk to a person", "XQUESTION"], ATTENDED]
"""These leave a handover open."""
# By how often each occurs.
SCENES = [
    (14, BOOKING),
    (6, ["prices", "/book", "XNAME", _day(30), _day(37), "4", "Lake view"]),
    (4, [*BOOKING[:4], "9", "3", "Lake view"]),
    (3, [*BOOKING[:2], "soon", "03/04/2031", _day(5), _day(6), "1", "Garden", "XQUESTION"]),
    (2, ['/book{"name": "XNAME", "guests": 2, "wishes": "XQUESTION"}', _day(3), _day(4), "Garden"]),
    *((weight, BOOKING[:length]) for length, weight in enumerate([4, 3, 2, 5, 1], 1)),
    (3, [*BOOKING[:4], "7", "6"]),
    (2, [*BOOKING[:2], _day(-3)]),
    (2, [*BOOKING[:3], "/cancel"]),
    (6, CALLBACK),
    (2, [*CALLBACK[:3], "not telling", *CALLBACK[3:5], "no"]),
    (3, CALLBACK[:2]),
    (1, [*CALLBACK[:2], "12"]),
    (10, ["prices"]),
    (4, ["hello", "how much"]),
    (12, ["XQUESTION"]),
    (4, ["XQUESTION", "prices", "thanks a lot"]),
    (3, ["send my invoice"]),
    (1, ["send my invoice", "send my invoice", *ATTENDED, HandBack("grace")]),
    (2, [*ATTENDED, "thank you", HandBack("grace")]),
    (1, ["talk to a person", TimeOut(early=True)]),
]


class _Model:
    async def stream(self, request):
        request.route.connection, request.route.model = "default", "scripted"
        yield ["XANSWER"]
        yield Completion(prompt_tokens=180 + 25 * len(request.messages), completion_tokens=34)


@dataclass(frozen=True)
class Played:
    by_user: bool
    said: str
    state: str
    events: str
    """All three as JSON."""


async def play(bot, scripts):
    """The turns of each script, beginning with the one that opens the chat."""
    async with aclosing(Toolbox.from_environment()) as toolbox:
        played = []
        for script in scripts:
            chat = MemoryConversation(bot, toolbox.services("live", _Model()), Listener())
            played.append(turns := [])
            for step in [None, *script]:
                turn = await chat.send(step, PLAYED_AT)
                said, events = to_json(turn.said).decode(), to_json(turn.events).decode()
                turns.append(Played(step is None or isinstance(step, str), said, turn.state.model_dump_json(), events))
        return played
