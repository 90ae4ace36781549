"""What a request costs must not grow with the parts of the bot that it leaves alone."""

import gc
import weakref

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from flows_editor.bots import delete_bot, import_and_deploy
from flows_editor.drafts import replace_draft
from flows_editor.reading import draft_of
from runtime.bot import documents, yaml_reading, yaml_writing
from runtime.bot.model import Flow, Settings
from runtime.bot.parts import Referring
from runtime.conversations.models import Bot
from tests.support.bots import bot_files, flow, form, form_validator, text


def make(bot, flows):
    made = {f"f{n}": flow(form({"day": "date"}, validator={"script": f"s{n}.py"}), text(bot)) for n in range(flows)}
    scripts = {f"s{n}.py": form_validator(f"return slots | {{'n': slots['day'].day + {n}}}") for n in range(flows)}
    import_and_deploy(bot, bot_files(made, scripts), "ada")


@pytest.fixture
def calls(monkeypatch):
    """The names of the slow steps, as they are taken."""
    taken = []

    def watch(owner, name):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: taken.append(name) or original(*given))

    watch(yaml_reading, "load")
    watch(Referring, "with_inner_parts")
    return taken


def test_requests_take_the_same_queries_and_steps_in_a_bot_ten_times_as_large(api, calls):
    def costs(bot, flows):
        make(bot, flows)
        edit = {"f0": {"base": 1, "content": flow(text(f"Edited in {bot}"))}}
        requests = [
            ("get", "draft", {}),
            ("patch", "draft", {"flows": edit, "tab": "one", "step": 1, "autosave": True}),
            ("get", "undeployed", {}),
            ("post", "deployments", {"note": "second"}),
            ("get", "deployments", {}),
            ("get", "history", {}),
            ("get", "test-checks", {}),
            ("post", "deployments/1/restore", {}),
        ]
        for method, path, body in requests:
            calls.clear()
            with CaptureQueriesContext(connection) as queries:
                api(method, f"/bots/{bot}/{path}", 204 if "restore" in path else 200, **body)
            yield path, len(queries), len(calls)

    small = list(costs("small", 2))
    assert small == list(costs("large", 20))
    assert small[1][2] > 0  # the saved flow is read and checked


def test_a_slot_is_renamed_in_steps_that_grow_no_faster_than_the_bot(api, calls):
    def steps(bot, flows):
        make(bot, flows)
        calls.clear()
        api("post", f"/bots/{bot}/draft/renamings", kind="slot", old="day", new="date")
        return len(calls)

    assert steps("large", 20) <= 10 * steps("small", 2)


def test_a_draft_that_is_read_again_takes_only_what_has_been_saved_since(db):
    make("bot", 3)
    before = draft_of(bot := Bot.objects.get())
    assert draft_of(bot) is before

    files = {**before.files, "scripts/s0.py": "changed = 1"}
    del files["flows/f1.yaml"]
    replace_draft("bot", files, "ada")
    after = draft_of(bot)
    assert (after.files, after.numbers) == (files, dict.fromkeys(files, 1) | {"scripts/s0.py": 2})
    assert after.files["flows/f2.yaml"] is before.files["flows/f2.yaml"]

    delete_bot("bot", "ada")
    replace_draft("bot", bot_files({}), "ada")
    assert list(draft_of(Bot.objects.get()).files) == ["bot.yaml"]


def test_earlier_texts_of_a_large_file_do_not_stay_in_memory():
    def parsed(number):
        return documents.parse(Flow, "flows/large.yaml", f"# {number} {'x' * 900_000}\nnodes: []\n")

    first = weakref.ref(parsed(0))
    for number in range(documents.REMEMBERED_CHARACTERS // 900_000):
        parsed(number + 1)
    gc.collect(0)
    assert first() is None


def test_only_the_changed_items_of_the_settings_are_written_anew(monkeypatch):
    intents = [{"name": f"i{n}", "examples": [f"example {e} of {n}" for e in range(50)]} for n in range(50)]
    earlier = yaml_writing.dump({"format": 1, "name": "Large", "intents": intents})
    earlier = earlier.replace("example 1 of 7\n", "example 1 of 7  # a typo?\n") + "\n# Last\nlanguage: en\n"
    intents[7]["examples"][:2] = ["example 1 of seven"]
    intents[7]["examples"].insert(0, "example 0 of 7")
    intents[49:] = [{"name": "new", "examples": ["yes: 1"]}]
    loaded, whole = [], yaml_writing._as_a_whole
    monkeypatch.setattr(yaml_writing, "_as_a_whole", lambda text, *data: loaded.append(text) or whole(text, *data))

    written = documents.write(Settings(format=1, name="Large", intents=intents, language="en"), "bot.yaml", earlier)

    assert sum(map(len, loaded)) < 400
    assert "      - example 1 of seven # a typo?\n      - example 2 of 7\n" in written
    assert written.endswith("  - name: new\n    examples:\n      - 'yes: 1'\n\n# Last\nlanguage: en\n")
