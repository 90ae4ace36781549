import pytest


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["€", "Tür", "14,50 €", "ÄÖÜ\nok", "m²;°C;½", "„Größe“ – Café", "äöüÄÖÜß€"])
@pytest.mark.parametrize("name", ["a.txt", "a.html"])
def test_short_files_as_windows_saves_them(texts, name, text, encoding):
    [found] = texts(name, text.replace("\n", "\r\n").encode(encoding))
    assert found.split() == text.split()


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [("iso-8859-1", "cp1252", "Größe 5 €"), ("windows-1250", "cp1250", "Śniadanie"), ("gbk", "gbk", "早餐从七点开始")],
)
def test_html_names_its_encoding(texts, declared, encoding, text):
    assert texts("a.html", f'<meta charset="{declared}"><p>{text}'.encode(encoding)) == [text]


def test_text_files_have_headings_and_wrapped_lines(read):
    text = (
        "Hotel\n=====\n\nAnreise\n\nDie Zimmer sind ab 15 Uhr bezugsfertig, und am Sonntag erst\neine Stunde später.\n"
        "\nStrandweg 4\n25980 Sylt\n"
    )
    joined = "Die Zimmer sind ab 15 Uhr bezugsfertig, und am Sonntag erst eine Stunde später."
    assert read("a.txt", text) == [("Hotel › Anreise", f"{joined}\nStrandweg 4\n25980 Sylt")]


def test_html_leaves_out_what_a_visitor_does_not_read(read):
    page = """<title>Help</title><style>p{}</style><nav>Home</nav><script>secret()</script><!-- secret -->
    <p hidden>secret<p style="color:red; DISPLAY: none">secret</p><template>secret</template>
    <p>Only <del>20</del> 14<sup>1</sup> €, un<b>beat</b>able.<div hidden="until-found">Folded</div>"""
    assert read("a.html", page) == [("Help", "Only 14¹ €, unbeatable.\nFolded")]


@pytest.mark.parametrize(
    ("address", "text", "expected"),
    [
        ("https://example.org/map", "our map", "our map (https://example.org/map)"),
        ("https://www.example.org/", "example.org", "example.org"),
        ("mailto:a@example.org?subject=Hi", "Write", "Write (a@example.org)"),
        ("mailto:a@example.org", "a@example.org", "a@example.org"),
        ("/prices", "Prices", "Prices"),
        ("javascript:go()", "Go", "Go"),
    ],
)
def test_a_link_keeps_a_target_that_adds_something(texts, address, text, expected):
    assert texts("a.html", f'<a href="{address}">{text}</a>') == [expected]


def test_lists_keep_their_nesting_and_numbers(texts):
    page = "<ol start=3><li><p>Pack<ul><li>towel<li>soap</ul>and lock up<li>Leave</ol>"
    assert texts("a.html", page) == ["3. Pack\n  - towel\n  - soap\n  and lock up\n4. Leave"]


def test_a_bold_line_is_a_heading_unless_it_states_something(read):
    assert read("a.md", "**Pets:**\n\nWelcome.\n\n**Fee: 10 €**\n\n**No cats!**") == [
        ("Pets", "Welcome.\nFee: 10 €\nNo cats!")
    ]


def test_markdown_keeps_front_matter_code_placeholders_and_footnotes(read):
    text = (
        '---\ntitle: "Setup"\nowner: Ann\n---\nType <your name> or <key=value>, <b>then</b> go.[^1]<!-- secret -->\n\n'
        "```sh\n# no heading\nif a:\n    b <c>\n```\n\n[^1]: Free\n"
    )
    assert read("a.md", text) == [
        ("Setup", "owner: Ann"),
        ("Setup", "Type <your name> or <key=value>, then go.[^1]\n# no heading\nif a:\n    b <c>\n[^1]: Free"),
    ]


def test_windows_text_with_a_line_of_dashes_is_read(texts):
    [text] = texts("a.txt", f"Frühstück ab 7.\r\n{'—' * 40}\r\n".encode("cp1252"))
    assert text.startswith("Frühstück ab 7.")
