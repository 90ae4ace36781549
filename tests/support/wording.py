"""The editor's catalogues, as it loads them."""

import json
import subprocess
from functools import cache
from pathlib import Path

FRONTEND = Path(__file__).parents[2] / "frontend"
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


@cache
def wording(language):
    return dict(flat(load(FRONTEND / f"src/i18n/{language}/index.ts")[0]["default"]))
