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

EXAMPLES = ["site study.html", f"site study.html --pyodide {TARBALL}"]
_MAX_BYTES = 50_000_000


def configure(parser: Parser) -> None:
    parser.add("file", Text("書き出すファイル", "the file to write"), metavar="FILE")
    given = Text("npm の代わりに、この {} を使う", "use this copy of {} instead of npm").fill(
        TARBALL
    )
    parser.add("--pyodide", given, metavar="TARBALL")


def run(args: Namespace, console: Console) -> int:
    guard([Destination(args.file, "site")], [args.pyodide])
    tarball = read_bytes(without_tilde(args.pyodide), _MAX_BYTES) if args.pyodide else None
    with console.busy(Text("ページを作成中", "making the page")):
        page = site(pyodide_files(tarball, console.tell))
    console.save(args.file, page)
    console.data({"file": args.file, "bytes": len(page.encode()), "pyodide": VERSION})
    return 0
