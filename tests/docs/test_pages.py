"""What the manual names exists, and what a user must type is in the manual."""

import re
from importlib import import_module
from importlib.util import find_spec

import pytest

from runtime.bot.conversation_tests import ConversationTest
from runtime.bot.model import Flow, Settings
from runtime.sdk.tracker import RemoteLLMTrackerApi
from talkloom import cli
from tests.docs.manual import PAGES, ROOT, RUN, anchors, blocks, code_spans, inline

NOT_RUN = {
    "README#talkloom": "it runs these tests",
    "confinement#more-packages": "it needs a package registry",
    "development#dependencies": "it needs a package registry",
    "evaluation#forms": "its dialogues are not part of the repository",
    "operations#metrics": "it needs Prometheus",
    "scale-out#caddy": "it needs Caddy and a public domain",
    "scale-out#nginx": "it needs nginx and a certificate",
    "scale-out#docker-compose:2": "it needs Docker",
    "scale-out#the-image": "it needs Docker",
}
MANUAL = "\n".join(page.read_text() for page in PAGES.values())
each_page = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)


def test_each_block_is_run_or_says_why_not():
    for module in (ROOT / "tests/docs").glob("test_*.py"):
        import_module(f"tests.docs.{module.stem}")
    assert set(blocks()) - RUN == set(NOT_RUN)


def targets(page):
    links = (piece.attrs.get("href") or piece.attrs.get("src") for piece in inline(page))
    return [link for link in links if link and not link.startswith("https://")]


@each_page
def test_links_and_anchors_lead_somewhere(page):
    def resolves(link):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in targets(page) if not resolves(link)] == []


def test_the_readme_leads_to_each_page():
    assert {f"docs/{name}.md" for name in PAGES if name != "README"} <= set(targets(PAGES["README"]))


def test_bold_names_are_on_the_screen():
    """Under docs/, bold type is for the editor's names, and for whole sentences that warn."""
    texts = "".join(file.read_text() for file in ROOT.glob("frontend/src/i18n/en/*.ts"))
    pages = (path for name, path in PAGES.items() if name != "README")
    bold = (span for page in pages for span in re.findall(r"\*\*([^*]+?)\*\*", page.read_text()))
    names = {name for span in bold if not span.endswith(".") for name in " ".join(span.split()).split(" → ")}
    assert len(names) > 50
    assert [name for name in names if not re.search(f'"{re.escape(name)}…?"', texts)] == []


def test_the_table_of_variables_is_that_of_the_code():
    packages = ("talkloom", "flows_editor", "scripts_store", "runtime")
    code = "".join(file.read_text() for package in packages for file in (ROOT / package).rglob("*.py"))
    read = set(re.findall(r"TALKLOOM_\w+", code)) - {"TALKLOOM_WORKER_SETUP"}  # between the server's own processes
    assert set(re.findall(r"TALKLOOM_\w+", " ".join(code_spans("commands")))) == read

    of_tests = set(re.findall(r"TALKLOOM_\w+", (ROOT / "Makefile").read_text()))
    prefixes = tuple(name for name in read if name.endswith("_"))
    others = set(re.findall(r"TALKLOOM_\w+", MANUAL)) - read - of_tests
    assert {name for name in others if not name.startswith(prefixes)} == {"TALKLOOM_KEY"}  # the reader's own


def test_commands_and_their_options_are_those_of_the_code(capsys):
    def help_of(*command):
        with pytest.raises(SystemExit):
            cli._parser().parse_args([*command, "--help"])
        return capsys.readouterr().out

    commands = re.findall(r"^    ([a-z-]+)", help_of(), re.MULTILINE)
    options = {name: set(re.findall(r"\[(--[a-z-]+)", help_of(name))) for name in commands}

    def uses(lines):
        found = (re.findall(r"(?:^|[ (])talkloom ([a-z][a-z-]+)([^&#\n]*)", line, re.MULTILINE) for line in lines)
        return [(name, set(re.findall(r"--[a-z-]+", rest))) for matches in found for name, rest in matches]

    listed = dict(uses(span for span in code_spans("commands") if span.startswith("talkloom ")))
    listed["key"] = {span for span in code_spans("teams") if span.startswith("--")}
    assert listed == options
    typed = uses([*code_spans(), *(block.content for block in blocks().values() if block.info == "sh")])
    assert [(name, used) for name, used in typed if name not in options or not used <= options[name]] == []


def test_each_key_of_a_bots_files_and_each_method_for_scripts_is_named():
    schemas = [model.model_json_schema() for model in (Settings, Flow, ConversationTest)]
    parts = [part for schema in schemas for part in [schema, *schema["$defs"].values()]]
    names = {key for part in parts for key in part.get("properties", ())}
    names |= {name for name in vars(RemoteLLMTrackerApi) if not name.startswith("_")}
    code = " ".join([*code_spans(), *(block.content for block in blocks().values())])
    assert names - set(re.findall(r"\w+", code)) == set()


def test_make_targets_benchmarks_and_source_files_exist():
    code = "\n".join([*code_spans(), *(block.content for block in blocks().values())])
    made = set(re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    assert set(re.findall(r"^make ([a-z-]+)", code, re.MULTILINE)) <= made
    assert [name for name in re.findall(r"-m (benchmarks\.[a-z_.]+)", code) if not find_spec(name)] == []
    paths = re.findall(
        r"^(?:runtime|talkloom|flows_editor|scripts_store|frontend|benchmarks|examples|tests/\w+)/[\w/.]+$",
        code,
        re.MULTILINE,
    )
    assert [path for path in paths if not (ROOT / path).exists()] == []
