import pytest
from hypothesis import given
from hypothesis import strategies as st

from runtime.bot import documents
from runtime.bot.checks import runnable_bot
from runtime.bot.folder import read_folder, write_folder
from runtime.bot.model import Flow
from runtime.bot.problems import FaultyBot
from runtime.sdk.values import clean_text
from tests.support.bots import write_files

SETTINGS = "format: 1\nname: Café\n"
FLOW = """\
# Greets, then asks.
nodes:
  - id: greet  # the entry
    type: response
    text: "Grüß Gott"
    next: ask
  - id: ask
    type: form
    fields:
      - {name: size, type: choice, choices: [no, 007, 1.50, 19:00], ask: Which one?}
"""
CLEAN = {"bot.yaml": SETTINGS, "flows/go.yaml": FLOW, "scripts/a/b.py": "x = 'ä'\n"}


def load(folder):
    read = read_folder(folder)
    return runnable_bot(read.bot_id, read.files)


def parsed(text):
    return documents.parse(Flow, "flows/go.yaml", text)


def test_scalars_stay_as_typed():
    assert parsed(FLOW).nodes[1].fields[0].choices == ["no", "007", "1.50", "19:00"]


@pytest.mark.parametrize(
    "saved",
    [
        {path: text.encode("utf-8-sig") for path, text in CLEAN.items()},
        {path: text.replace("\n", "\r\n") for path, text in CLEAN.items()},
        {path.replace(".yaml", ".yml"): text for path, text in CLEAN.items()},
        {path.replace("flows", "Flows").replace("bot", "Bot"): text for path, text in CLEAN.items()},
        CLEAN | {"flows/go.yaml": FLOW.replace("type: form", "type: Form").replace("type: choice", "type: CHOICE")},
        CLEAN | {"bot.yaml": f"---\n\n{SETTINGS}start_flow:\n\n---\n"},
        CLEAN | {".git/config": "", "flows/.go.yaml.swp": b"\xff", "scripts/__pycache__/b.py": b"\xff"},
    ],
    ids=["bom", "crlf", "yml", "folder case", "value case", "empty parts", "litter"],
)
def test_folders_as_people_save_them_read_like_a_clean_one(tmp_path, saved):
    assert load(write_files(tmp_path / "a/bot", saved)) == load(write_files(tmp_path / "b/bot", CLEAN))


@pytest.mark.parametrize(
    ("path", "content", "cause"),
    [
        ("bot.yaml", SETTINGS.encode("utf-16"), "bot.yaml: the file is not UTF-8"),
        ("bot.yaml", SETTINGS.encode("cp1252"), "bot.yaml: the file is not UTF-8"),
        ("bot.yaml", "format: 2\nname: x", "format: this Talkloom reads format 1, not 2"),
        ("bot.yaml", "", "bot.yaml: format: this key is required"),
        ("bot.yaml", f"{SETTINGS}name: again", "bot.yaml:3: the key 'name' stands twice"),
        ("bot.yaml", f"{SETTINGS}---\n{SETTINGS}", "one YAML document"),
        ("bot.yaml", f"{SETTINGS}langauge: de", "langauge: unknown key; did you mean `language`?"),
        ("bot.yaml", f"{SETTINGS}language: fr", "language: expected 'en' or 'de', not 'fr'"),
        ("bot.yml", SETTINGS, "bot.yaml has the same name"),
        ("flows/go.yaml", "nodes:\n\t- id: a", "flows/go.yaml:2: not valid YAML"),
        ("flows/go.yaml", "nodes:\n- {id: a, type: response, text: {{ name }} }", "starts with {{ in quotes"),
        ("flows/go.yaml", "nodes:\n- {id: a, type: respond}", "node 'a': `type` must be one of response, form"),
        ("flows/go.yaml", "nodes:\n- {id: a, type: response, text: Thanks, see you}", "holds a comma in quotes"),
        ("flows/go.yaml", "nodes:\n- {id: a, type: form, fields: [{name: b, type:date}]}", "a space after each colon"),
        ("flows/go.yaml", "nodes:\n- id: a\n  type: condition\n  nxet:", "nxet: unknown key; did you mean `next`?"),
        ("bot.yaml", f"{SETTINGS}slots: [{{name: a, choices: [{{label: b}}]}}]", "slots[0].choices[0].value: this key"),
        ("flows/go.yaml", "nodes: [hello]", "node '1': expected keys with values"),
        ("flows/go.yaml", "- a list", "expected keys with values"),
        ("flows/go.yaml", "[" * 500, "nested more than 20 levels"),
        ("flows/my flow.yaml", FLOW, "cannot be a flow's id"),
        ("scripts/a.b.py", "", "a script's path"),
        ("scripts/long.py", "#" * 1_000_001, "longer than 1,000,000 characters"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(tmp_path, path, content, cause):
    with pytest.raises(FaultyBot) as fault:
        load(write_files(tmp_path / "bot", CLEAN | {path: content}))
    assert cause in str(fault.value)


def test_aliases_work_but_cannot_multiply_without_bound():
    shared = "nodes:\n- &a {id: a, type: response, text: hi}\n- {<<: *a, id: b}"
    assert [(node.id, node.text) for node in parsed(shared).nodes] == [("a", "hi"), ("b", "hi")]
    levels = "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 10}]\n" for n in range(9))
    with pytest.raises(FaultyBot, match="more than 200,000 values"):
        parsed(f"k0: &k0 x\n{levels}")


def test_other_files_are_reported_and_left_alone(tmp_path):
    folder = write_files(tmp_path / "bot", CLEAN | {"notes.md": "mine"})
    assert read_folder(folder).others == ["notes.md"]
    write_folder(folder, {"bot.yaml": SETTINGS}, {}.get)
    assert sorted(path.name for path in folder.rglob("*") if path.is_file()) == ["bot.yaml", "notes.md"]


def edited(text, change):
    data = documents.as_data(parsed(text))
    change(data["nodes"])
    return documents.write(Flow.model_validate(data), "flows/go.yaml", text)


def test_an_edit_changes_only_its_own_line():
    assert edited(FLOW, lambda nodes: nodes[0].update(text="Hi")) == FLOW.replace('"Grüß Gott"', '"Hi"')


def test_nodes_keep_their_comments_and_layout_when_others_come_go_and_move():
    first, second = "- {id: a,   type: condition}\n", "\n# About b.\n- id: b  # inline\n  type: condition\n"
    added = "- id: c\n  type: response\n  text: |-\n    one\n\n    # two\n"

    def change(nodes):
        nodes[:] = [nodes[2] | {"next": "a"}, nodes[0], {"id": "c", "type": "response", "text": "one\n\n# two"}]

    result = edited(f"nodes:\n{first}- id: gone\n  type: condition\n{second}trigger: {{}}\n", change)
    assert result == f"nodes:\n{second}  next: a\n{first}{added}trigger: {{}}\n"


def test_moving_nodes_changes_their_positions_alone():
    text = (
        "nodes:\n- id: a  # first\n  type: response\n  text: |\n    position: {x: 0}\n%s"
        "- id: b\n  position: %s  # here\n  type: condition\n- {id: c, type: condition%s}\n"
    )

    def move(nodes):
        for node in nodes:
            node["position"] = {"x": 8, "y": -16}

    at = "{x: 8, y: -16}"
    assert edited(text % ("", "{x: 1, y: 2}", ""), move) == text % (f"  position: {at}\n", at, f", position: {at}")


def test_an_edit_does_not_follow_an_alias():
    shared = "nodes:\n- {id: a, type: response, text: x, llm: &l {streaming: true}}\n- {id: b, type: response, llm: *l}"
    result = parsed(edited(shared, lambda nodes: nodes[0].update(llm={"streaming": False})))
    assert [node.llm.streaming for node in result.nodes] == [False, True]


awkward = st.sampled_from(["null", "~", "no", "007", "", " ", "a\n", "\na", "a \nb", "#", "- a", "a: b", "<<", "*a"])
texts = awkward | st.text().map(clean_text)


@given(st.lists(texts, min_size=1, max_size=4), st.sampled_from([None, FLOW]))
def test_whatever_the_editor_saves_reads_back_the_same(words, earlier):
    nodes = [{"id": "greet", "type": "response", "text": words[0]}]
    nodes += [{"id": words[-1], "type": "form", "fields": [{"name": "size", "choices": words}]}]
    saved = Flow.model_validate({"nodes": nodes})
    assert parsed(documents.write(saved, "flows/go.yaml", earlier)) == saved


def test_writing_a_folder_changes_nothing_behind_a_link(tmp_path):
    documents = write_files(tmp_path / "documents", {"a.md": "Mine"})
    folder = write_files(tmp_path / "bot", {"bot.yaml": SETTINGS})
    (folder / "knowledge").symlink_to(documents)
    with pytest.raises(FaultyBot, match=r"a\.md: a link leads out"):
        write_folder(folder, {"bot.yaml": SETTINGS + "# changed"}, {}.get)
    assert ((documents / "a.md").read_text(), (folder / "bot.yaml").read_text()) == ("Mine", SETTINGS)
