from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support.bots import bot_files, flow, text, write_files
from tests.support.product import Installation

ROOT = Path(__file__).parent.parent.parent
BOT = bot_files({"hi": flow(text("Hello.")), "bye": flow(text("Bye."))}, start_flow="hi")
GOOD = "steps: [{bot: Hello.}]\n"


@pytest.fixture
def product(tmp_path):
    return Installation(tmp_path)


@pytest.mark.parametrize("example", ["guesthouse", "lastenrad"])
def test_the_examples_pass_without_a_model_or_a_data_folder(tmp_path, model_server, example):
    tool = Installation(tmp_path, XDG_CACHE_HOME=str(tmp_path / "cache"), **model_server.environment)
    done = tool.run("test", ROOT / "examples" / example)
    count = len(list(ROOT.glob(f"examples/{example}/tests/*.yaml")))
    assert (done.stdout.splitlines()[-1], done.stderr) == (f"{count} passed, 0 failed.", "")
    assert model_server.requests == []
    assert not (tmp_path / "home").exists()


def test_failures_are_shown_and_written_as_junit(product):
    tests = {"tests/a.yaml": GOOD, "tests/b.yml": 'name: "<\\e>"\nsteps: [{bot: Hallo.}]', "tests/c.yaml": "step: []"}
    done = product.run("test", write_files(product.folder / "bot", BOT | tests), "--junit", "out/j.xml", check=False)
    assert (done.returncode, done.stderr) == (1, "")
    for line in ("FAIL  tests/b.yaml: <\\x1b>", '- "Hallo."', '+ "Hello."', "not visited in bye", "1 passed, 2 failed"):
        assert line in done.stdout
    (suite,) = ElementTree.parse(product.folder / "out/j.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[child.tag for child in case] for case in suite] == [[], ["failure"], ["error"]]
    assert '+ "Hello."' in suite[1][0].text


def test_a_folder_without_tests_is_an_error(product):
    done = product.run("test", write_files(product.folder / "bot", BOT | {"tests/notes.txt": ""}), check=False)
    assert done.returncode == 1
    assert "has no tests" in done.stderr
    assert "and tests/**.yaml: tests/notes.txt" in done.stderr


def test_check_reports_the_faults_of_tests(product):
    tests = {"tests/a.yaml": "steps: [{bott: x}]", "tests/b.yaml": f"stand_ins: {{gone: }}\n{GOOD}"}
    done = product.run("check", write_files(product.folder / "bot", BOT | tests), check=False)
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        "tests/a.yaml: steps[0].bott: unknown key; did you mean `bot`?",
        "tests/b.yaml: stand_ins.gone: there is no node 'gone'; this bot has no action or HTTP node",
    ]


def test_tests_come_back_as_they_were_written(product):
    content = "\ufeff# grüß\r\nsteps:\r\n  - bot:   Hello.\r\n".encode()
    product.run("import", write_files(product.folder / "bot", BOT | {"tests/sub/a b.yaml": content}), "--deploy")
    for folder, options in (("draft", []), ("deployed", ["--deployment", "1"])):
        product.run("export", "bot", folder, *options)
        assert (product.folder / folder / "tests/sub/a b.yaml").read_text() == content.decode("utf-8-sig").replace(
            "\r", ""
        )
    assert "1 passed" in product.run("test", "deployed").stdout
