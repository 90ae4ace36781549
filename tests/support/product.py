"""Runs the installed `talkloom` command, as a user would."""

import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

COMMAND = os.environ.get("TALKLOOM") or str(Path(sys.executable).with_name("talkloom"))
DATABASE = "talkloom.sqlite3"


class Installation:
    def __init__(self, folder, **variables):
        self.folder = folder
        inherited = {name: os.environ[name] for name in ("PATH", "HOME", "LANG") if name in os.environ}
        self.environment = inherited | {"TALKLOOM_HOME": str(folder / "home"), "TALKLOOM_EMBEDDING_MODEL": "off"}
        self.environment |= variables

    def run(self, *arguments, stdin="", check=True):
        command = [COMMAND, *map(str, arguments)]
        options = {"env": self.environment, "cwd": self.folder, "input": stdin, "timeout": 120}
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert not (check and done.returncode), done.stdout + done.stderr
        return done


@cache
def _migrated_database():
    """Each server would spend over a second on the same migrations. The tests of commands still begin with nothing."""
    with TemporaryDirectory() as folder:
        Installation(Path(folder)).run("export", "nothing", "nowhere", check=False)
        return Path(folder, "home", DATABASE).read_bytes()


class Server(Installation):
    def __init__(self, folder, **variables):
        super().__init__(folder, **variables)
        if "DATABASE_URL" not in variables and not (home := Path(self.environment["TALKLOOM_HOME"])).exists():
            home.mkdir(0o700, parents=True)
            (home / DATABASE).touch(0o600)
            (home / DATABASE).write_bytes(_migrated_database())
        self.start()

    def start(self, port=0):
        with (self.folder / "server.log").open("w") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            command = [COMMAND, "serve", "--port", str(port)]
            self.process = subprocess.Popen(command, env=self.environment, **streams)
        deadline = time.monotonic() + 120
        while not (found := re.search(r"running at (\S+)\n", self.log)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.log}")
            time.sleep(0.02)
        self.url = found[1]
        self.setup_link = next(iter(re.findall(r"http\S+/setup#\S+", self.log)), None)

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


def eventually(condition, seconds=120):
    """What `condition` returns, once that is true."""
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, "It did not come about."
        time.sleep(min(0.02 + waited / 4, 0.25))  # asking often would take the processor from what is awaited
    return result


def model_processes(parent):
    """The local model's process, then its watch."""
    found = []
    for child in psutil.Process(parent).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [child] if any(word.endswith("local_model/child.py") for word in child.cmdline()) else []
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
