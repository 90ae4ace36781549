"""What this machine's kernel can do, and a way to run a command as if in a container that forbids confinement."""

import sys

import pytest


def _confines():
    if sys.platform != "linux":
        return False
    import sandlock

    return sandlock.Sandbox(fs_readable=["/"]).run(["true"]).success


needs_confinement = pytest.mark.skipif(not _confines(), reason="the kernel cannot confine here")

# Docker's default profile refuses this call. The program runs its arguments as a command under that limit.
AS_IN_DOCKER = """
import os, sys
from runtime.sdk import syscalls
syscalls.install([syscalls.answer("pidfd_getfd", 1)])
os.execv(sys.argv[1], sys.argv[1:])
"""
