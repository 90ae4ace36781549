"""Times `talkloom from-rasa` on a made-up project of 5,000 examples and 300 stories.

.venv/bin/python -m benchmarks.rasa
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml

from tests.support.bots import write_files

INTENTS, EXAMPLES_EACH, STORIES, FORMS, RUNS = 100, 50, 300, 10, 3


def project(chance, size=INTENTS):
    words = ["".join(chance.choices("aeioubdklmnrst", k=chance.randint(3, 9))) for _ in range(2000)]
    intents, forms = [f"intent_{n}" for n in range(size)], [f"form_{n}" for n in range(FORMS)]
    slots = {form: [f"{form}_slot_{n}" for n in range(4)] for form in forms}
    entities = [slot for own in slots.values() for slot in own]
    responses = [*(f"utter_{n}" for n in range(300)), *(f"utter_ask_{slot}" for slot in entities)]

    def sentence():
        return " ".join(chance.choices(words, k=chance.randint(4, 10)))

    def example():
        return f"- {sentence()}" + f" [{chance.choice(words)}]({chance.choice(entities)})" * (chance.random() < 0.3)

    def story(number):
        steps = []
        for turn in range(chance.randint(2, 8)):
            steps += [{"intent": chance.choice(intents[FORMS : 40 if turn == 0 else None])}]
            # Stories that begin alike must go on alike.
            steps += [{"action": f"utter_{chance.randrange(300) if turn else steps[0]['intent'][7:]}"}]
        return {"story": f"story {number}", "steps": steps}

    domain = {
        "intents": intents,
        "entities": entities,
        "slots": {name: {"type": "any", "mappings": [{"type": "from_entity", "entity": name}]} for name in entities},
        "forms": {form: {"required_slots": own} for form, own in slots.items()},
        "responses": {name: [{"text": sentence()}, {"text": sentence()}] for name in responses},
    }
    nlu = [{"intent": name, "examples": "\n".join(example() for _ in range(EXAMPLES_EACH))} for name in intents]
    rules = [
        {"rule": form, "steps": [{"intent": intent}, {"action": form}, {"active_loop": form}]}
        for intent, form in zip(intents, forms, strict=False)
    ]
    data = {"nlu": nlu, "rules": rules, "stories": [story(number) for number in range(STORIES * size // INTENTS)]}
    documents = {"domain.yml": domain} | {f"data/{key}.yml": {key: listed} for key, listed in data.items()}
    return {path: yaml.safe_dump(document) for path, document in documents.items()}


def main():
    talkloom = Path(sys.executable).with_name("talkloom")
    with tempfile.TemporaryDirectory() as folder:
        source = write_files(Path(folder, "project"), project(random.Random(0)))
        for run in range(RUNS):
            began, bot = time.monotonic(), Path(folder, f"bot-{run}")
            subprocess.run([talkloom, "from-rasa", source, bot], check=True, capture_output=True)
            print(f"{INTENTS * EXAMPLES_EACH:,} examples, {STORIES} stories: {time.monotonic() - began:.1f} s")
        subprocess.run([talkloom, "check", bot], check=True)


if __name__ == "__main__":
    main()
