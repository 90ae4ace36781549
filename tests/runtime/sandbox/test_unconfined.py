"""Where the kernel cannot confine."""

import subprocess
import sys

import pytest

from talkloom.cli import CommandError
from talkloom.cli.serve import _address, _check_confinement
from tests.support.bots import action, bot_files, flow, run, text, write_files
from tests.support.kernel import AS_IN_DOCKER, needs_confinement
from tests.support.product import COMMAND, Installation

pytestmark = needs_confinement


def in_container(folder, *command, stdin=""):
    options = {"env": Installation(folder).environment, "cwd": folder, "input": stdin, "timeout": 60}
    return subprocess.run([sys.executable, "-c", AS_IN_DOCKER, *command], capture_output=True, text=True, **options)


def test_scripts_still_run(tmp_path):
    write_files(tmp_path / "bot", bot_files({"go": flow(run("go.py"), text("RAN"))}, {"go.py": action("pass")}))
    assert "RAN" in in_container(tmp_path, COMMAND, "chat", "bot", stdin="/go\n").stdout


def test_the_server_says_why_and_keeps_to_loopback(tmp_path):
    done = in_container(tmp_path, COMMAND, "serve", "--host", "0.0.0.0", "--port", "0")
    assert done.returncode
    assert "SYS_PTRACE" in done.stderr
    assert "TALKLOOM_TRUST_AUTHORS=1" in done.stderr


def test_only_an_unconfined_server_needs_trust(monkeypatch, capsys):
    _check_confinement(_address("0.0.0.0"), None)
    assert capsys.readouterr().err == ""
    with pytest.raises(CommandError):
        _check_confinement(_address("0.0.0.0"), "it takes Linux")
    _check_confinement(_address("localhost"), "it takes Linux")
    monkeypatch.setenv("TALKLOOM_TRUST_AUTHORS", "1")
    _check_confinement(_address("0.0.0.0"), "it takes Linux")
    assert capsys.readouterr().err.count("Scripts cannot be confined here: it takes Linux.") == 2


def test_a_pool_that_has_confined_once_runs_no_script_unconfined(tmp_path):
    program = """
from runtime.sdk import syscalls
from runtime.sandbox.pool import WorkerPool
pool = WorkerPool(5)
first = pool.warm_up()
assert first.obstacle is None
first.close()
syscalls.install([syscalls.answer("pidfd_getfd", 1)])
pool.warm_up()._process.wait(20)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=tmp_path, timeout=60)
    assert done.returncode == 0
    assert "fork server has ended" in done.stderr
