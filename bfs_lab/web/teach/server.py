"""The page's server. It answers only a browser that came through the printed address."""

import logging
import secrets
import socket
import tempfile
import threading
from collections.abc import Iterable
from typing import IO, Any

from flask import Flask, Request, redirect, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from ...api.teach.classes import Classes
from ...api.teach.folder import Folder, NotFoundError
from ...api.teach.tasks import Tasks
from ...text.errors import UserError
from ...text.language import Text
from . import class_views, marking_views, returning_views, task_views
from .jobs import Jobs
from .pages import MAX_UPLOAD_BYTES, Site, follow, page, site

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",  # The address holds the key.
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "ターミナルに表示されたアドレスを開いてください。 Open the address that bfs-lab teach printed in the terminal."
_TOO_LARGE = Text(
    "一度に入れられるのは、{:,} MB、20,000 ファイルまでです。何も保存していません。",
    "One drop may have up to {:,} MB and 20,000 files. Nothing was saved.",
).fill(MAX_UPLOAD_BYTES // 10**6)
_QUICK_JOB_SECONDS = 0.3  # A job that ends this soon shows no progress page.


class _Request(Request):
    def _get_file_stream(self, *arguments: Any, **options: Any) -> IO[bytes]:
        """Keep students' work out of the system's temporary folder."""
        return tempfile.SpooledTemporaryFile(500_000, dir=str(site().folder.root))


def _job(key: str) -> Response:
    if not (job := site().jobs.by_key.get(key)):
        raise NotFoundError(key)
    if request.method == "POST":
        job.stop.set()
        return follow(job)
    if not job.done.wait(_QUICK_JOB_SECONDS):
        return page("job.html", job=job)
    return redirect(f"{job.subject}?job={key}" if job.error else job.then or job.subject, 303)


def _switch_language() -> Response:
    site().lang = "en" if site().lang == "ja" else "ja"
    back = request.form["back"]
    return redirect(
        back if back.startswith(f"{request.script_root}/") else f"{request.script_root}/", 303
    )


def _error_page(error: UserError | HTTPException) -> Response:
    if isinstance(error, UserError):
        return page("base.html", 404 if isinstance(error, NotFoundError) else 400, error=error)
    other = Text("このページはありません。", "There is no such page.")
    return page(
        "base.html", error.code or 400, error=UserError(_TOO_LARGE if error.code == 413 else other)
    )


def _with_headers(response: Any) -> Any:
    response.headers.update(_HEADERS)
    return response


def _application(folder: Folder, lang: str) -> Flask:
    app = Flask(__package__)
    app.request_class = _Request
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES, MAX_FORM_PARTS=20_100, MAX_FORM_MEMORY_SIZE=5_000_000
    )
    app.extensions["bfs-lab"] = Site(folder, Tasks(folder), Classes(folder), Jobs(), lang)
    for module in (task_views, class_views, marking_views, returning_views):
        app.register_blueprint(module.views)
    app.add_url_rule("/job/<key>", "job", _job, methods=["GET", "POST"])
    app.add_url_rule("/language", "language", _switch_language, methods=["POST"])
    app.register_error_handler(UserError, _error_page)
    for status in (400, 404, 405, 413):
        app.register_error_handler(status, _error_page)
    app.after_request(_with_headers)
    return app


class TeachServer:
    """The key is the first part of every address. A cookie would also reach other local servers."""

    def __init__(self, folder: str, port: int, lang: str) -> None:
        self._app, self._key = _application(Folder(folder), lang), secrets.token_urlsafe(18)
        self._refusal = Response(_REFUSAL, 403)
        self._mounted = DispatcherMiddleware(self._refusal, {f"/{self._key}": self._app})
        with socket.create_server(("127.0.0.1", port)) as listener:
            port = listener.getsockname()[1]
            self._server = make_server(
                "127.0.0.1", port, self._guarded, threaded=True, fd=listener.fileno()
            )
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        self.url = f"http://127.0.0.1:{port}/{self._key}/"
        logging.getLogger("werkzeug").setLevel(logging.ERROR)

    def _guarded(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        host, key = environ.get("HTTP_HOST"), f"{environ['PATH_INFO']}/".split("/")[1]
        is_ours = host in self._hosts and environ.get("HTTP_ORIGIN") in (None, f"http://{host}")
        has_key = secrets.compare_digest(key.encode("utf-8", "replace"), self._key.encode())
        return (self._mounted if is_ours and has_key else self._refusal)(environ, start_response)

    def serve_forever(self) -> None:
        classes = self._app.extensions["bfs-lab"].classes
        threading.Thread(target=classes.open_the_latest, daemon=True).start()
        self._server.serve_forever()

    def server_close(self) -> None:
        self._server.server_close()
        self._app.extensions["bfs-lab"].jobs.stop_all()
