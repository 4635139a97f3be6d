"""The app's local server. It answers only requests from the app's own page on this computer."""

import json
from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer

from .document import document
from .workers import Workers

MAX_BYTES = 2_000_000


class StudyServer(ThreadingHTTPServer):
    def __init__(self, port: int) -> None:
        self.page, self.workers = document().encode(), Workers()
        super().__init__(("127.0.0.1", port), _Handler)
        port = self.server_address[1]
        self.url = f"http://127.0.0.1:{port}/"
        self.hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's version makes a slow host name lookup

    def server_close(self) -> None:
        self.workers.close()
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    server: StudyServer
    timeout = 30

    def handle(self) -> None:
        with suppress(OSError):  # the page was closed
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Do not log requests to the terminal."""

    def do_GET(self) -> None:
        if self._accepts("/"):
            self._send_headers("text/html; charset=utf-8")
            self.wfile.write(self.server.page)

    def do_POST(self) -> None:
        if not self._accepts("/call", "/stop") or (request := self._request()) is None:
            return
        ticket = str(request.get("ticket"))
        self._send_headers("application/x-ndjson")
        if self.path.startswith("/stop"):
            self.server.workers.stop(ticket)
            return
        with closing(self.server.workers.messages(ticket, request)) as messages:
            for message in messages:
                self.wfile.write(message)

    def _accepts(self, *paths: str) -> bool:
        """Refuse a foreign Host (DNS rebinding), a foreign Origin or an unknown path."""
        host = self.headers["Host"]
        if host not in self.server.hosts or self.headers["Origin"] not in (None, f"http://{host}"):
            self.send_error(HTTPStatus.FORBIDDEN, explain="Only the app's own page is served")
        elif self.path.partition("?")[0] not in paths:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            return True
        return False

    def _request(self) -> dict[str, object] | None:
        try:
            size = int(self.headers["Content-Length"] or "")
            if size > MAX_BYTES:
                limit = f"The limit is {MAX_BYTES:,} bytes"
                self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, explain=limit)
                return None
            return {**json.loads(self.rfile.read(max(size, 0)))}
        except (ValueError, TypeError, RecursionError):
            self.send_error(HTTPStatus.BAD_REQUEST, explain="Send a JSON object, with its length")
            return None

    def _send_headers(self, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Frame-Options", "DENY")
        self.end_headers()
