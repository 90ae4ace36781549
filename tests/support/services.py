"""A real PostgreSQL and a real Redis, each on loopback in a temporary folder.

`TALKLOOM_TEST_SERVICES` names the folder that holds their programs; `.ci/run` sets it.
"""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import pytest

PROGRAMS = os.environ.get("TALKLOOM_TEST_SERVICES")
SECRET_KEY = "for the tests alone: 0123456789 abcdefghijklmnopqrstuvwxyz"
needs_services = pytest.mark.skipif(not PROGRAMS, reason="TALKLOOM_TEST_SERVICES is not set")


class _Service:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="talkloom-service-"))
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def _spawn(self, program, *arguments):
        command = [Path(PROGRAMS, program), *map(str, arguments)]
        with (self.folder.parent / f"{self.folder.name}.log").open("a") as log:
            return subprocess.Popen(command, user=self.user, cwd=self.folder, stdout=log, stderr=log)

    def _await(self, probe):
        deadline = time.monotonic() + 60
        while self._spawn(*probe).wait():
            assert self.process.poll() is None, "The service has ended."
            assert time.monotonic() < deadline, "The service does not answer."
            time.sleep(0.05)

    def restart(self):
        self.stop()
        self.start()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)
        (self.folder.parent / f"{self.folder.name}.log").unlink()


class Postgres(_Service):
    def __init__(self):
        super().__init__()
        made = self._spawn("initdb", "--no-sync", "--auth=trust", "-U", "talkloom", "-E", "UTF8", "--no-locale", ".")
        assert made.wait() == 0
        self.start()

    def start(self):
        self.process = self._spawn("postgres", "-D", ".", "-h", "127.0.0.1", "-p", self.port, "-k", "")
        self._await(["pg_isready", "-h", "127.0.0.1", "-p", self.port, "-U", "talkloom"])

    def stop(self):
        """As in a crash: the next start recovers from the log."""
        self.process.send_signal(3)
        self.process.wait()

    def new_database(self):
        name = f"db{uuid.uuid4().hex}"
        assert self._spawn("createdb", "-h", "127.0.0.1", "-p", self.port, "-U", "talkloom", name).wait() == 0
        return f"postgres://talkloom@127.0.0.1:{self.port}/{name}"


class Redis(_Service):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        self.process = self._spawn("redis-server", "--bind", "127.0.0.1", "--port", self.port, "--save", "")
        self._await(["redis-cli", "-p", self.port, "ping"])

    def stop(self):
        self.process.kill()
        self.process.wait()

    def flush(self):
        assert self._spawn("redis-cli", "-p", self.port, "flushall").wait() == 0


def cluster_variables(postgres, redis):
    """For every process of one new installation."""
    redis.flush()
    return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "TALKLOOM_SECRET_KEY": SECRET_KEY}
