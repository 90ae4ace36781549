"""Rasa's own action server, from the environment that `make test` sets up for it."""

import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.clients import http

PYTHON = Path(__file__).parents[2] / ".venv/rasa-sdk/bin/python"
needs_rasa_sdk = pytest.mark.skipif(not PYTHON.exists(), reason="`make test` has yet to install rasa-sdk")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def action_server(project):
    """Gives its port. The socket is handed over open, so no other test's server can take the port meanwhile."""
    listener = socket.create_server(("127.0.0.1", 0))
    port, descriptor = listener.getsockname()[1], listener.fileno()
    # In one process, which starts in a third of the time.
    program = (
        "import socket\n"
        "from rasa_sdk import endpoint, executor\n"
        "actions = executor.ActionExecutor()\n"
        "actions.register_package('actions')\n"
        f"endpoint.create_app(actions).run(sock=socket.socket(fileno={descriptor}), single_process=True, motd=False)"
    )
    options = {"cwd": project, "env": {"PATH": os.environ["PATH"]}, "pass_fds": [descriptor]}
    with subprocess.Popen([PYTHON, "-B", "-c", program], **options) as process:
        listener.close()
        try:
            http.get(f"http://127.0.0.1:{port}/health").raise_for_status()
            yield port
        finally:
            process.kill()
