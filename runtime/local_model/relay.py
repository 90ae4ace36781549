"""One address on loopback for the model, whose own port changes with each start.

A request waits here while the model loads. With no model to pass it to, it is refused as any model server would.
"""

import json
import selectors
import socket
import socketserver
import threading
from collections.abc import Callable
from contextlib import suppress

from runtime.local_model.problems import Problem

LOOPBACK = "127.0.0.1"
CHUNK_BYTES = 2**16
LINGER_SECONDS = 5


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 1024

    def __init__(self, wait_for_port: Callable[[], int]) -> None:
        super().__init__((LOOPBACK, 0), _Handler)
        self.wait_for_port = wait_for_port
        self.url = f"http://{LOOPBACK}:{self.server_address[1]}/v1"
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.1}, daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(socketserver.BaseRequestHandler):
    server: Relay

    def handle(self) -> None:
        with suppress(OSError):  # either side may leave at any time, and the other then sees the end
            try:
                port = self.server.wait_for_port()
            except Problem as problem:
                _refuse(self.request, str(problem))
            else:
                with socket.create_connection((LOOPBACK, port)) as model:
                    _pass_on(self.request, model)


def _pass_on(client: socket.socket, model: socket.socket) -> None:
    with selectors.DefaultSelector() as selector:
        for source, target in ((client, model), (model, client)):
            source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(source, selectors.EVENT_READ, (source, target))
        while True:
            for ready, _ in selector.select():
                source, target = ready.data
                if not (data := source.recv(CHUNK_BYTES)):
                    return
                target.sendall(data)


def _refuse(client: socket.socket, reason: str) -> None:
    body = json.dumps({"error": {"message": reason}})
    head = ["HTTP/1.1 503 Service Unavailable", "Content-Type: application/json", f"Content-Length: {len(body)}"]
    client.settimeout(LINGER_SECONDS)
    client.recv(CHUNK_BYTES)
    client.sendall("\r\n".join([*head, "Connection: close", "X-Should-Retry: false", "", body]).encode())
    while client.recv(CHUNK_BYTES):  # to close with the request unread would reset the connection, answer and all
        pass
