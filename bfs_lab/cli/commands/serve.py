"""bfs-lab serve: run the study app on this computer."""

import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress

from ...text.errors import UserError
from ...text.language import Text
from ...web.study.server import StudyServer
from ..options.parser import Parser
from ..output.console import Console

EXAMPLES = ["serve", "serve --port 8080 --no-browser"]
PORT = 8647  # fixed, because the browser stores the user's history separately for each port


def configure(parser: Parser) -> None:
    port = Text("ポート番号（0 なら空いている番号）", "the port (0 picks a free one)")
    parser.add_number("--port", port, 0, 65535, default=PORT)
    parser.add_switch("--no-browser", Text("ブラウザーを開かない", "do not open a browser"))


def run(args: Namespace, console: Console) -> int:
    try:
        server = StudyServer(args.port)
    except OSError as error:
        message = Text(
            "ポート {0} を使えません（{1}）。すでに起動しているなら http://127.0.0.1:{0}/ を開いてください。"
            "別の番号は --port で指定できます。",
            "Cannot use port {0} ({1}). If the app is already running, open http://127.0.0.1:{0}/. "
            "Otherwise, choose another port with --port.",
        )
        raise UserError(message.fill(args.port, error.strerror)) from None
    with server, suppress(KeyboardInterrupt):
        running = Text(
            "学習アプリ: {}\n終わるときは Ctrl+C を押します。",
            "The study app is at {}\nPress Ctrl-C to stop it.",
        )
        console.show(running.fill(server.url))
        console.data({"url": server.url})
        console.write("", flush=True)
        if not args.no_browser:
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()
    return 0
