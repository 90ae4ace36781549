"""The process between the server and the fork server, which holds the outer layer of confinement: the network,
system calls, and what workers use.

It tries the sandbox first, and prints one line: nothing, or why the kernel cannot confine.
"""

import argparse
import fcntl
import os
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from runtime.sandbox import network
from runtime.sandbox.readable import MACHINE_FACTS, readable_paths
from runtime.sandbox.verdicts import REPORT, Verdict
from runtime.sdk import scratch
from runtime.sdk.bounds import Setup
from runtime.sdk.signals import outlast_sigterm

if TYPE_CHECKING:
    from sandlock import Sandbox  # type: ignore[import-untyped]

FORK_SERVER = [sys.executable, "-P", "-X", "utf8", "-m", "runtime.sdk.forkserver"]
TRIAL = """
import sys
try:
    open(sys.argv[1], "w")
except PermissionError:
    sys.exit()
sys.exit("a write was not refused")
"""


def main() -> None:
    outlast_sigterm()
    parser = argparse.ArgumentParser()
    parser.add_argument("--required", action="store_true")
    parser.add_argument("--closed", nargs="*", default=[])
    parser.add_argument("--personal", nargs="*", default=[])
    options = parser.parse_args()
    setup = Setup.from_environment()
    try:
        obstacle = "" if options.required else _obstacle(setup.scratch_root)
        with suppress(BrokenPipeError):
            os.write(1, f"{' '.join(obstacle.split())}\n".encode())
        if obstacle:
            os.execve(sys.executable, FORK_SERVER, os.environ | setup.as_environment())
        readable = readable_paths(setup.packages, [*options.closed, setup.scratch_root], options.personal)
        _guard(replace(setup, readable=readable, reachable=setup.reachable + network.resolvers()))
    finally:
        scratch.remove(Path(setup.scratch_root))


def _obstacle(folder: str) -> str:
    if sys.platform != "linux":
        return "it takes Linux"
    try:
        import sandlock
    except (ImportError, OSError, RuntimeError) as error:
        return f"sandlock cannot be loaded ({error})"
    if sandlock.landlock_abi_version() < sandlock.min_landlock_abi():
        return "it takes Linux 6.12 or later, with Landlock turned on"
    sandbox = _sandbox([], ["127.0.0.1:1"], {})
    result = sandbox.run([sys.executable, "-I", "-S", "-c", TRIAL, f"{folder}/trial"])
    if result.success:
        return ""
    cause = result.stderr.decode(errors="replace")[-300:].strip() or result.error
    return f"the sandbox does not start ({cause}); a container needs --cap-add SYS_PTRACE"


def _sandbox(writable: list[str], endpoints: list[str], environment: dict[str, str]) -> "Sandbox":
    from sandlock import Sandbox

    # Reading is for the inner layer to restrict: the fork server imports from wherever the server does.
    # Never /proc: sandlock opens its files on a worker's behalf, past that layer, other workers' memory included.
    tops = [str(top) for top in Path("/").iterdir() if top.name != "proc" and not top.is_symlink()]
    return Sandbox(
        fs_readable=[*tops, *MACHINE_FACTS], fs_writable=[os.devnull, *writable], net_allow=endpoints, env=environment
    )


def _guard(setup: Setup) -> None:
    from runtime.sandbox.patrol import Patrol

    server = socket.socket(fileno=os.dup(0))

    def report(verdict: Verdict, number: int) -> None:
        with suppress(OSError):
            server.send(REPORT.pack(verdict, number), socket.MSG_DONTWAIT)

    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")  # when memory runs out, a worker goes before the server
    fcntl.flock(os.open(setup.scratch_root, os.O_RDONLY), fcntl.LOCK_SH)  # systemd then leaves it when it tidies /tmp
    endpoints = [*network.endpoint_rules(setup.reachable), *network.host_rules()]
    patrol = Patrol(setup.scratch_root, report)
    patrol.start()
    try:
        sandbox = _sandbox([setup.scratch_root], endpoints, setup.as_environment())
        result = sandbox.run_with_handlers(FORK_SERVER, patrol.handlers())
    finally:
        patrol.end_all()
    if not result.success:
        sys.exit(f"The scripts' fork server has ended. {result.error or ''}{result.stderr.decode(errors='replace')}")


if __name__ == "__main__":
    main()
