"""Installs a product, and runs it in a folder of its own, with none of the caller's environment."""

import asyncio
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path

import aiohttp
import psutil
from platformdirs import user_cache_path

from benchmarks.peers import load
from tests.support.rasa_sdk import free_port

ROOT = Path(__file__).parents[2]
PRODUCTS = Path(__file__).with_name("products")
INSTALLS = user_cache_path("talkloom-bench")
START_SECONDS = 400


def driver_of(product):
    return importlib.import_module(f"benchmarks.peers.products.{product}.driver")


def install(venv, python, *requirements):
    subprocess.run(["uv", "venv", "--quiet", "--clear", "--python", python, venv], check=True)
    subprocess.run(
        ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", venv, *requirements], check=True
    )


@cache
def venv_of(product):
    """A peer is installed once, and kept. Talkloom runs from this checkout."""
    if (python := driver_of(product).PYTHON) is None:
        return Path(sys.prefix)
    wanted, installed = (folder / product / "requirements.txt" for folder in (PRODUCTS, INSTALLS))
    if not (installed.exists() and installed.read_text() == wanted.read_text()):
        install(installed.with_name("venv"), python, "--requirement", wanted)
        shutil.copy(wanted, installed)
    return installed.with_name("venv")


def installed_megabytes(product):
    """Talkloom's are those of its wheel and what that requires, in a new environment."""
    with tempfile.TemporaryDirectory() as new:
        if is_talkloom := driver_of(product).PYTHON is None:
            install(new, sys.executable, ROOT, "--constraint", ROOT / "constraints.txt")
        return int(subprocess.check_output(["du", "-sm", new if is_talkloom else venv_of(product)]).split()[0])


class Lab:
    """What a driver works with."""

    def __init__(self, venv, home, http, workload=None, model=None, model_url=None):
        self.home, self.http, self.workload, self.model, self.model_url = home, http, workload, model, model_url
        self._venv, self._log, self._processes = venv, home / "output.log", []

    def spawn(self, *command, stdout=None, **variables):
        path = f"{self._venv / 'bin'}{os.pathsep}{os.environ['PATH']}"
        base = {"PATH": path, "HOME": self.home, "TMPDIR": self.home, "LANG": "C.UTF-8", "DO_NOT_TRACK": 1}
        environment = {name: str(value) for name, value in (base | variables).items()}
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": stdout or log, "stderr": log}
            self._processes.append(psutil.Popen(list(map(str, command)), cwd=self.home, env=environment, **streams))
        return self._processes[-1]

    async def run(self, *command, **variables):
        """What it prints."""
        process = self.spawn(*command, stdout=subprocess.PIPE, **variables)
        printed, _ = await asyncio.to_thread(process.communicate)
        self._processes.remove(process)
        assert process.returncode == 0, f"{command} failed:\n{self._log.read_text()}"
        return printed.decode().strip()

    async def wait_for(self, url):
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline and all(process.poll() is None for process in self._processes):
            with suppress(aiohttp.ClientError):
                async with self.http.get(url):
                    return
            await asyncio.sleep(0.02)
        raise AssertionError(f"{url} did not come up:\n{self._log.read_text()}")

    def tree(self):
        running = [process for process in self._processes if process.poll() is None]
        return [*running, *(child for process in running for child in process.children(recursive=True))]

    def cpu_seconds(self):
        """With that of children that have ended."""
        return sum(sum(process.cpu_times()[:4]) for process in self.tree())

    def megabytes(self):
        return sum(process.memory_full_info().pss for process in self.tree()) / 2**20

    def stop(self):
        running = self.tree()
        for end in (psutil.Process.terminate, psutil.Process.kill):
            for process in running:
                with suppress(psutil.NoSuchProcess):
                    end(process)
            _, running = psutil.wait_procs(running, timeout=10)
        self._processes.clear()


@asynccontextmanager
async def _lab(venv, *settings):
    with tempfile.TemporaryDirectory() as home:
        async with load.session() as http:
            lab = Lab(venv, Path(home), http, *settings)
            try:
                yield lab
            finally:
                lab.stop()


@asynccontextmanager
async def model_server():
    """Gives its URL."""
    async with _lab(Path(sys.prefix)) as lab:
        lab.spawn("python", "-m", "benchmarks.peers.model", port := free_port(), PYTHONPATH=ROOT)
        await lab.wait_for(f"http://127.0.0.1:{port}")
        yield f"http://127.0.0.1:{port}/v1"


@asynccontextmanager
async def prepared(product, workload, model, model_url):
    """A lab in which the product can start."""
    async with _lab(venv_of(product), workload, model, model_url) as lab:
        shutil.copytree(PRODUCTS / product, lab.home, dirs_exist_ok=True)
        if prepare := getattr(driver_of(product), "prepare", None):
            await prepare(lab)
        yield lab
