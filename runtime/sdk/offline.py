"""Takes the network from a worker for good, and tells the server of each try, whatever the script makes of it."""

import asyncio
import os
import signal
import sys

from runtime.sdk import syscalls
from runtime.sdk.channel import Channel
from runtime.sdk.protocol import ReachedOut

# A program is as cut off as the worker, but its tries would go unseen. So starting one counts as a try.
_STARTING = frozenset(["subprocess.Popen", "os.system", "os.posix_spawn", "os.exec"])


def go_offline(channel: Channel, loop: asyncio.AbstractEventLoop) -> None:
    def report(*_: object) -> None:
        if channel.send_lock.locked():  # half a message is on the wire
            loop.call_soon_threadsafe(report)
        else:
            channel.send(ReachedOut())
            os._exit(1)

    signal.signal(signal.SIGSYS, report)
    sys.addaudithook(lambda event, _: report() if event in _STARTING else None)
    os.register_at_fork(before=report)
    syscalls.install(syscalls.offline_rules())
