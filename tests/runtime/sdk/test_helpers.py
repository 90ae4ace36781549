import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime.sdk import shared
from runtime.sdk.sentences import Sentences
from runtime.sdk.shared import redact, sentences


async def events(*chunks):
    for chunk in chunks:
        yield shared.LLMStreamedUtteranceEvent(shared.LLMStreamedUtteranceRunningEventPayload(chunk))
    yield shared.LLMStreamedUtteranceEvent(shared.LLMStreamedUtteranceFinishedEventPayload())


@pytest.mark.parametrize(
    "marked",
    [
        "It costs 3.50. |Really?! |Yes, see example.com. |And the tail",
        "你好。|他说：「走吧。」|“好！”|真的？！ |是",
        "Obst, z. B. Äpfel, bzw. Birnen usw. |Fragen Sie Dr. Meier, d.h. Frau A. Meier. ",
        "Bis 3. Mai oder 4. Dez. geht es. |Im 2. Stock sind es 3. |Maike kommt am 12.05. vorbei.",
        "I am 30. |So am I. |No. |See No. 5, e.g. Monday, in the Hauptstr. 7. |It was 2024. |May I?",
        "Well... maybe. |Wait… |No . . . |Fine.",
        '"Stop!" he said. |„Gut.“ |(So it is.) |**Done.** |Next',
        "\n # Steps\n\n|1. Open it. |Look.\r\n  |**2. Close** it\n",
        "It is 3. |Then",
        " ",
    ],
)
async def test_sentences(marked):
    expected, text = marked.split("|"), marked.replace("|", "")
    assert sentences(text) == [sentence async for sentence in sentences(events(*text))] == expected


PIECES = ["a", "B", "3", ".", ". ", " ", "\n", "。", "」", "“", '"', "…", "!", "Dr", "Mai", "am", "z."]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), max_size=8))
def test_sentences_lose_nothing_and_do_not_depend_on_the_cuts(chunks):
    text, regrouping = "".join(chunks), Sentences()
    groups = [group for chunk in chunks for group in regrouping.feed(chunk)] + regrouping.feed("", last=True)
    assert (groups, "".join(groups), "" in groups) == (sentences(text), text, False)


def test_a_sentence_is_given_as_soon_as_the_next_begins():
    assert Sentences().feed("One. T") == ["One. "]


async def test_redact_takes_a_text_or_a_stream():
    text, expected = "Cats, a CAT, 1234 and a@b.de. Bye", "Cats, a #, # and #. Bye"
    rules = {"phrases": ["cat"], "patterns": r"\d{4}", "presets": ["email"], "replacement": "#", "whole_words": True}
    assert redact(text, **rules) == "".join([piece async for piece in redact(events(*text), **rules)]) == expected
    assert [s async for s in sentences(redact(events(*text), "a cat, 1234"))] == [
        "Cats, [REDACTED] and a@b.de. ",
        "Bye",
    ]
    assert redact(text, []) == text


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"presets": "mail"}, "no preset 'mail'; use email, phone"),
        ({"phrases": None}, "a text or a list of texts, not None"),
        ({"patterns": [re.compile("a")]}, "a text or a list of texts"),
        ({"patterns": "a.*b"}, "without limit"),
    ],
)
def test_redact_names_what_is_wrong_with_its_rules(rules, cause):
    with pytest.raises(Exception, match=cause):
        redact("text", **rules)
