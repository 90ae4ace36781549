"""The helper processes, and the routes in front of them."""

import asyncio
import subprocess
import sys
from pathlib import Path

import pytest

from flows_editor.api.script_help import MAX_CHARACTERS
from flows_editor.drafts import replace_draft
from scripts_store.assist.helper import Helper, NoAnswer, Superseded
from scripts_store.assist.messages import Question, ScriptContext
from tests.support.bots import bot_files, flow, form, form_validator

CONTEXT = ScriptContext(bot="bot", script="a.py", kinds=[], value_types=[], fields=None, slots={}, scripts={})


def question(text):
    return Question(topic="hints", context=CONTEXT, text=text)


@pytest.fixture
def post(admin_client):
    broken = flow(form({"start": "date"}, validator={"script": "form.py"}, next="nowhere"))
    replace_draft("bot", bot_files({"go": broken}, {"form.py": "saved = ("}), "ada")

    def call(route, status=200, bot="bot", **body):
        url = f"/api/editor/bots/{bot}/script-help/{route}"
        response = admin_client.post(url, {"script": "form.py", **body}, content_type="application/json")
        assert response.status_code == status, response.content
        return response.content and response.json()

    return call


def test_the_routes_answer_about_unsaved_text_in_a_draft_with_problems(post, admin_client):
    text = form_validator('print( slots["strat"] )')
    post("warm-up", 204, text=text)
    assert post("completions", text=text, line=5, column=23)["suggestions"][0]["label"] == "start"
    assert post("completion-details", text=text, line=5, column=23, label="start")["code"] == "start: date"
    assert post("hover", text=text, line=5, column=10)["code"].startswith("def print")
    assert post("hover", text=text, line=99, column=99) is None
    assert post("signature", text=text, line=5, column=15)["code"].startswith("print(")
    assert 'print(slots["strat"])' in post("formatted", text=text)["text"]
    admin_client.cookies["talkloom_language"] = "de"
    assert (
        post("hints", text=text)["hints"][-1]["message"] == "Das Formular hat kein Feld `strat`. Meinten Sie `start`?"
    )


def test_help_follows_the_draft_and_the_typed_text(post):
    def offered(before=""):
        text = f'{before}\ntracker_api.get_slot("'
        return {each["label"] for each in post("completions", text=text, line=2, column=23)["suggestions"]}

    assert "total" in offered('tracker_api.set_slot("total", 1)')
    assert offered() & {"start", "end", "total"} == {"start"}
    replace_draft("bot", bot_files({"go": flow(form({"end": "date"}))}, {"form.py": ""}), "ada")
    assert offered() & {"start", "end", "total"} == {"end"}


def test_bad_requests_are_refused_with_their_cause(post, client):
    assert "200,000 characters" in post("hints", 413, text="#" * (MAX_CHARACTERS + 1))["detail"]
    assert "script" in post("hints", 422, script="../a.py", text="")["detail"]
    assert "line" in post("hover", 422, text="", line=0, column=1)["detail"]
    assert "no bot" in post("hints", 404, bot="gone", text="")["detail"]
    assert client.post("/api/editor/bots/bot/script-help/hints").status_code == 401


async def test_of_one_askers_waiting_questions_only_the_last_is_answered():
    helper = Helper("review", idle_seconds=1)
    asked = [("bob", "w"), ("ada", "x"), ("ada", "y"), ("eve", "z")]
    answers = await asyncio.gather(*(helper.ask(question(f"f({n})"), who) for who, n in asked), return_exceptions=True)
    assert [type(answer) for answer in answers] == [bytes, Superseded, bytes, bytes]
    assert b"`y`" in answers[2]


async def test_an_idle_helper_retires_and_another_takes_over():
    helper = Helper("review", idle_seconds=0.05)
    assert helper.process is None
    first = await helper.ask(question("print(x)"), "ada")
    assert await asyncio.to_thread(helper.process.wait, 60) == 0
    assert not await asyncio.to_thread(Path(helper.process.args[-3]).exists)
    assert await helper.ask(question("print(x)"), "ada") == first


async def test_a_question_that_takes_too_long_costs_only_its_own_answer():
    helper = Helper("review", idle_seconds=1, cpu_seconds=0.2)
    with pytest.raises(NoAnswer, match="too long"):
        await helper.ask(question("print([1, 2], 3)\n" * 100_000), "ada")
    assert b"F821" in await helper.ask(question("print(x)"), "ada")


def test_the_server_does_not_import_jedi(tmp_path):
    code = "import sys, talkloom.asgi, talkloom.authoring_urls; assert not {'jedi', 'parso'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], env={"TALKLOOM_HOME": tmp_path}).returncode == 0
