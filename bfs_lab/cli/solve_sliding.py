"""bfs-lab solve sliding: one board, or a file of them."""

import json
from argparse import Namespace
from collections.abc import Sequence
from itertools import pairwise

from ..solver import Sliding, SlidingSolver
from ..solver.sliding import Board
from ..solver.tiles.cache import TableCache
from ..text.errors import LimitError, UserError
from ..text.files import read_text
from ..text.language import Text
from .boards import read_sliding, refuse_options, sliding_line
from .console import Console
from .limits import SEARCH_STATES

MOVES = Text("最短手数: {}", "moves: {}")
_ALWAYS_SOLVED = 16  # cells
_MAX_BATCH_BYTES = 20_000_000
_PARITIES = [Text("偶数", "even"), Text("奇数", "odd")]


def path_data(path: Sequence[object] | None, why_not: str) -> dict[str, object]:
    if path is None:
        return {"moves": None, "path": None, "reason": why_not}
    return {"moves": len(path) - 1, "path": path}


def solve_sliding(args: Namespace, console: Console) -> int:
    solver = SlidingSolver(TableCache(console.progress, console.tell))
    goal = None if args.goal is None else read_sliding(args.goal)
    if args.batch is not None:
        refuse_options("--batch", START=args.start)
        return _batch(solver, goal, args, console)
    problem = _problem(args.start, goal)
    path = _solve(solver, problem, args.max_states, console)
    if path is None:
        console.show(_parity_reason(problem))
    else:
        console.show(
            *(f"{n:3}  {sliding_line(board, problem.width)}" for n, board in enumerate(path))
        )
        tiles = " ".join(str(after[before.index(0)]) for before, after in pairwise(path))
        console.show(
            Text("動かした駒: {}", "tiles moved: {}").fill(tiles), MOVES.fill(len(path) - 1)
        )
    console.data(path_data(path, console.say(_parity_reason(problem))))
    return 0


def _batch(
    solver: SlidingSolver, goal: tuple[Board, int] | None, args: Namespace, console: Console
) -> int:
    lines = read_text(args.batch, _MAX_BATCH_BYTES).split("\n")
    boards = [
        (n, text)
        for n, line in enumerate(lines, 1)
        if (text := line.partition("#")[0].strip()).strip(",;")
    ]
    if not boards:
        raise UserError(Text("{} に盤面がありません。", "{} holds no board.").fill(args.batch))
    status = 0
    for done, (number, text) in enumerate(boards):
        console.progress(Text("盤面 {}/{}", "board {}/{}").fill(done + 1, len(boards)))
        try:
            problem = _problem(text, goal)
            path = _solve(solver, problem, args.max_states, console)
            fields = path_data(path, "" if path else console.say(_parity_reason(problem)))
        except UserError as error:
            fields, status = (
                {"error": console.say(error.text), **error.fields},
                max(status, error.status),
            )
        console.clear_progress()
        print(json.dumps({"format": 1, "line": number, **fields}), flush=True)
    return status


def _problem(text: str, goal: tuple[Board, int] | None) -> Sliding:
    start, width = read_sliding(text)
    if goal and (len(goal[0]), goal[1]) != (len(start), width):
        message = Text(
            "開始の盤面は {}x{} ですが、ゴールは {}x{} です。",
            "The start is {}x{} but the goal is {}x{}.",
        )
        raise UserError(message.fill(len(start) // width, width, len(goal[0]) // goal[1], goal[1]))
    return Sliding(start, width, goal[0] if goal else None)


def _solve(
    solver: SlidingSolver, problem: Sliding, most: int | None, console: Console
) -> list[Board] | None:
    most = most or (SEARCH_STATES if len(problem.start) > _ALWAYS_SOLVED else None)

    def watch(boards: int, bound: int) -> None:
        console.progress(
            Text("探索中: {} 手以上、{:,} 盤面", "searching: at least {} moves, {:,} boards").fill(
                bound, boards
            )
        )
        if most and boards > most:
            message = Text(
                "上限の {:,} 盤面で止めました。最短でも {} 手かかることまでは確かめました。上限は --max-states で変えられます。",
                "Stopped at the limit of {:,} boards, having proved that a solution takes at least {} moves. --max-states changes the limit.",
            )
            raise LimitError(message.fill(most, bound), lower_bound=bound)

    return solver.solve(problem, watch)


def _parity_reason(problem: Sliding) -> Text:
    reason = Text(
        "解はありません。ゴールにするための入れ替えは{}回ですが、空白マスの移動は{}回です。"
        "1 手ごとにどちらも 1 回ずつ進むので、偶奇は一致しなければなりません。",
        "No solution, by parity: the goal is an {} number of swaps away, but the blank is an {} "
        "number of steps from its place, and each move is one of each.",
    )
    return reason.fill(*(_PARITIES[parity] for parity in problem.parities()))
