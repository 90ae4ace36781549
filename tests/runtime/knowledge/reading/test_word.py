from tests.support.documents import Xml, docx, paragraph, run


def test_bold_and_large_lines_are_headings(read):
    content = docx(
        paragraph(run("House rules", '<w:sz w:val="40"/>')),
        paragraph(run("Pe", "<w:b/>"), run("ts", "<w:b/><w:i/>")),
        "Dogs are welcome in all rooms.",
        paragraph(run("Noise", "<w:b/>")),
        paragraph(run("Quiet", "<w:b/>"), " from 10 pm."),
    )
    assert read("a.docx", content) == [
        ("House rules › Pets", "Dogs are welcome in all rooms."),
        ("House rules › Noise", "Quiet from 10 pm."),
    ]


def test_a_style_of_the_authors_own_is_followed(read):
    styles = (
        '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="Mine"><w:name w:val="Mine"/><w:basedOn w:val="berschrift1"/></w:style>'
        '<w:style w:styleId="Note"><w:name w:val="Note"/><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Verzeichnis1"><w:name w:val="toc 1"/></w:style>'
    )
    styled = {"Verzeichnis1": "Pets 1", "Mine": "Pets", "Note": "secret", "Unknown": "Welcome."}
    paragraphs = (paragraph(text, properties=f'<w:pStyle w:val="{style}"/>') for style, text in styled.items())
    assert read("a.docx", docx(*paragraphs, styles=styles)) == [("Pets", "Welcome.")]


def test_tracked_changes_are_read_as_accepted(texts):
    deleted = Xml("<w:del><w:r><w:delText>20</w:delText></w:r></w:del>")
    content = docx(
        paragraph("It costs ", deleted, Xml(f"<w:ins>{run('25')}</w:ins>"), properties="<w:rPr><w:del/></w:rPr>"),
        paragraph(Xml(f"<w:moveFrom>{run('moved')}</w:moveFrom>"), run("old", "<w:strike/>"), " euros."),
        Xml(f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('gone')}</w:tc></w:tr></w:tbl>"),
    )
    assert texts("a.docx", content) == ["It costs 25 euros."]


def test_fields_controls_breaks_and_shapes_keep_their_text(texts):
    box = f"<w:r><w:pict><v:oval><v:textbox><w:txbxContent>{paragraph('Boxed.')}</w:txbxContent></v:textbox></v:oval>"
    content = docx(
        paragraph("See ", Xml(f'<w:fldSimple w:instr="REF a">{run("table 2")}</w:fldSimple>'), "."),
        paragraph(Xml(f"<w:sdt><w:sdtContent>{run('Filled in.')}</w:sdtContent></w:sdt>")),
        paragraph("One", Xml('<w:r><w:br w:type="page"/></w:r>'), "two.", Xml(f"{box}</w:pict></w:r>")),
    )
    assert texts("a.docx", content) == ["See table 2.\nFilled in.\nOne\ntwo.\nBoxed."]


def test_clauses_have_the_numbers_that_word_shows(texts):
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{kind}"/><w:lvlText w:val="{label}"/></w:lvl>'
        for depth, (kind, label) in enumerate([("upperRoman", "%1."), ("lowerLetter", "%1.%2)")])
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="7">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>'
    )

    def clause(depth):
        return paragraph("Text.", properties=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>')

    content = docx(clause(0), clause(1), clause(1), "Aside.", clause(0), clause(1), numbering=numbering)
    assert texts("a.docx", content) == ["I. Text.\n  I.a) Text.\n  I.b) Text.\nAside.\nII. Text.\n  II.a) Text."]


def test_a_long_document_keeps_its_headings_throughout(read):
    found = read("a.docx", docx("# Rules", *(f"Rule {number}." for number in range(1100))))
    assert {heading for heading, _ in found} == {"Rules"}
    assert "\n".join(text for _, text in found) == "\n".join(f"Rule {number}." for number in range(1100))
