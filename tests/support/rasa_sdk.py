"""Rasa's own action server, from the environment that `make test` sets up for it."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

PYTHON = Path(__file__).parents[2] / ".venv/rasa-sdk/bin/python"
needs_rasa_sdk = pytest.mark.skipif(not PYTHON.exists(), reason="`make test` has yet to install rasa-sdk")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def action_server(project):
    """Gives its port."""
    port = free_port()
    # In one process, which starts in a third of the time.
    program = (
        "from rasa_sdk import endpoint, executor\n"
        "actions = executor.ActionExecutor()\n"
        "actions.register_package('actions')\n"
        f"endpoint.create_app(actions).run('127.0.0.1', {port}, single_process=True, motd=False)"
    )
    with subprocess.Popen([PYTHON, "-B", "-c", program], cwd=project, env={"PATH": os.environ["PATH"]}) as process:
        try:
            _await_port(port, process)
            yield port
        finally:
            process.kill()


def _await_port(port, process):
    deadline = time.monotonic() + 60
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert process.poll() is None, "The action server has ended."
        assert time.monotonic() < deadline, "The action server does not answer."
        time.sleep(0.05)
