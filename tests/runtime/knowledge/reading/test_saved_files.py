"""One guide and one price list, as LibreOffice saves them."""

import pytest


@pytest.mark.parametrize("name", ["guide.docx", "guide.pdf", "guide.html"])
def test_the_guide_reads_alike_in_each_format(read, saved, name):
    passages = read(name, saved(name))
    by_heading, whole = dict(passages), "\n".join(text for _, text in passages)
    assert by_heading[""].endswith("Schön, dass Sie da sind.")
    assert "Den Weg zeigt unsere Karte" in by_heading["Ihr Aufenthalt › Anreise"]
    prices = by_heading["Ihr Aufenthalt › Preise"].split("\n")
    assert prices[0] == (
        "Leistung: Frühstück; Hinweis: Buffet mit Kaffee, Tee und frisch gepresstem Saft im Wintergarten; "
        "Preis: 14,50 €"
    )
    assert prices[2] == "Leistung: Stellplatz in der Tiefgarage unter dem Nebengebäude; Preis: 12,00 €"
    assert "Näpfe gibt es am Empfang." in by_heading["Ihr Aufenthalt › Preise › Haustiere"]
    assert "Die Öffnungszeiten der Seehundaufzuchtstation richten sich nach" in by_heading["Umgebung"]
    assert by_heading["Umgebung"].endswith("Bei Sturmflutwarnungen fallen sämtliche Verbindungen aus.")
    assert whole.count("Hotel Möwenblick, Strandweg 4") == whole.count("Rezeption: 04651 1234") == 1
    assert "VERSTECKT" not in whole
    assert "KOMMENTAR" not in whole


@pytest.mark.parametrize("name", ["guide.docx", "guide.pdf"])
def test_footnotes_and_numbers_are_in_their_places(read, saved, name):
    by_heading = dict(read(name, saved(name)))
    assert "bezugsfertig. [Sonntags erst ab 16 Uhr.] Den Weg" in by_heading["Ihr Aufenthalt › Anreise"]
    assert by_heading["Hausordnung"].endswith("Das gilt auch im Garten.\n§ 2 Rauchen ist nicht gestattet.")


def test_word_has_links_merged_cells_and_no_deleted_text(texts, saved):
    whole = "\n".join(texts("guide.docx", saved("guide.docx")))
    assert "unsere Karte (https://example.org/anfahrt)" in whole
    assert "Leistung: Frühstück; Hinweis: aufs Zimmer; Preis: 19,00 €" in whole
    assert "GESTRICHEN" not in whole


def test_the_price_list(read, saved):
    row = "Preisliste 2027\nLeistung: {}; Art: {}; Preis: {} €; Rabatt: {}%; Gültig ab: {}".format
    breakfast = row("Frühstück", "Buffet", "14.50", 10, "01.03.2027")
    assert read("prices.xlsx", saved("prices.xlsx")) == [
        ("Preise", breakfast),
        ("Preise", row("Frühstück", "aufs Zimmer", "19.00", 0, "01.03.2027")),
        ("Preise", row("Sauna", "Tageskarte", "1200.30", 7, "15.10.2027")),
        ("Zeiten", "Bereich: Sauna; Von: 16:00; Bis: 21:30; Plätze: 8"),
        ("Zeiten", "Bereich: Bar; Von: 18:00; Bis: 23:00; Plätze: 30"),
    ]
    assert read("prices.csv", saved("prices.csv"))[0] == ("", breakfast)
