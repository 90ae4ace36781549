"""An action server on loopback whose answers a test writes out."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def server_action(name, **settings):
    return {"type": "server_action", "action": name, **settings}


def slot_event(name, value):
    return {"event": "slot", "name": name, "value": value}


def reminder_event(intent, due, **others):
    return {"event": "reminder", "intent": intent, "date_time": due.isoformat(), **others}


class CannedActions:
    """`answers[name]` is a body, a status, or a function that makes one from the tracker."""

    def __init__(self, **answers):
        self.answers = answers
        calls = self.calls = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                calls.append(call := json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                answer = answers.get(call["next_action"], 404)
                answer = answer(call["tracker"]) if callable(answer) else answer
                self.send_response(answer if isinstance(answer, int) else 200)
                self.end_headers()
                self.wfile.write(b"" if isinstance(answer, int) else json.dumps(answer).encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.settings = {"url": f"http://127.0.0.1:{self._server.server_port}/webhook"}
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
