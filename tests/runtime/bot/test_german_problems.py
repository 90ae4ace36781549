from contextvars import copy_context

import pytest

from runtime.bot.checks import runnable_bot
from runtime.bot.problems import FaultyBot
from runtime.translation import author_language
from tests.support.bots import bot_files, flow, form, run, text


def german_problem(files):
    context = copy_context()
    context.run(author_language.set, "de")
    with pytest.raises(FaultyBot) as fault:
        context.run(runnable_bot, "test", files)
    (problem,) = fault.value.problems
    return problem.message


def condition(when):
    return {"type": "condition", "branches": [{"when": when}]}


@pytest.mark.parametrize(
    ("node", "message"),
    [
        ({"type": "call", "flow": "gone"}, "Es gibt keinen Flow „gone“"),
        (form({"a": "text", "b": {"name": "a"}}), "Zwei Felder heißen „a“"),
        (condition("{{ a }}"), "Schreiben Sie eine Bedingung ohne {{ }}, etwa: personen > 8"),
        (form({"a": {"pattern": "a{999999}"}}), "Ein Muster hat höchstens 2.000 Zeichen und 20.000 Wiederholungen"),
        (form({"a": {"pattern": "("}}), "Kein gültiges Muster: An Position 1 fehlt `)`"),
        (text("{{"), "Syntaxfehler: Am Ende fehlt ein Ausdruck, etwa der Name eines Slots"),
        (text("{{ a"), "Syntaxfehler: Zu `{{` fehlt `}}`"),
        (condition("a = 1"), "Syntaxfehler: Verglichen wird mit `==`, nicht mit `=`"),
        (condition("a >"), "Syntaxfehler: Der Ausdruck ist unvollständig"),
        (form({"a": "text"}, max_attempts="oft"), "Erwartet wird eine ganze Zahl (angegeben ist 'oft')"),
        (form({"a": "text"}, understanding="x"), "Erwartet wird 'auto' oder 'rules' (angegeben ist 'x')"),
    ],
)
def test_a_faulty_node(node, message):
    assert german_problem(bot_files({"go": flow(node)})) == message


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("if a\n    pass", "Hier fehlt ein Doppelpunkt"),
        ("if a:\npass", "Nach Zeile 1 fehlt ein eingerückter Block"),
        ("a = 'b", "Das schließende Anführungszeichen fehlt"),
        ("a = „b“", 'Python kennt nur gerade Anführungszeichen: `"` statt `„`'),
        ("return", "`return` steht außerhalb einer Funktion"),
        ("f(a=1, 2)", "positional argument follows keyword argument"),
    ],
)
def test_a_syntax_error_has_a_german_frame_and_mostly_a_german_cause(source, cause):
    assert german_problem(bot_files({"go": flow(run("a.py"))}, {"a.py": source})) == f"Syntaxfehler: {cause}"


def test_unreadable_yaml():
    message = "Kein gültiges YAML: Text mit einem Doppelpunkt gehört in Anführungszeichen"
    assert german_problem({"bot.yaml": "name: a: b"}) == message
