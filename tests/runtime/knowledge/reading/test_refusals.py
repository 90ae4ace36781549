import random
import subprocess
import sys

import pytest

from runtime.knowledge.reading import SUFFIXES, Unreadable, check_name, limits
from tests.support.documents import Xml, docx, pdf, xlsx, zipped


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("a.doc", "old Office format .doc. Save it as .docx"),
        ("a.XLS", "Save it as .xlsx"),
        ("a.pptx", "Save it as .pdf"),
        ("a.png", "an image"),
        ("a.md/README", "These can: .pdf, .docx"),
    ],
)
def test_other_kinds_are_refused_by_name(name, cause):
    with pytest.raises(Unreadable, match=cause):
        check_name(name)


def test_checking_a_name_loads_no_parser():
    code = "import sys, runtime.knowledge.reading as r; r.check_name('Menu.PDF'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"pypdfium2", "mammoth", "openpyxl", "selectolax", "markdown_it", "charset_normalizer"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.docx", "guide.doc", "old Office format .doc"),
        ("a.pdf", "locked.pdf", "password"),
        ("a.xlsx", "locked.xlsx", "password"),
        ("a.pdf", "guide.docx", "named .pdf, but its content is .docx"),
        ("a.txt", "guide.pdf", "its content is .pdf"),
        ("a.csv", "prices.xlsx", "its content is .xlsx"),
        ("a.docx", "prices.xlsx", "its content is .xlsx"),
        ("a.pdf", "guide.html", "its content is .html"),
        ("a.xlsx", "prices.csv", "its content is not"),
        ("a.pdf", "prices.csv", "its content is not"),
    ],
)
def test_the_content_is_named(refusal, saved, name, source, cause):
    assert cause in refusal(name, saved(source))


@pytest.mark.parametrize("name", ["guide.docx", "guide.pdf", "prices.xlsx"])
def test_half_a_file_is_damaged(refusal, saved, name):
    assert "damaged" in refusal(name, saved(name)[:4000])


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_empty_file(refusal, suffix):
    assert refusal(f"a{suffix}", b"") == "The file is empty."


def test_a_file_without_text(refusal):
    files = {"a.txt": " \n", "a.csv": ";;\n", "a.html": "<script>x</script>", "a.md": "<!-- x -->", "a.pdf": pdf("")}
    files |= {"a.docx": docx(""), "a.xlsx": xlsx({"Sheet": []})}
    assert {refusal(name, content) for name, content in files.items()} == {"The file has no text."}


@pytest.mark.parametrize(
    "content",
    [
        random.Random(0).randbytes(2000),
        b"\0" * 100,
        b"Breakfast \x81\x8d\x8f",
        "Завтрак подаётся с семи до десяти утра.".encode("cp1251"),
        "Frühstück für Gäste".encode() + b"\xfc",
    ],
    ids=["random", "zeros", "undefined", "cyrillic", "mixed"],
)
def test_undecodable_text(refusal, content):
    assert "Save it as UTF-8" in refusal("a.txt", content)


def test_an_open_quotation_mark_is_found(refusal):
    assert "line 3" in refusal("a.csv", 'What;Price\nTea;3\n"Cake;4\nSoup;5\n')


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.html", lambda: "<div>" * 100_000, "nested too deeply"),
        ("a.html", lambda: "<div>" * 300, "nested too deeply"),
        ("a.html", lambda: "<li><dd>" * 100_000, "nested too deeply"),
        ("a.html", lambda: "<br>" * 2_000_001, "2,000,000 elements"),
        ("a.md", lambda: ">" * 10_000 + " text", "nested too deeply"),
        ("a.docx", lambda: docx(Xml("<w:tbl><w:tr><w:tc>" * 999 + "</w:tc></w:tr></w:tbl>" * 999)), "too deeply"),
        ("a.docx", lambda: docx(Xml(f"<w:p>{'<w:r/>' * 2_000_000}</w:p>")), "2,000,000 elements"),
        ("a.docx", lambda: zipped({"word/document.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a/>'}), "damaged"),
        ("a.html", lambda: "<table><tr>" + "<td rowspan=0>x" * 2000 + "<tr><td>y" * 2000, "2,000,000 cells"),
        ("a.html", lambda: f"<table><tr><td rowspan=0>{'x ' * 99_999}<td>" + "<tr><td>y" * 2000, "200,000 passages"),
        ("a.txt", lambda: "a\n" * 1_000_001, "1,000,000 lines"),
    ],
)
def test_a_small_file_cannot_make_a_huge_job(refusal, name, make, cause):
    assert cause in refusal(name, make())


@pytest.mark.parametrize(
    ("limit", "name", "make", "cause"),
    [
        ("UNPACKED_BYTES", "a.xlsx", lambda: xlsx({"S": [["a"]]}), "unpacks to more than"),
        ("PAGES", "a.pdf", lambda: pdf(*"abcdef"), "more than 5 pages"),
        ("PASSAGES", "a.md", lambda: "# a\nb\n" * 6, "more than 5 passages"),
        ("PASSAGES", "a.xlsx", lambda: xlsx({"S": [["a", 1]] * 7}), "more than 5 passages"),
    ],
)
def test_the_other_limits(refusal, monkeypatch, limit, name, make, cause):
    monkeypatch.setattr(limits, limit, 5)
    assert cause in refusal(name, make())
