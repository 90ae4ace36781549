from concurrent.futures import ThreadPoolExecutor

import pytest

from runtime.knowledge.reading import Passage, passages_of
from tests.support.documents import SCAN, Placed, pdf


def lines(*texts, x=60, y=700):
    return [Placed(text, x, y - 12 * at) for at, text in enumerate(texts)]


def row(y, *texts, bold=False):
    return [Placed(text, 60 + 150 * at, y, bold=bold) for at, text in enumerate(texts) if text]


def test_a_passage_knows_its_page_and_the_heading_from_an_earlier_one():
    assert list(passages_of("a.pdf", pdf("Hello.\n# Arrival\nFrom 3 pm on weekdays.", "", "Later on Sundays."))) == [
        Passage("Hello.", "", 1),
        Passage("From 3 pm on weekdays.", "Arrival", 1),
        Passage("Later on Sundays.", "Arrival", 3),
    ]


def test_divided_words_are_mended(texts):
    first = lines(
        "Zum Check-in gibt es jeden Morgen ein gutes Früh-",
        "stück. Fragen zum Check-",
        "in und zur An-",
        "und Abreise bitte per E-",
        "Mail an die Rezep-",
    )
    assert texts("a.pdf", pdf(first, lines("tion des Hauses."))) == [
        "Zum Check-in gibt es jeden Morgen ein gutes Frühstück. "
        "Fragen zum Check-in und zur An- und Abreise bitte per E-Mail an die Rezeption",
        "des Hauses.",
    ]


@pytest.mark.parametrize("across", [False, True])
def test_two_columns_are_read_one_after_the_other(texts, across):
    left = lines(*(f"the left column goes on in line {number} and" for number in "abcdefghijklmnop"))
    right = lines(*(f"the right column goes on in line {number} and" for number in "abcdefghijklmnop"), x=320)
    drawn = [part for pair in zip(left, right, strict=True) for part in pair] if across else left + right
    assert " ".join(texts("a.pdf", pdf(drawn))) == " ".join(part.text for part in left + right)


def test_headers_come_once_and_page_numbers_never(texts):
    pages = [
        [Placed("Hotel guide", 60, 810), Placed(f"Room {n} costs {n}0.", 60, 770), Placed(f"Page {n} of 3", 280, 30)]
        for n in (1, 2, 3)
    ]
    assert texts("a.pdf", pdf(*pages)) == ["Hotel guide", "Room 1 costs 10.", "Room 2 costs 20.", "Room 3 costs 30."]


def test_a_table_keeps_its_header_on_the_next_page(texts):
    first = row(120, "Room", "View", "Price", bold=True) + row(100, "Single", "yard", "80")
    assert texts("a.pdf", pdf(first, row(760, "Suite", "sea", "200") + row(740, "Cot", "", "10"))) == [
        "Room: Single; View: yard; Price: 80",
        "Room: Suite; View: sea; Price: 200\nRoom: Cot; Price: 10",
    ]


def test_letters_that_are_drawn_one_by_one_make_words(texts):
    """As browsers print. PDFium takes a page of such short rows for vertical script."""
    page = [
        Placed(digit, x + 5.56 * at, 760 - 19 * line)
        for line in range(30)
        for x in (60, 300)
        for at, digit in enumerate(str(1000 + line))
    ]
    assert "\n".join(texts("a.pdf", pdf(page))).split("\n") == [f"{n}: {n}" for n in range(1000, 1030)]


def test_a_menu_with_leaders_keeps_its_lines(texts):
    menu = lines("Soup of the day " + "." * 60 + " 6.50", "Fish and chips " + ". " * 30 + "14.00")
    assert texts("a.pdf", pdf(menu)) == ["Soup of the day … 6.50\nFish and chips … 14.00"]


@pytest.mark.parametrize(
    "pages",
    [
        [SCAN],
        [SCAN] * 2000,
        [[SCAN, Placed(str(number), 290, 30)] for number in range(1, 5)],
        [[SCAN, Placed("Scanned with the free edition of some scanner app", 60, 30)]] * 4,
    ],
)
def test_a_scan_is_refused(refusal, pages):
    assert "no text, only images" in refusal("a.pdf", pdf(*pages))


def test_a_pdf_that_is_mostly_scanned_is_refused(refusal):
    assert "Most pages" in refusal("a.pdf", pdf("A cover letter.", SCAN, SCAN))


def test_photos_and_recognised_scans_are_no_obstacle(texts):
    recognised = [SCAN, *lines("This page was scanned, and then its text was recognised.")]
    assert texts("a.pdf", pdf("A brochure.", SCAN, recognised)) == ["A brochure.", recognised[1].text]


def test_several_threads_can_read_at_once(texts):
    files = [pdf(*(f"File {file}, part {page}." for page in range(20))) for file in range(8)]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda content: texts("a.pdf", content), files))
    assert found == [[f"File {file}, part {page}." for page in range(20)] for file in range(8)]


def test_a_cell_that_repeats_near_the_edge_is_no_footer(texts):
    pages = [[Placed("Some text.", 60, 500), *row(50, name, "in stock")] for name in ("Bell", "Chain")]
    assert texts("a.pdf", pdf(*pages)) == ["Some text.\nBell: in stock", "Some text.\nChain: in stock"]
