"""Whatever a document's shape, each of its words is in a passage, and no passage is too long."""

import csv
import io
import itertools
import random
import re
import string

import pytest

from runtime.knowledge.reading import passages_of
from tests.support import documents


def generated(seed):
    """Parts of all kinds and lengths, in which no word occurs twice."""
    chance = random.Random(seed)
    words = (f"wö{''.join(letters)}" for letters in itertools.product(string.ascii_lowercase, repeat=3))

    def text(*lengths):
        marks = chance.choice([[""], ["", "", "", "", ".", ",", "?", ":", " 12"]])
        return " ".join(
            chance.choice([str, str.title])(next(words)) + chance.choice(marks) for _ in range(chance.choice(lengths))
        )

    def table():
        width = chance.randint(1, 4)
        rows = [[text(1, 1, 2, 40) for _ in range(width)] for _ in range(chance.randint(1, 2))]
        return rows + [[text(0, 1, 1, 3, 3, 150) for _ in range(width)] for _ in range(chance.randint(0, 5))]

    makers = {
        "heading": lambda: (chance.randint(1, 6), text(1, 3, 20, 200)),
        "paragraph": lambda: text(1, 4, 20, 90, 130, 400),
        "list": lambda: [text(1, 5, 140) for _ in range(chance.randint(1, 6))],
        "table": table,
    }
    return [(kind, makers[kind]()) for kind in chance.choices(list(makers), [3, 3, 1, 2], k=10)]


def as_lines(parts, table):
    for kind, value in parts:
        match kind:
            case "heading":
                yield f"{'#' * value[0]} {value[1]}"
            case "paragraph":
                yield value
            case "list":
                yield from (f"- {item}" for item in value)
            case "table":
                yield table(value)


def as_markdown(parts):
    def table(rows):
        return "\n".join(f"|{'|'.join(row)}|" for row in [rows[0], ["-"] * len(rows[0]), *rows[1:]])

    return "\n\n".join(as_lines(parts, table)).encode()


def as_html(parts):
    def table(rows):
        return f"<table>{''.join('<tr><td>' + '<td>'.join(row) for row in rows)}</table>"

    lines = (re.sub(r"^(#+) (.*)", r"<b>\2</b>", line) for line in as_lines(parts, table))
    return "".join(f"<div>{line}</div>" for line in lines).encode()


def as_rows(parts):
    for line in as_lines(parts, list):
        yield from [[], *line] if isinstance(line, list) else [[line]]


def as_csv(parts):
    file = io.StringIO()
    csv.writer(file, delimiter=";").writerows(as_rows(parts))
    return file.getvalue().encode("cp1252")


def as_pdf(parts):
    lines = [
        [documents.Placed(cell[start : start + 120], 20 + 140 * at, 0, 2, row[0][:1] == "#") for at, cell in cells]
        for row in ([re.sub(r"(.{1,119})(?: |$)", lambda m: m[1].ljust(120), c) for c in row] for row in as_rows(parts))
        for start in range(0, max(map(len, row), default=0), 120)
        if (cells := [(at, cell) for at, cell in enumerate(row) if cell[start:]])
    ]
    pages = (enumerate(lines[first : first + 30]) for first in range(0, len(lines), 30))
    return documents.pdf(*([part._replace(y=800 - 2.6 * at) for at, line in page for part in line] for page in pages))


WRITERS = {
    "a.md": as_markdown,
    "a.html": as_html,
    "a.txt": lambda parts: "\n".join(map("\t".join, as_rows(parts))).encode("utf-16"),
    "a.csv": as_csv,
    "a.xlsx": lambda parts: documents.xlsx({"Sheet": as_rows(parts)}),
    "a.docx": lambda parts: documents.docx(*as_lines(parts, list)),
    "a.pdf": as_pdf,
}


def words_in(text):
    return set(re.findall(r"wö[a-z]{3}\b", text.lower()))


@pytest.mark.parametrize("name", WRITERS)
def test_no_word_is_lost(name):
    for seed in range(25):
        parts = generated(seed)
        passages = list(passages_of(name, WRITERS[name](parts)))
        assert words_in(" ".join(f"{passage.heading} {passage.text}" for passage in passages)) == words_in(
            str(parts)
        ), seed
        assert all(passage.text.strip() and len(passage.text) <= 1000 for passage in passages), seed
        assert all(len(passage.heading) <= 400 for passage in passages), seed
