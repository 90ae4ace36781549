"""`talkloom serve`: everything in one Daphne process, and the script workers and any local model beside it."""

import asyncio
import gc
import ipaddress
import os
import sys
from contextlib import closing
from functools import partial

import uvloop
from django.conf import settings

from talkloom.cli import CommandError
from talkloom.cli.database import database


def serve(host: str, port: int) -> None:
    address = _address(host)
    # TLS ends at a proxy. Twisted would load all of its own if it found this.
    sys.modules["OpenSSL"] = None  # type: ignore[assignment]
    with database():
        from flows_editor import local_model
        from runtime.conversations.turns import toolbox
        from talkloom.accounts.first_account import needs_setup, setup_path

        fork_server = toolbox().workers.warm_up()
        local_model.resume()
        first_link = setup_path() if needs_setup() else None

    asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())  # Daphne makes its loop when it is imported
    from talkloom.asgi import application
    from talkloom.server.serving import CannotListen, TalkloomServer

    server = TalkloomServer(application, str(address), port, partial(_announce, address, first_link))
    with closing(toolbox().workers), closing(local_model.host()):
        _check_confinement(address, fork_server.obstacle)  # its trial has run beside the imports
        try:
            server.run()
        except CannotListen as cause:
            raise CommandError(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from None


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    try:
        return ipaddress.ip_address("127.0.0.1" if host == "localhost" else host)
    except ValueError:
        raise CommandError(f"--host takes an IP address, not {host!r}.") from None


def _check_confinement(address: ipaddress.IPv4Address | ipaddress.IPv6Address, obstacle: str | None) -> None:
    if obstacle is None:
        return
    warning = (
        f"Scripts cannot be confined here: {obstacle}. They run with this user's rights, "
        "so every author can read this user's files and reach this machine's networks."
    )
    if not address.is_loopback and os.environ.get("TALKLOOM_TRUST_AUTHORS") != "1":
        raise CommandError(f"{warning} To listen on {address} all the same, set TALKLOOM_TRUST_AUTHORS=1.")
    print(warning, file=sys.stderr)


def _warm_up() -> None:
    from runtime.conversations.connections import current_model

    async def load_model_client() -> None:
        if model := await current_model():
            await model.warm_up()
        gc.freeze()  # what start-up made stays, so the collector need not walk it again and again

    asyncio.get_event_loop().create_task(load_model_client())


def _announce(address: ipaddress.IPv4Address | ipaddress.IPv6Address, first_link: str | None, port: int) -> None:
    name = "127.0.0.1" if address.is_unspecified else f"[{address}]" if address.version == 6 else address
    url = f"http://{name}:{port}"
    text = f"Talkloom is running at {url}\n"
    if first_link:
        link = f"{settings.PUBLIC_URL or url}{first_link}"
        text += f"Create the first account with this link, which works once:\n\n  {link}\n\n"
    print(text, end="", flush=True)
    _warm_up()
