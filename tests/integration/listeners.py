"""Loopback listeners, and settings that let a service call one of them and nothing else."""

import base64
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.harness import until


def secret(seed):
    return "whsec_" + base64.b64encode(seed.encode().ljust(32, b".")).decode()


SECRET, OLD_SECRET, ACME_SECRET = secret("new"), secret("old"), secret("acme")


@dataclass
class Received:
    path: str
    headers: dict
    body: bytes

    @property
    def event(self):
        return json.loads(self.body)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self.server.received.append(Received(self.path, headers, body))
        status, headers = self.server.answers.get(self.path, lambda: (204, {}))()
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_CONNECT = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


class Listener(ThreadingHTTPServer):
    """Records what it gets. `answers` maps a path to a function that gives (status, headers)."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.received, self.answers = f"http://127.0.0.1:{self.server_port}", [], {}
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass  # a killed or impatient caller hangs up

    def at(self, path, count=1):
        """Wait for that many requests to a path, and return all that it has had."""
        until(lambda: sum(each.path == path for each in self.received) >= count)
        return [each for each in self.received if each.path == path]


def webhook_settings(listener):
    return {
        "FAIRSENSE_WEBHOOK_ALLOWED_URLS": f"{listener.url}/hooks,{listener.url}/delisted",
        "FAIRSENSE_WEBHOOK_SECRET": f"{SECRET},{OLD_SECRET},acme:{ACME_SECRET}",
    }
