import re

import pytest


def test_passages_have_the_path_of_their_headings(read):
    assert read("a.md", "Welcome.\n# Stay\n## Arrival\nFrom 3.\n## Closed in May\n# Food\nAt 7.") == [
        ("", "Welcome."),
        ("Stay › Arrival", "From 3."),
        ("Stay › Closed in May", "Closed in May"),
        ("Food", "At 7."),
    ]


def test_long_text_is_cut_between_sentences(texts):
    sentence = "Am 3. Mai kommt z. B. Dr. Weber und zahlt 3.50 Euro für das Frühstück."
    found = texts("a.txt", f"{sentence} " * 60)
    assert len(found) > 4
    assert all(200 <= len(text) <= 1000 and not text.replace(sentence, "").strip() for text in found)


@pytest.mark.parametrize("unit", ["早餐从七点供应到十点。", "x", "q\u0307"])
def test_text_without_spaces_is_cut_too(texts, unit):
    found = texts("a.txt", unit * 3000)
    assert "".join(found) == unit * 3000
    assert all(len(text) <= 1000 and not text.replace(unit, "") for text in found)


def test_a_list_stays_with_its_introduction(texts):
    filler = "This sentence fills the passage. " * 22
    items = "\n".join(f"- thing number {number}" for number in range(12))
    assert texts("a.md", f"{filler}\n\nPlease bring:\n\n{items}") == [filler.strip(), f"Please bring:\n{items}"]


def test_each_part_of_a_long_list_repeats_its_introduction(texts):
    found = texts("a.md", "Not allowed:\n" + "".join(f"- thing number {number}\n" for number in range(200)))
    assert len(found) > 3
    assert all(re.fullmatch(r"Not allowed:(\n- thing number \d+)+", text) for text in found)


def test_a_question_is_a_passage_with_its_answer(texts):
    assert texts("a.txt", "Are dogs allowed?\n\nYes.\n\nQ: parking\nA: Behind the house.") == [
        "Are dogs allowed?\nYes.",
        "Q: parking\nA: Behind the house.",
    ]


def test_control_characters_and_ligatures_are_gone(texts):
    assert texts("a.txt", "An o\ufb03ce\0 with \x1b[32mFru\u0308h\xadstück\x1b[0m.") == ["An office with Frühstück."]
    assert texts("a.html", "a&#xD800;&#0;b") == ["a\ufffd\ufffdb"]
