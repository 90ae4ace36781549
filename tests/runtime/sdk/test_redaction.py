import re
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from runtime.sdk.redaction import PRESETS, BadPattern, Redaction, RedactionFailed, Redactor, Rule
from runtime.sdk.redaction.syntax import parse
from runtime.sdk.redaction.vetting import vet


def phrase(*phrases, **options):
    return Rule(phrases=phrases, **{"replacement": "#", **options})


def pattern(source, replacement="#"):
    return Rule(patterns=(source,), replacement=replacement)


def streamed(redactor, chunks):
    redaction = Redaction(redactor)
    return "".join(map(redaction.feed, chunks)) + redaction.feed("", last=True)


def redacted(text, *rules):
    """Whole, by character and cut at each position, which must all agree."""
    redactor = Redactor(rules)
    ways = [text, *([text[:cut], text[cut:]] for cut in range(len(text)))]
    (result,) = {Redaction(redactor).whole(text), *(streamed(redactor, chunks) for chunks in ways)}
    return result


def occurrences(rule, text):
    """By trying every slice, and with the standard library's engine."""

    def plain(words):
        return re.sub(r"\s+", " ", unicodedata.normalize("NFC", words).lower())

    def joined(at):
        return 0 < at < len(text) and all(c.isalnum() or c == "\u0308" for c in text[at - 1 : at + 1])

    wanted = {plain(words).strip() for words in rule.phrases}
    for start in range(len(text)):
        for end in range(start + 1, len(text) + 1):
            found = plain(text[start:end]) in wanted and text[end : end + 1] != "\u0308"
            if found and not (rule.whole_words and (joined(start) or joined(end))):
                yield start, end
    for source in rule.patterns:
        yield from (match.span() for match in re.finditer(source, text))


def reference(rules, text):
    matches = [(start, -end, index) for index, rule in enumerate(rules) for start, end in occurrences(rule, text)]
    result = ""
    for at, character in enumerate(text):
        over = sorted(match for match in matches if match[0] <= at < -match[1])
        result += character if not over else rules[over[0][2]].replacement if over[0][0] == at else ""
    return result


def _compound(inner):
    counts = ["?", "*", "+", "{2}", "{1,3}", "{2,}", "??", "+?", "{0,3}?"]
    return st.one_of(
        st.lists(inner, min_size=2, max_size=4).map("".join),
        st.builds("(?:{}|{})".format, inner, inner),
        st.builds("(?:{}[ab1]){}".format, inner, st.sampled_from(counts)),
        st.builds("({}{})".format, st.sampled_from(["", "?=", "?!", "?>", "?i:"]), inner),
    )


ATOMS = (
    r"a b 1 [ ] \n . \d \s \S [ab] [^a] ab a+ b* \d{2,} [ab]{1,3} .{0,3}? \S+ a++ \b \B ^ $ \Z (?<=a) (?<!b1) (?<=^a)"
)
SOURCES = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "", "(?i)", "(?m)", "(?s)", r"([ab]{1,2})1?\1"]),
    st.recursive(st.sampled_from(re.findall(r"\[ \]|\S+", ATOMS)), _compound, max_leaves=6),
    st.sampled_from(["", "a", "[ab1]", r"\S"]),
)
LETTERS = ["a", "a", "b", "b", "A", "1", " ", "\n", "-", "ä", "a\u0308"]
WORDS = st.lists(st.sampled_from(LETTERS), min_size=1, max_size=4).map("".join)
RULES = st.builds(Rule, phrases=st.lists(WORDS, min_size=1, max_size=3).map(tuple), whole_words=st.booleans())
RULES |= st.builds(Rule, patterns=st.tuples(SOURCES))
CUT_TEXTS = st.tuples(st.lists(WORDS, max_size=6).map("".join), st.sets(st.integers(0, 24)))


@settings(max_examples=300)
@given(st.lists(RULES, min_size=1, max_size=3), st.lists(CUT_TEXTS, min_size=3, max_size=3))
def test_any_chunking_gives_what_a_naive_search_of_the_whole_text_gives(drawn, texts):
    rules = [Rule(rule.phrases, rule.patterns, rule.whole_words, f"<{index}>") for index, rule in enumerate(drawn)]
    try:
        redactor = Redactor(rules)
    except BadPattern:
        assume(False)
    for text, cuts in texts:
        if any(rule.patterns for rule in rules):
            text = text.replace("\u0308", "")  # the two engines differ on whether an accent is part of a word
        chunks = [text[start:end] for start, end in pairwise([0, *sorted(cuts), None])]
        results = {Redaction(redactor).whole(text), streamed(redactor, chunks), streamed(redactor, text)}
        assert results == {reference(rules, text)}


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ([phrase("Straße")], "STRASSE, STRAẞE, strasse", "#, #, #"),
        ([phrase("istanbul")], "İSTANBUL I\u0307stanbul ıstanbul", "# # #"),
        ([phrase("TAKSİ")], "taksi TAKSI\u0307.", "# #."),
        ([phrase("Müller")], "Mu\u0308ller MÜLLER Muller", "# # Muller"),
        ([phrase("cafe"), phrase("가")], "café cafe\u0301 cafe 각 가", "café cafe\u0301 # 각 #"),
        ([phrase("ΟΔΟΣ")], "οδος", "#"),
        ([phrase(" nur  intern ")], "nur\xa0\n intern, nurintern", "#, nurintern"),
        ([phrase("don't e-mail")], "Don’t e\u2011ma\xadil", "#"),
        ([phrase("cat")], "concatenate", "con#enate"),
        ([phrase("cat", "C++", whole_words=True)], "cat cats _cat_ bobcat C++ ObjC++", "# cats _#_ bobcat # ObjC++"),
        ([phrase("aba")], "ababa abaaba", "# ##"),
        ([phrase("top secret", replacement="1"), phrase("secret plan", replacement="2")], "top secret plan!", "1!"),
        ([phrase("bc", replacement="1"), pattern("abcd", "2")], "abc abcd", "a1 2"),
        ([phrase("a", replacement="b"), phrase("b", replacement=r"\g<0>")], "ab", r"b\g<0>"),
        ([phrase("x", replacement=""), phrase("ab")], "axb", "ab"),
        ([pattern("abcd|bc")], "abc abcd", "a# #"),
        ([pattern(r"\d{3,}")], "12 12345 123", "12 # #"),
        ([pattern(r"\bcat\b")], "cat cats bobcat cat", "# cats bobcat #"),
        ([pattern(r"\S+@\S+\.\w+")], "to a.b@c.de, or @x", "to #, or @x"),
        ([pattern("sk-[A-Za-z0-9]+")], "key sk-a1B2.", "key #."),
        ([pattern(r"DE\d{2}(?: ?\d{4}){4} ?\d{2}")], "DE89 3704 0044 0532 0130 00!", "#!"),
        ([pattern("(?i)geheim")], "GEHEIM", "#"),
        ([pattern('"[^"]{0,50}"')], '"a" and "b"', "# and #"),
        ([pattern(r"(?<=PIN:\s{0,3})\d+")], "PIN:  123 456", "PIN:  # 456"),
        ([pattern(r"\p{Lu}[\p{Ll}-]+[[:digit:]]")], "Ärg-er1 ärger1", "# ärger1"),
        ([pattern("^a|a$")], "a\naa\na\n", "#\naa\n#\n"),
    ],
)
def test_what_rules_match(rules, text, expected):
    assert redacted(text, *rules) == expected


@pytest.mark.parametrize(
    ("rule", "text", "held"),
    [
        (phrase("nur intern"), "aber NUR  in", "NUR  in"),
        (phrase("nur intern"), "aber nur inn", "n"),
        (phrase("cat", whole_words=True), "bobca", ""),
        (pattern(r"\bcat\b"), "bobca", ""),
        (pattern(r"\bcat\b"), "a cat", "cat"),
        (pattern(r"DE\d{20}"), "DE12 and DE3", "DE3"),
        (pattern("<.{0,200}?>"), "<a> and so on", ""),
        (pattern(r"\d+(?= ?€)"), "12 m or 13 ", "13 "),
        (pattern(PRESETS["email"]), "write to some", "some"),
        *((pattern(PRESETS[name]), "We open at 9 or so, in 2031 too", "") for name in ("phone", "iban", "card")),
    ],
)
def test_only_what_could_become_a_match_is_held(rule, text, held):
    redaction = Redaction(Redactor([rule]))
    for character in text:
        redaction.feed(character)
    assert redaction.held == held


@pytest.mark.parametrize(
    ("reason", "sources"),
    [
        ("empty text", ["a*", r"\b", "a|", "(?=a)"]),
        ("very long", ["(a+)+b", "(a|aa)+$", r"x(\w+\s?)*!", "(?:a|b|ab)+c", r"\d+\d+\d+\d+x", r"(\d{1,9}){1,30}x"]),
        ("very long", [r"(?=(x+x+)+y)x", r"(?:\w+,|[a-z]+,)+!", "(.*a){12}", r"^(([a-z])+.)+[A-Z]", "(a?){25}a{25}"]),
        (r"\.\{0,200\}", [".*secret", "BEGIN.*END", r"[\w\s]+x", '"[^"]*"', r"(?:\w+ )+x", "a.{0,9000}?b", "a(?=.*b)"]),
        ("too intricate", ["|".join(f"{chr(0x4E00 + number)}+\\w+!" for number in range(200))]),
        ("multiply", ["(?:a{1000}){1000}"]),
        ("looks back", [r"(?<=a\s*)b"]),
        ("lookbehind", ["(?<=a(?=bc))b"]),
        ("referred to", [r"(\w+) \1"]),
        ("not a valid", ["(a", "a{2,1}", r"\p{Nothing}", "(" * 900 + "a" + ")" * 900]),
        ("conditions", ["(a)?(?(1)b|c)"]),
        ("at most 2,000", ["a" * 2001]),
    ],
)
def test_a_pattern_is_refused_with_its_reason(reason, sources):
    for source in sources:
        with pytest.raises(BadPattern, match=reason):
            Redactor([pattern(source)])


@pytest.mark.parametrize(
    "source",
    [
        r"[A-Za-z0-9._%+-]+@[A-Za-z0-9.-]+\.[A-Za-z]{2,}",
        r"[\w.-]+@(?:[\w-]+\.)+\w+",
        r"\b(?:\d[ -]*?){13,16}\b",
        r"\b(?:\d{1,3}\.){3}\d{1,3}\b",
        r"\+?\d[\d\s()/-]{7,}\d",
        r"(?:\d{2,4}[ -]?){2,5}",
        r"https?://\S+",
        r"(?i)password\s*[:=]\s*\S+",
        r"(?s)BEGIN.{0,4000}?END",
        r"(?:Herr|Frau) [A-Z][a-z]+(?: [A-Z][a-z]+)*",
        r"\d+(?:[.,]\d+)*\s*€",
        r"eyJ[\w-]+\.[\w-]+\.[\w-]+",
        r"(?:a++)+b",
        *PRESETS.values(),
    ],
    ids=lambda source: source[:30],
)
def test_an_ordinary_pattern_is_accepted(source):
    vet(parse(source))


FOUND = {
    "email": "ada@example.com; a.b+c@mail.example.co.uk; jürgen@müller.de; o'neil@x.ie; a\\_b@x.de; "
    "ada [at] x [dot] org",
    "phone": "+49 30 1234567; +49 (0)30 123 456-78; +4917112345678; (+49) 171 1234567; 0049 30 1234567; 030/1234567; "
    "(030) 12 34 56 78; 0171 – 123 45 67; 01711234567; 089 12345; 020 7946 0958; 01.23.45.67.89; (555) 123-4567; "
    "030.1234.5678; "
    "555.123.4567; 1-800-555-0199; +1 (555) 123\u20114567; +41\u202f44\u202f668\u202f18\u202f00; 06221 1234",
    "iban": "DE89370400440532013000; DE89 3704 0044 0532 0130 00; de89 3704 0044 0532 0130 01; "
    "DE 89 37040044 053201300; "
    "AT61-1904-3002-3457-3201; GB29 NWBK 6016 1331 9268 19; nl91 abna 0417 1643 00; FR14 2004 1010 0505 0001 3M02 606; "
    "NO93 8601 1117 947; MT84 MALT 0110 0001 2345 MTLC AST0 01S",
    "card": "4111111111111111; 4111 1111 1111 1112; 5500-0000-0000-0004; 3782 822463 10005; 378282246310005; "
    "1234 5678 9012 3456; 6011 0009 9013 9424 123; 4111.1111.1111.1111",
}
HARMLESS = (
    "1.299,00 €; $1,234,567.89; +10 000 000 €; 0,99; 01.02.2031; 01/02/2031 10:30; 2031-01-02; 01-02-2031; 2019-2024; "
    "01.02.2031 - 05.02.2031; 03/2030 - 05/2031; 08.00-12.00; 09:00–17:30; 0800-1200; 2021 2022 2023 2024; "
    "01067 Dresden; "
    "order 0123456789; Bestellnummer: 0123456789; #0123456789; 123456789; 302-1234567-1234567; ORD-2031-00012345; "
    "RE-0123456789; 4006381333931; 192.168.100.200; 3.14159265358979323; 0.0123456789; DE123456789; @ada; 3@4.50; "
    "978-3-16-148410-0; call on 2031-01-02; 0900 - 1700"
)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_finds_its_kind_and_leaves_the_words_around_it(name):
    redactor = Redactor([pattern(PRESETS[name])])
    for example in FOUND[name].split("; "):
        for around in ("It is {} and more.", "**{}**, BIC", "请写{}。", "{}"):
            text = around.format(example)
            assert streamed(redactor, text) == Redaction(redactor).whole(text) == around.format("#"), text


def test_presets_leave_prices_dates_and_order_numbers():
    redactor = Redactor([pattern(source) for source in PRESETS.values()])
    for text in HARMLESS.split("; "):
        assert streamed(redactor, f"So: {text}.") == f"So: {text}."


@pytest.mark.parametrize("between", [" ", ",", "/", " / ", ", "])
@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("phone", "040 123456", "040 654321"),
        ("phone", "+49 40 123456", "0171/7654321"),
        ("card", "4111111111111111", "5500000000000004"),
        ("card", "4111 1111 1111 1111", "5500 0000 0000 0004"),
        ("iban", "AT61 1904 3002 3457 3201", "DE89 3704 0044 0532 0130 00"),
    ],
)
def test_one_number_does_not_break_up_the_next(name, first, second, between):
    assert streamed(Redactor([pattern(PRESETS[name])]), first + between + second) == f"#{between}#"


def test_a_number_without_an_area_code_is_a_phone_only_if_it_is_called_one():
    assert redacted("Tel.: 555-1234, not 555-1234", pattern(PRESETS["phone"])) == "Tel.: #, not 555-1234"


def test_a_long_word_is_searched_once():
    assert streamed(Redactor([pattern(r"\S+@\S+\.\w+")]), ["x" * 4900, " "] * 20) == ("x" * 4900 + " ") * 20


@pytest.mark.parametrize(
    ("source", "text", "reason"),
    [(r"\d+", "1" * 5001, "hold back"), (r"a\S+@\S+\.\w+[!?]", "a@." * 1500 + " .", "too long")],
)
def test_past_a_limit_it_fails_rather_than_lets_through(source, text, reason):
    with pytest.raises(RedactionFailed, match=reason):
        Redaction(Redactor([pattern(source)])).feed(text)


@pytest.mark.parametrize(("preset", "number"), [("card", "4111111111111111"), ("phone", "0171 1234567")])
def test_a_preset_finds_a_cell_after_a_number_in_a_row_of_csv(preset, number):
    redactor = Redactor([pattern(PRESETS[preset])])
    assert number not in Redaction(redactor).whole(f"Ada,42,{number},Berlin")
    assert Redaction(redactor).whole("1/3 ist 0,3333333333333333") == "1/3 ist 0,3333333333333333"
