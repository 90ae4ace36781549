"""The bots that are timed."""

from typing import NamedTuple

from runtime.bot.yaml_writing import dump
from tests.support.bots import flow, form, form_validator, llm, processor, text, write_files

FORM_MESSAGE = '/flow0{"guests": 2, "day": "tomorrow"}'


class Size(NamedTuple):
    flows: int
    """Each has a script and a test. The server gets as many bots, and the bot as many versions and invitations."""
    nodes: int = 10
    intents: int = 2
    """In bot.yaml, each with ten examples and a response."""

    @property
    def bot(self):
        return "bot-{}-{}-{}".format(*self)


SIZES = {
    "5 flows": Size(5),
    "500 nodes in one": Size(1, nodes=500),
    "1,000 intents": Size(5, intents=1000),
    "50 flows": Size(50),
    "500 flows": Size(500),
}


def bot_folder(root, size):
    documents = {"bot.yaml": _settings(size.intents), "flows/chat.yaml": flow(llm("stream"), examples=None)}
    files = {"scripts/post.py": processor("stream", "return given.upper()"), "scripts/rules.py": "MOST = 8\n"}
    for number in range(size.flows):
        documents[f"flows/flow{number}.yaml"] = _flow(number, size.nodes)
        documents[f"tests/test{number}.yaml"] = _test(number)
        code = f"from scripts import rules\nassert slots['guests'] <= rules.MOST + {number}\nreturn slots"
        files[f"scripts/check{number}.py"] = form_validator(code)
    return write_files(root / size.bot, files | {path: dump(document) for path, document in documents.items()})


def _settings(intents):
    return {
        "format": 1,
        "name": "Timed",
        "understanding": "rules",
        "fallback_flow": "chat",
        "intents": [
            {"name": f"topic{number}", "examples": [f"tell me part {part} of topic {number}" for part in range(10)]}
            for number in range(intents)
        ],
        "responses": [
            {"name": f"utter_topic{number}", "variations": [{"text": f"Topic {number} is for {{{{ guests }}}}."}]}
            for number in range(intents)
        ],
    }


def _flow(number, nodes):
    asking = form({"guests": "integer", "day": "date"}, validator={"script": f"check{number}.py"}, next=None)
    rest = (
        text(f"Step {step} of {number}: {{{{ guests }}}}", position={"x": step, "y": 0}) for step in range(1, nodes)
    )
    return flow(asking, *rest, examples=[f"start number {number}"])


def _test(number):
    steps = [{"user": f"/flow{number}", "bot": "guests?"}, {"user": "two", "bot": "day?"}]
    return {"steps": [*steps, {"user": "tomorrow", "slots": {"guests": 2}}]}
