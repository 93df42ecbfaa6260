"""Web servers on loopback, for a webhook to call."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from typing import NamedTuple


class Call(NamedTuple):
    path: str
    headers: dict
    body: object


class Receiver(ThreadingHTTPServer):
    """It answers with `status`, but only while `may_answer` is set. With `trickles`, its answer never ends."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        self.calls, self.status, self.trickles = Queue(), 200, False
        self.may_answer, self.is_closing = threading.Event(), threading.Event()
        self.may_answer.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.is_closing.set()
        self.may_answer.set()
        self.shutdown()
        super().__exit__(*error)

    def next(self):
        return self.calls.get(timeout=30)

    def handle_error(self, *_):
        """A caller that gave up waiting is no error."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, status = self.server, self.server.status
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.calls.put(Call(self.path, dict(self.headers), body))
        server.may_answer.wait()
        while server.trickles and not server.is_closing.wait(0.02):
            self.wfile.write(b"H")
        self.send_response(status)
        self.send_header("Location", f"{server.url}/elsewhere")
        self.end_headers()

    def log_message(self, *_):
        pass
