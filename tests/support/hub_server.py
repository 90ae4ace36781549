"""A model hub on loopback, whose downloads can be held up or cut."""

import hashlib
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

COMMIT = "c0" * 20


class HubServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        """The content of each `owner/repository/path`."""
        self.checksums = {}
        self.gated = set()
        self.downloads = []
        """The path and headers of each GET."""
        self.hold_at = self.cut_at = None
        """No byte from this offset on is sent: the answer waits for `release`, or breaks off."""
        self.ignores_ranges = False
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def add(self, name, content):
        self.files[name], self.checksums[name] = content, hashlib.sha256(content).hexdigest()
        return name

    def release(self):
        self.hold_at = None
        self.released.set()

    def close(self):
        self.release()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_HEAD(self):
        if name := self._find():
            checksum, size = self.server.checksums[name], len(self.server.files[name])
            self._begin(200, {"X-Repo-Commit": COMMIT, "X-Linked-Etag": f'"{checksum}"', "Content-Length": size})

    def do_GET(self):
        hub = self.server
        if not (name := self._find()):
            return
        hub.downloads.append((self.path, self.headers))
        content = memoryview(hub.files[name])
        start = 0 if hub.ignores_ranges else int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
        self._begin(200 if hub.ignores_ranges else 206, {"Content-Length": len(content) - start})
        with suppress(OSError):
            if held := hub.hold_at:
                self.wfile.write(content[start:held])
                hub.released.wait()
            self.wfile.write(content[max(start, held or 0) : hub.cut_at])

    def _find(self):
        repository, _, rest = unquote(self.path[1:]).partition("/resolve/")
        name = f"{repository}/{rest.partition('/')[2]}"
        if repository in self.server.gated:
            return self._begin(401, {"X-Error-Code": "GatedRepo"})
        if name in self.server.files:
            return name
        known = any(other.startswith(f"{repository}/") for other in self.server.files)
        return self._begin(404, {"X-Error-Code": "EntryNotFound" if known else "RepoNotFound"})

    def _begin(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
