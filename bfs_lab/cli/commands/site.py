"""bfs-lab site: write the study app as one HTML file."""

from argparse import Namespace

from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import without_tilde
from ...web.study.pyodide import TARBALL, VERSION, pyodide_files
from ...web.study.site import site
from ..options.parser import Parser
from ..output.console import Console
from ..output.destinations import Destination, guard

EXAMPLES = [
    "site study.html",
    "site study.html --task week3",
    f"site study.html --pyodide {TARBALL}",
]
_MAX_BYTES = 50_000_000
_HOLDS_KEYS = Text(
    "このファイルには、加えた問題の正解が入っています。受け取った人は誰でも読めるので、試験には使わないでください。非公開の呼出しは入っていません。",
    "This file holds the keys to the questions that you added. Anyone who has it can read them, so do not use it for a test. The hidden cases are left out.",
)


def configure(parser: Parser) -> None:
    parser.add("file", Text("書き出すファイル", "the file to write"), metavar="FILE")
    given = Text("npm の代わりに、この {} を使う", "use this copy of {} instead of npm").fill(
        TARBALL
    )
    parser.add("--pyodide", given, metavar="TARBALL")
    added = Text(
        "この課題フォルダーの問題を加える（繰返し可）",
        "add the question in this task folder; may be repeated",
    )
    parser.add("--task", added, metavar="FOLDER", action="append", default=[])


def run(args: Namespace, console: Console) -> int:
    guard([Destination(args.file, "site")], [args.pyodide])
    tarball = read_bytes(without_tilde(args.pyodide), _MAX_BYTES) if args.pyodide else None
    with console.busy(Text("ページを作成中", "making the page")):
        page = site(pyodide_files(tarball, console.tell), args.task)
    console.save(args.file, page)
    if args.task:
        console.tell(_HOLDS_KEYS)
    console.data({"file": args.file, "bytes": len(page.encode()), "pyodide": VERSION})
    return 0
