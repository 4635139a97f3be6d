"""bfs-lab serve: run the study app on this computer."""

from argparse import Namespace

from ...text.language import Text, same
from ...web.study.server import StudyServer
from ..options.parser import Parser
from ..options.server import add_server_options, run_server
from ..output.console import Console

EXAMPLES = ["serve", "serve --port 8080 --no-browser"]
PORT = 8647  # fixed, because the browser stores the user's history separately for each port


def configure(parser: Parser) -> None:
    add_server_options(parser, PORT)


def run(args: Namespace, console: Console) -> int:
    where = Text("学習アプリ: {}", "The study app is at {}")
    return run_server(
        lambda: StudyServer(args.port), where, same(f"http://127.0.0.1:{args.port}/"), args, console
    )
