"""The scripts' processes end when the server lets go of them, and no sooner."""

import signal


def outlast_sigterm() -> None:
    """systemd sends it to all of a service's processes at once, while running turns still need these.

    By a handler, since programs that a script starts would inherit SIG_IGN.
    """
    signal.signal(signal.SIGTERM, lambda *_: None)
    signal.siginterrupt(signal.SIGTERM, False)
