"""An OpenAI-compatible server on loopback whose every response a test decides."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.scripted import completion, served_by


@dataclass
class Request:
    path: str
    headers: dict
    body: dict | None
    number: int = 0  # 1 for the first completion asked for
    at: float = field(default_factory=time.monotonic)

    @property
    def model(self):
        return self.body["model"]

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


@dataclass
class Response:
    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)
    drip: float = 0  # seconds of keep-alive padding before the body


def error(status, message="no", headers=None, **fields):
    return Response({"error": {"message": message, **fields}}, status, headers or {})


class ScriptedGateway(ThreadingHTTPServer):
    """`script` maps a Request to reply text, a body (dict), a Response, or None to drop the
    connection.
    """

    request_queue_size = 256

    def __init__(self, script=lambda request: "A"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.models = None  # the entries of /models; None for no list
        self.pages = {}  # path -> script, for other GET requests
        self.asked, self.got = [], []
        self.in_flight = self.peak = 0
        self.lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def list_models(self, *names, priced=False):
        """The price is $1 a million tokens in and $10 out, per token as the services list it."""
        pricing = {"pricing": {"input": "0.000001", "output": "0.00001"}} if priced else {}
        self.models = [{"id": name, **pricing} for name in names]

    def handle_error(self, request, client_address):
        with suppress(ConnectionError):  # a killed or impatient client
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        server, request = self.server, self._request(None)
        server.got.append(request)
        if self.path == "/v1/models" and server.models is not None:
            return self._answer({"data": server.models})
        self._answer(server.pages.get(self.path.split("?")[0], lambda _: error(404))(request))

    def do_POST(self):
        server, length = self.server, int(self.headers["content-length"])
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionError
        request = self._request(json.loads(body))
        with server.lock:
            server.asked.append(request)
            request.number = len(server.asked)
            server.in_flight += 1
            server.peak = max(server.peak, server.in_flight)
        try:
            answer = server.script(request)
        finally:
            with server.lock:
                server.in_flight -= 1
        if isinstance(answer, str):
            answer = completion(answer)
        self._answer(served_by(request.model, answer))

    def do_CONNECT(self):
        self.server.got.append(self._request(None))
        self._answer(error(407))

    def _request(self, body):
        return Request(
            self.path, {name.lower(): value for name, value in self.headers.items()}, body
        )

    def _answer(self, answer):
        if answer is None:
            self.close_connection = True
            return
        response = answer if isinstance(answer, Response) else Response(answer)
        body = response.body
        if not isinstance(body, bytes):
            body = (body if isinstance(body, str) else json.dumps(body)).encode()
        padding = round(response.drip / 0.02)
        self.send_response(response.status)
        for name, value in {**response.headers, "content-length": len(body) + padding}.items():
            self.send_header(name, value)
        self.end_headers()
        for _ in range(padding):
            self.wfile.write(b" ")
            time.sleep(0.02)
        self.wfile.write(body)

    def log_message(self, *_):
        pass
