"""What the built editor loads before it shows a canvas, and that it lacks nothing then."""

import gzip
import re

from tests.support.wording import FRONTEND, load

ASSETS = FRONTEND.parent / "static/editor/assets"
BUDGET = 470_000  # of 500 KB, which the bot and the headers need the rest of
MANTINE_CLASS = re.compile(r"\bm_[0-9a-f]{6,8}\b")


def read(files):
    return "".join(file.read_text(encoding="utf-8") for file in files)


def with_imports(*names):
    """Those chunks, and all that they import before they run."""
    waiting, found = [file for name in names for file in ASSETS.glob(f"{name}-*.js")], set()
    assert len(waiting) == len(names)
    while waiting:
        found.add(file := waiting.pop())
        waiting += {ASSETS / name for name in re.findall(r'(?:from|import)"\./([^"]+)"', read([file]))} - found
    return found


def test_the_canvas_loads_within_its_budget():
    scripts = with_imports("index", "Workspace")
    styles = [file for script in scripts for file in ASSETS.glob(f"{script.name.split('-')[0]}-*.css")]
    texts = max(ASSETS.glob("first-*.js"), key=lambda file: file.stat().st_size)
    assert sum(len(gzip.compress(file.read_bytes())) for file in [*scripts, *styles, texts]) < BUDGET


def test_what_comes_with_the_canvas_needs_no_later_text():
    first, later = (module["default"] for module in load(*sorted(FRONTEND.glob("src/i18n/en/bundles/*.ts"))))
    code = read(with_imports("index", "Workspace", "Overlays", "Rendered"))
    sections = set(re.findall(r"[`\"](\w+)\.[\w$]", code))
    assert sections & first.keys()
    assert sections & later.keys() == set()


def test_each_mantine_component_has_its_styles():
    used = set(MANTINE_CLASS.findall(read(ASSETS.glob("*.js"))))
    lacking = used - set(MANTINE_CLASS.findall(read(ASSETS.glob("*.css"))))
    sheets = FRONTEND.glob("node_modules/@mantine/core/styles/*.layer.css")
    assert used
    assert [sheet.name.split(".")[0] for sheet in sheets if lacking & set(MANTINE_CLASS.findall(read([sheet])))] == []
