"""bfs-lab solve sliding: one board, or a file of them."""

import json
from argparse import Namespace
from itertools import pairwise

from ... import api
from ...api.boards import sliding_line
from ...api.solve import MAX_BATCH_BYTES
from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import settled
from ..options.boards import refuse_options
from ..output.console import Console

MOVES = Text("最短手数: {}", "moves: {}")


def solve_sliding(args: Namespace, console: Console) -> int:
    settings = {
        "goal": args.goal,
        "max_states": args.max_states,
        "watch": console.watch,
        "warn": console.tell,
    }
    if args.batch is None:
        report = api.solve("sliding", args.start, **settings)
        if path := report.path:
            console.show(
                *(f"{n:3}  {sliding_line(board, report.width)}" for n, board in enumerate(path))
            )
            tiles = " ".join(str(after[before.index(0)]) for before, after in pairwise(path))
            console.show(Text("動かした駒: {}", "tiles moved: {}").fill(tiles))
        console.show(report.reason or MOVES.fill(report.moves))
        return console.finish(report)
    refuse_options("--batch", START=args.start)
    status = 0
    for line in api.solve_batch(
        read_bytes(settled(args.batch), MAX_BATCH_BYTES), name=args.batch, **settings
    ):
        status = max(status, line.status)
        console.write(json.dumps(line.data(console.lang)) + "\n", flush=True)
        if console.is_unread:
            break
    return status
