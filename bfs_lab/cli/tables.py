"""bfs-lab tables: list, build or clear the solver's tables."""

from argparse import Namespace

from ..solver.tiles.cache import TableCache, read_table
from ..solver.tiles.plans import MAX_CELLS, stages
from ..solver.tiles.solver import standard_shape
from ..text.errors import LimitError, UserError
from ..text.files import reason_for
from ..text.language import Text
from ..text.width import table
from .arguments import Parser, word
from .boards import read_shape, refuse_options
from .console import Console

EXAMPLES = ["tables", "tables build", "tables build 3x5", "tables clear"]


def configure(parser: Parser) -> None:
    actions = ["list", "build", "clear"]
    parser.add(
        "action",
        Text("既定: list", "default: list"),
        nargs="?",
        choices=actions,
        default="list",
        type=word,
    )
    parser.add(
        "size",
        Text("build する 行数x列数（既定: 4x4）", "for build: ROWSxCOLUMNS (default: 4x4)"),
        nargs="?",
        metavar="SIZE",
    )


def run(args: Namespace, console: Console) -> int:
    cache = TableCache(console.progress, console.tell)
    if args.action != "build":
        refuse_options(args.action, SIZE=args.size)
    try:
        if args.action == "build":
            _build(cache, *read_shape(args.size or "4x4", least=2))
        elif args.action == "clear":
            console.tell(
                Text("{} 個のファイルを削除しました。", "Removed {} file(s).").fill(cache.clear())
            )
        tables = [
            {"file": path.name, "bytes": path.stat().st_size, "valid": read_table(path) is not None}
            for path in cache.files()
        ]
    except OSError as error:
        raise UserError(
            Text("{} を使えません: {}", "Cannot use {}: {}").fill(cache.folder, reason_for(error))
        ) from None
    damaged = console.say(
        Text("破損（次に使うとき作り直します）", "damaged; it will be rebuilt when needed")
    )
    rows = [
        [each["file"], f"{each['bytes']:,}", "" if each["valid"] else damaged] for each in tables
    ]
    console.show(
        Text("{}: 表 {} 個", "{}: {} table(s)").fill(cache.folder, len(rows)),
        *table(rows, right=[1]),
    )
    console.data({"folder": str(cache.folder), "tables": tables})
    return 2 if cache.unsaved else 0


def _build(cache: TableCache, height: int, width: int) -> None:
    if width * height > MAX_CELLS:
        raise LimitError(
            Text("表を使うのは {} マスまでです。", "Tables are for boards of up to {} cells.").fill(
                MAX_CELLS
            )
        )
    shape, _ = standard_shape(width, height, width * height - 1)
    for pattern in stages(*shape)[-1].patterns:
        cache.get(pattern)
