"""A test on its way to the editor and back."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.documents import parse
from runtime.testing import document
from runtime.testing.document import read_document, write_document
from runtime.testing.given import as_json
from runtime.testing.spelling import spelled, value_of

PATH = "tests/a.yaml"
EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*/tests/*.yaml"))
COMMENTED = """\
# Why this test exists.
name: Quotes  # of the file
steps:
  # The opening.
  - bot: Hello
  # The answer.
  - user: "4"
    slots: {guests: 4, code: "4", day: 2031-06-01, label: '2031-06-01'}  # typed
    events: [FailureEvent]
"""


def opened(text):
    return read_document(PATH, text).model_dump(mode="json", exclude_unset=True, exclude={"commented"})


def saved(data, earlier=None):
    return write_document(document.TestDocument.model_validate(data), PATH, earlier)


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_an_unchanged_test_keeps_its_text_and_a_copy_its_meaning(file):
    text = file.read_text()
    assert saved(opened(text), text) == text
    assert parse(ConversationTest, PATH, saved(opened(text))) == parse(ConversationTest, PATH, text)


def test_short_forms_are_spelt_out():
    text = "steps: {model: [Hi, [a, b], {fails: true}], buttons: OK, events: X, stand_ins: {a: , b: {json: [1, '1']}}}"
    assert opened(text)["steps"] == [
        {
            "model": [{"text": ["Hi"]}, {"text": ["a", "b"]}, {"fails": ""}],
            "buttons": [{"title": "OK"}],
            "events": [{"type": "X"}],
            "stand_ins": {"a": {}, "b": {"data": '[1, "1"]'}},
        }
    ]


def test_an_edit_keeps_comments_with_their_steps():
    data = opened(COMMENTED)
    assert data["steps"][1]["slots"] == {"guests": "4", "code": '"4"', "day": "2031-06-01", "label": '"2031-06-01"'}
    data["steps"].insert(1, {"user": "Hi"})
    data["steps"][2]["slots"] |= {"guests": '"4"', "code": "4"}
    data["now"] = "2031-01-01 10:00"
    text = saved(data, COMMENTED)
    assert opened(text) == data
    assert text.startswith("# Why this test exists.\nname: Quotes  # of the file\nnow: 2031-01-01 10:00\nsteps:\n")
    assert "  # The opening.\n  - bot: Hello\n" in text
    data = opened(COMMENTED)
    data["steps"].reverse()
    assert saved(data, COMMENTED).endswith("[FailureEvent]\n  # The opening.\n  - bot: Hello\n")


@pytest.mark.parametrize("text", ["steps: [", "stepps: []\n", "- a\n", "steps: [{bot: {a: b}}]"])
def test_a_file_that_cannot_be_read_keeps_its_text(text):
    assert opened(text) == {"unreadable": text}
    assert saved(opened(text), "name: Earlier\n") == text


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("4", 4),
        ('"4"', "4"),
        ("007", "007"),
        ("", None),
        ('""', ""),
        ("true", True),
        ("a: b # c", "a: b # c"),
        ('"Hi", he said "no"', '"Hi", he said "no"'),
        ("{a: [1, ", "{a: [1, "),
        ('{a: [1, "1", null, "x, y"]}', {"a": [1, "1", None, "x, y"]}),
    ],
)
def test_values_as_they_are_typed(typed, meaning):
    assert as_json(value_of(typed)) == meaning
    assert spelled(value_of(typed)) == typed


TRICKY = ["", " ", "4", "1e3", "null", "~", "TRUE", "no", "19:30", "2031-06-01 19:30", "a\n", "- a", "{a", "? x", "="]
texts = st.sampled_from(TRICKY) | st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=8)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30).map(lambda x: round(x, 6)) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=5,
)
values = st.dictionaries(texts, (json_values | texts.map(value_of)).map(spelled), max_size=2)
lines = st.lists(texts, max_size=2)


def some_of(**keys):
    return st.fixed_dictionaries({}, optional=keys)


stand_ins = st.dictionaries(texts, some_of(says=lines, slots=values, status=st.integers(0, 999)), max_size=1)
steps = some_of(
    user=texts,
    after=texts,
    bot=lines,
    contains=lines,
    slots=values,
    stand_ins=stand_ins,
    model=st.lists(some_of(text=lines, call=texts, arguments=values, fails=st.just("")), max_size=2),
    buttons=st.lists(st.fixed_dictionaries({"title": texts}, optional={"payload": texts}), max_size=2),
)


@given(json_values)
def test_any_json_survives_its_spelling(value):
    assert as_json(value_of(spelled(value))) == value


@settings(max_examples=40, deadline=None)
@given(some_of(name=texts, now=texts, slots=values, steps=st.lists(steps, max_size=3)))
def test_a_half_finished_test_reopens_as_it_was(data):
    assert opened(saved(data)) == data
    assert opened(saved(data, COMMENTED)) == data


def test_a_copy_in_a_new_file_keeps_the_comments():
    data = read_document(PATH, COMMENTED).model_dump(mode="json", exclude_unset=True)
    assert saved(data) == COMMENTED
    assert saved(data | {"name": "Copied"}) == COMMENTED.replace("Quotes", "Copied")
