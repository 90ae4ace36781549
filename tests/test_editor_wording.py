"""The editor's German catalogues match its English ones. The compiler sees neither placeholders nor twin keys."""

import json
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

FRONTEND = Path(__file__).parent.parent / "frontend"
PRINT_MODULES = """
import { runnerImport } from "vite";
const modules = await Promise.all(process.argv.slice(1).map((file) => runnerImport(file)));
console.log(JSON.stringify(modules.map(({ module }) => module)));
"""


def load(*files):
    command = ["node", "--input-type=module", "--eval", PRINT_MODULES, *files]
    return json.loads(subprocess.run(command, cwd=FRONTEND, stdout=subprocess.PIPE, check=True, timeout=120).stdout)


def flat(catalogue, prefix=""):
    for key, value in catalogue.items():
        yield from flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def placeholders(key, text):
    """The wording for none or one may spell its count out."""
    return set(re.findall(r"%\{\s*(\w+)", text)) - ({"count"} if key.endswith(("_zero", "_one")) else set())


@pytest.fixture(scope="module")
def wording():
    """The English and the German, as the editor loads them."""
    modules = load(*(FRONTEND / f"src/i18n/{language}/index.ts" for language in ("en", "de")))
    return [dict(flat(module["default"])) for module in modules]


def test_german_has_the_same_keys(wording):
    english, german = wording
    assert english
    assert sorted(english.keys() ^ german.keys()) == []


def test_german_has_the_same_placeholders(wording):
    english, german = wording
    shared = english.keys() & german.keys()
    assert [key for key in shared if placeholders(key, english[key]) != placeholders(key, german[key])] == []


def test_no_catalogue_hides_a_key_of_another():
    modules = load(*(file for file in (FRONTEND / "src/i18n/en").glob("*.ts") if file.stem != "index"))
    keys = Counter(key for module in modules for catalogue in module.values() for key in catalogue)
    assert keys
    assert [key for key, count in keys.items() if count > 1] == []
