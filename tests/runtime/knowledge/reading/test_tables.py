from datetime import date, datetime, time, timedelta

import pytest
from openpyxl.styles import Font

from tests.support.documents import xlsx

ROWS = ["Leistung: Frühstück; Preis: 14,50", "Leistung: Hund; Preis: 10"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Leistung;Preis\r\nFrühstück;14,50\r\nHund;10\r\n"),
        ("a.csv", 'Leistung, Preis\nFrühstück, "14,50"\nHund, 10'),
        ("a.csv", "sep=;\nLeistung:;Preis:\nFrühstück;14,50\nHund;10"),
        ("a.csv", ";;;\n;Leistung;;Preis\n;;;\n;Frühstück;;14,50\n\n;Hund;;10\n;;;"),
        ("a.csv", "Leistung;Preis\nFrühstück;14,50\nLeistung;Preis\nHund;10"),
        ("a.tsv", "Leistung\tPreis\nFrühstück\t14,50\nHund\t10"),
        ("a.txt", "Leistung\tPreis\r\nFrühstück\t14,50\r\nHund\t10\r\n"),
    ],
)
def test_each_row_is_a_passage_with_its_header(texts, name, text):
    assert texts(name, text.encode("utf-16")) == ROWS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Preise;;\n;;\nWas;2026;2027\nHund;8;10", ["Preise\nWas: Hund; 2026: 8; 2027: 10"]),
        (";Sommer;Winter\nEinzel;80;60", ["Einzel; Sommer: 80; Winter: 60"]),
        ("Zimmer;Preis;\n;Sommer;Winter\nEinzel;80;60", ["Zimmer: Einzel; Preis Sommer: 80; Preis Winter: 60"]),
        ("Was;Preis;Dauer\n;€;min\nBad;8;30", ["Was: Bad; Preis €: 8; Dauer min: 30"]),
        ("Zimmer;Preis für 2\nEinzel;80", ["Zimmer: Einzel; Preis für 2: 80"]),
        ("Hund;10;Tag\nKatze;5;Tag", ["Hund; 10; Tag", "Katze; 5; Tag"]),
        ("Check-in;ab 15 Uhr\nCheck-out;bis 11 Uhr", ["Check-in: ab 15 Uhr", "Check-out: bis 11 Uhr"]),
        ("Was;Preis\n\nWarm\nTee;3\n\nKalt\nSaft;4", ["Warm\nWas: Tee; Preis: 3", "Kalt\nWas: Saft; Preis: 4"]),
        (
            "Was;Preis\nTee;3\n\nZeiten\nOrt;Von;Bis\nBar;18;23",
            ["Was: Tee; Preis: 3", "Zeiten\nOrt: Bar; Von: 18; Bis: 23"],
        ),
        ('Was;Wie\nTee;"heiß; ""stark""\nund süß"', ['Was: Tee; Wie: heiß; "stark"\nund süß']),
        (
            "Was;Preis;Notiz\nTee;1,50\nSaft;3,00;kalt\nEis;2,50",
            ["Was: Tee; Preis: 1,50", "Was: Saft; Preis: 3,00; Notiz: kalt", "Was: Eis; Preis: 2,50"],
        ),
        (
            "Item,Sizes,Price\nCap,38;40,19\nHat,40;42,29",
            ["Item: Cap; Sizes: 38;40; Price: 19", "Item: Hat; Sizes: 40;42; Price: 29"],
        ),
        ("Orte\nSylt\nFöhr", ["Orte\nSylt\nFöhr"]),
    ],
)
def test_sheets_as_people_lay_them_out(texts, text, expected):
    assert texts("a.csv", text) == expected


def test_each_part_of_a_long_row_says_what_it_is_about(texts):
    found = texts("a.csv", "Room;View;Text\nSuite;sea;" + "It is large and bright. " * 100)
    assert len(found) > 2
    assert all(text.startswith("Room: Suite\n") for text in found)


def test_merged_cells_in_html(texts):
    page = """<table><caption>Rates</caption>
    <tr><th rowspan=2>Room<th colspan=2>Price<tr><th>Summer<th>Winter
    <tr><td rowspan=2>Single<td>80<td>60<tr><td colspan=2>on request</table>"""
    assert texts("a.html", page) == [
        "Rates\nRoom: Single; Price Summer: 80; Price Winter: 60\nRoom: Single; Price Summer / Winter: on request"
    ]


def test_every_passage_of_a_long_table_has_the_title_and_whole_rows(texts):
    rows = "".join(f"<tr><td>Room {number}<td>{number}0 €" for number in range(100))
    found = [text.split("\n") for text in texts("a.html", f"<table><caption>Rates</caption><tr><td>Name<td>Rate{rows}")]
    assert len(found) > 2
    assert {lines[0] for lines in found} == {"Rates"}
    assert [row for lines in found for row in lines[1:]] == [f"Name: Room {n}; Rate: {n}0 €" for n in range(100)]


def test_pairs_get_no_header(texts):
    page = "<table><tr><td>Parken<td>kostenlos<tr><td>Check-in<td>ab 15 Uhr</table>"
    assert texts("a.html", page) == ["Parken: kostenlos\nCheck-in: ab 15 Uhr"]


def test_a_table_that_lays_out_a_page_is_read_as_text(read):
    page = "<table><tr><td>Logo<td><h1>Prices</h1><table><tr><th>What<th>Price<tr><td>Tea<td>3</table></table>"
    assert read("a.html", page) == [("", "Logo"), ("Prices", "What: Tea; Price: 3")]


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (3.0, "General", "3"),
        (0.1 + 0.2, "General", "0.3"),
        (4006381333931, "General", "4006381333931"),
        (14.500000001, "0.00", "14.50"),
        (2.675, "0.00", "2.68"),
        (1234.5, "#,##0.00\\ [$€-407]", "1234.50 €"),
        (-5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "-$5.00"),
        (12, '_-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-;_-* "-"??\\ "€"_-;_-@_-', "12.00 €"),
        (0, '0.00;-0.00;"free"', "free"),
        (30, '0 "m²"', "30 m²"),
        (0.07, "0%", "7%"),
        (0.125, "0.0%", "12.5%"),
        (1067, "00000", "01067"),
        (1.5, "# ?/?", "1.5"),
        (0.5, ".00", "0.50"),
        (1_500_000, '#,##0, "T€"', "1500 T€"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (1711234567, "0000\\ 0000000", "0171 1234567"),
        (21234, "00000\\-0000", "00002-1234"),
        (-5, "+0;-0", "-5"),
        (-5, '0" credit";0" debt"', "-5 debt"),
        (1, '"yes";;"no"', "yes"),
        (0, '#,##0.00\\ "€";\\-#,##0.00\\ "€";"-"??\\ "€"', "0.00 €"),
        (True, "General", "TRUE"),
        (date(2027, 3, 1), "mm-dd-yy", "2027-03-01"),
        (date(2027, 3, 1), "dd\\.mm\\.yyyy", "01.03.2027"),
        (date(2027, 3, 1), "mmm yy", "2027-03"),
        (datetime.fromisoformat("2027-03-01 18:30"), "m/d/yy h:mm", "2027-03-01 18:30"),
        (time(7, 30), 'h:mm "Uhr"', "07:30 Uhr"),
        (timedelta(hours=26), "[h]:mm", "26:00"),
        ("two_x000D_\nlines", "General", "two\nlines"),
    ],
)
def test_values_read_as_the_sheet_shows_them(texts, value, number_format, expected):
    def change(book):
        book["S"]["A1"].number_format = number_format

    assert texts("a.xlsx", xlsx({"S": [[value]]}, change)) == [expected]


def test_what_a_workbook_hides_stays_hidden(read):
    def change(book):
        book["Open"].column_dimensions["B"].hidden = book["Open"].row_dimensions[3].hidden = True
        book["Secret"].sheet_state = "hidden"

    rows = [["What", "Cost", "Price"], ["Tea", 1, 3], ["Old", 2, 4], ["Cake", 2, "#DIV/0!"]]
    content = xlsx({"Open": rows, "Empty": [], "Secret": [["a", "b"]]}, change)
    assert read("a.xlsx", content) == [("Open", "What: Tea; Price: 3"), ("Open", "What: Cake")]


def test_rows_that_a_filter_hides_are_read(texts):
    def change(book):
        book["S"].auto_filter.ref = "A1:B2"
        book["S"].auto_filter.add_filter_column(0, ["Cake"])
        book["S"].row_dimensions[2].hidden = True

    assert texts("a.xlsx", xlsx({"S": [["What", "Price"], ["Tea", 3]]}, change)) == ["What: Tea; Price: 3"]


def test_a_bold_header_may_have_figures(texts):
    def change(book):
        for cell in book["S"][1]:
            cell.font = Font(bold=True)

    assert texts("a.xlsx", xlsx({"S": [["Nights", 1, 7], ["Single", 80, 500]]}, change)) == [
        "Nights: Single; 1: 80; 7: 500"
    ]


def test_only_the_filled_cells_of_a_sheet_count(texts):
    def change(book):
        book["S"].cell(1_048_576, 16_384, "The end.")
        book["S"].merged_cells.add("B2:XFC1000000")

    assert texts("a.xlsx", xlsx({"S": [["What", "Price"], ["Tea", 3]]}, change)) == ["What: Tea; Price: 3", "The end."]
