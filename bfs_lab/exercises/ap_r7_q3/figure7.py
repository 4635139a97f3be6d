"""Run the literal translation of Figure 7, with a candidate's answers in its blanks."""

import ast
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain
from traceback import walk_tb
from typing import Any, NamedTuple

from exam_ap_r7 import BoardState, figure7
from exam_ap_r7.array import Board, Rows, board_of, rows_of

from ...pseudocode.errors import PseudocodeError
from ...text.boards import board_line
from ...text.language import Text
from ...trace.python_observer import Observer, WatchedModule, call_with_locals
from .blanks import PAPER_BLANKS, number_on
from .checking.answers import Answer
from .notation import lines_holding

PAPER_ROOT: Rows = ((8, 6, 7), (2, 5, 4), (3, 9, 1))


class RunFailure(NamedTuple):
    """The error that ended a run."""

    kind: str
    line: int
    cause: Text


class Figure7:
    """A runnable Figure 7. It reports each line to an observer, by the paper's line number.

    `only` limits the reports to those lines. `source` replaces the translation's source code.
    """

    def __init__(
        self,
        answers: Mapping[str, Answer],
        only: Collection[int] | None = None,
        source: str | None = None,
    ) -> None:
        self._answers = answers
        listing = WatchedModule(figure7, "solveNPuzzle", source=source)
        self._numbers = {line: number_on(listing.lines[line - 1]) for line in listing.numbers()}
        _BlankFiller(listing.lines, answers).visit(listing.functions[0])
        self._observer: Observer
        self._names = listing.load(
            lambda line, outcome, variables: self._observer(
                self._numbers[line], outcome, variables
            ),
            None if only is None else {line for line, n in self._numbers.items() if n in only},
        )
        self._names["_answer"] = lambda label, variables: answers[label].value(variables)

    def run(
        self,
        start: Rows,
        observer: Observer,
        print_result: Callable[[BoardState], None] = lambda state: None,
        write: Callable[[str], None] = lambda line: None,
    ) -> RunFailure | None:
        """Search from the board `start`, and return the error that ended the search, if any."""
        self._observer = observer
        self._names.update(
            createStart=lambda size: board_of(start), printResult=print_result, print=write
        )
        for answer in self._answers.values():
            answer.restart()
        try:
            self._names["solveNPuzzle"](len(start))
        except PseudocodeError as error:
            return RunFailure(error.kind, self._line_of(error), error.cause)
        except IndexError as error:  # a wrong answer can make a later line fail
            if (line := self._line_of(error)) in lines_holding(PAPER_BLANKS["イ"]):
                cause = Text(
                    "空のキューから取り出そうとしています。",
                    "It tries to take an element from an empty queue.",
                )
                return RunFailure("failed-call", line, cause)
            cause = Text(
                f"{error}。", "An index is out of range: the position is outside the board."
            )
            return RunFailure("index-out-of-range", line, cause)
        except (AttributeError, ValueError) as error:
            cause = Text(
                "未定義の値を読んでいます。", "It reads a value that is undefined (未定義)."
            )
            return RunFailure("undefined-value", self._line_of(error), cause)
        return None

    def _line_of(self, error: Exception) -> int:
        frames = walk_tb(error.__traceback__)
        return next(
            self._numbers[n] for frame, n in frames if frame.f_code.co_name == "solveNPuzzle"
        )


def board_text(board: Board | Rows) -> str:
    """Write a board on one line, such as 41/32. As in the paper, the empty cell is N × N."""
    rows = board if isinstance(board, tuple) else rows_of(board)
    return board_line([*chain(*rows)], len(rows)) if rows else "未定義"


def ancestry(state: BoardState) -> Iterator[BoardState]:
    """Yield the state and each earlier one, back to the start."""
    yield state
    while hasattr(state, "prev"):
        yield (state := state.prev)


class _BlankFiller(ast.NodeTransformer):
    """Replace the official text of each answered blank with a call that evaluates the answer."""

    def __init__(self, lines: list[str], answers: Mapping[str, Answer]) -> None:
        self.lines, self.answers = lines, answers

    def visit(self, node: ast.AST) -> Any:
        for label, answer in self.answers.items():
            if isinstance(node, ast.expr) and answer.blank.is_at(node, self.lines[node.lineno - 1]):
                return call_with_locals("_answer", node, ast.Constant(label))
        return self.generic_visit(node)
