"""The one renderer of what bots and agents write."""

import json
import subprocess

import pytest

from tests.support.wording import FRONTEND

# An element is written as tag(children), a link as a[href](children).
OUTLINE = """
import { json } from "node:stream/consumers";
import { runnerImport } from "vite";
const { parse } = (await runnerImport("./src/markdown/parse.ts")).module;
const outline = (trees) => trees.map((tree) => typeof tree === "string" ? tree
  : `${tree.tag}${tree.attributes?.href ? `[${tree.attributes.href}]` : ""}(${outline(tree.children)})`).join("");
const cases = await json(process.stdin);
console.log(JSON.stringify(cases.map((text) => outline(parse(text.replace(/…$/, ""), text.endsWith("…"))))));
"""
CASES = {
    "one\ntwo **b** *i* `a<b`": "p(onebr()two strong(b) em(i) code(a<b))",
    "- a\n  1. b\n- [x] c": "ul(li(aol(li(b)))li(☑ c))",
    "a|b\n-|-\n1|2": "table(thead(tr(th(a)th(b)))tbody(tr(td(1)td(2))))",
    "```\n<b>&amp;\n```": "pre(code(<b>&amp;))",
    "# Title": "p(strong(Title))",
    "Fish &amp; chips, 2 * 3 * 4, a_b_c": "p(Fish & chips, 2 * 3 * 4, a_b_c)",
    "<script>alert(1)</script> <img src=x> **b**": "p(<script>alert(1)</script> <img src=x> strong(b))",
    "[a](https://a.test) [b](tel:+49) b@a.test": "p(a[https://a.test](a) a[tel:+49](b) a[mailto:b@a.test](b@a.test))",
    "[a](javascript:x) [b](JaVa&#83;cript:x) [c](data:x) [d](/admin) [e](//a.test)": "p(a b c d e)",
    "<javascript:x> [a][r]\n\n[r]: vbscript:x": "p(javascript:x a)",
    "![cat](https://a.test/c) ![](https://a.test/d)": "p(a[https://a.test/c](cat) a[https://a.test/d](https://a.test/d))",
    "[![cat](https://a.test/c)](https://b.test)": "p(a[https://b.test](cat))",
    # While it is being written:
    "very **bo…": "p(very strong(bo))",
    "very **bold*…": "p(very strong(bold))",
    "very **…": "p(very )",
    "run `ls…": "p(run code(ls))",
    "see [the menu](https://a.te…": "p(see the menu)",
    "```\na ** b…": "pre(code(a ** b))",
}
HOSTILE = [
    ">" * 20_000 + "x",
    "- " * 10_000 + "x",
    "*a [" * 5_000 + "x",
    "|a" * 3_000 + "\n" + "|-" * 3_000 + "\n" + "a\n" * 3_000 + "x",
    "[a]: https://" + "a" * 9_000 + "\n\n" + "[a]\n\n" * 2_000 + "x",
]


@pytest.fixture(scope="module")
def outlines():
    texts, command = [*CASES, *HOSTILE], ["node", "--max-old-space-size=500", "--input-type=module", "--eval", OUTLINE]
    done = subprocess.run(
        command, cwd=FRONTEND, input=json.dumps(texts).encode(), stdout=subprocess.PIPE, check=True, timeout=120
    )
    return dict(zip(texts, json.loads(done.stdout), strict=True))


def test_markdown_becomes_harmless_elements(outlines):
    assert {text: outlines[text] for text in CASES} == CASES


def test_hostile_nesting_is_shown_and_does_not_grow(outlines):
    for text in HOSTILE:
        assert outlines[text].rstrip(")").endswith("x")
        assert len(outlines[text]) < 3 * len(text)
