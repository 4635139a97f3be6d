"""The options and the main loop that `serve` and `teach` share."""

import threading
import webbrowser
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from ...text.errors import UserError
from ...text.language import Text
from ..output.console import Console
from .parser import Parser

_PORT_IS_TAKEN = Text(
    "ポート {0} を使えません（{1}）。すでに起動しているなら、{2} を開いてください。別の番号は --port で指定できます。",
    "Cannot use port {0} ({1}). If this is already running, open {2}. Otherwise, choose another port with --port.",
)


class Server(Protocol):
    url: str

    def serve_forever(self) -> None: ...

    def server_close(self) -> None: ...


def add_server_options(parser: Parser, usual_port: int) -> None:
    port = Text("ポート番号（0 なら空いている番号）", "the port (0 picks a free one)")
    parser.add_number("--port", port, 0, 65535, default=usual_port)
    parser.add_switch("--no-browser", Text("ブラウザーを開かない", "do not open a browser"))


def run_server(
    start: Callable[[], Server], where: Text, earlier: Text, args: Namespace, console: Console
) -> int:
    """Serve until Ctrl-C. `where` has a place for the address, and `earlier` is another run's."""
    try:
        server = start()
    except OSError as error:
        raise UserError(_PORT_IS_TAKEN.fill(args.port, error.strerror, earlier)) from None
    try:
        with suppress(KeyboardInterrupt):
            console.show(
                where.fill(server.url),
                Text("終わるときは Ctrl+C を押します。", "Press Ctrl-C to stop it."),
            )
            console.data({"url": server.url})
            console.write("", flush=True)
            if not args.no_browser:
                threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
            server.serve_forever()
    finally:
        server.server_close()
    return 0
