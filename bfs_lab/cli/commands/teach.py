"""bfs-lab teach: the teacher's page, from the download to the gradebook."""

from argparse import Namespace

from ...api.libraries import require_teachers_libraries
from ...text.language import Text
from ..options.parser import Parser
from ..options.server import add_server_options, run_server
from ..output.console import Console

EXAMPLES = ["teach", "teach autumn-term --lang ja"]
PORT = 8648


def configure(parser: Parser) -> None:
    folder = Text(
        "課題と採点結果を置くフォルダー（既定: 今いるフォルダー）",
        "the folder for your tasks and saved results (default: the current one)",
    )
    parser.add("folder", folder, nargs="?", default=".", metavar="FOLDER")
    add_server_options(parser, PORT)


def run(args: Namespace, console: Console) -> int:
    require_teachers_libraries()
    from ...web.teach.server import TeachServer

    where = Text("教員用のページ: {}", "The teacher's page is at {}")
    earlier = Text("そのときに表示されたアドレス", "the address that it printed")
    return run_server(
        lambda: TeachServer(args.folder, args.port, console.lang), where, earlier, args, console
    )
