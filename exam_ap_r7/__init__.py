"""応用情報技術者試験 令和7年度 春期 午後 問3 (a sliding puzzle), translated literally.

Start reading at figure7.py.
"""

import sys

if sys.argv[:1] == ["-m"] and __name__ in sys.orig_argv:
    # `python -m` puts the current folder first, and a student's random.py may lie there.
    sys.path.append(sys.path.pop(0))

from .array import Array
from .board_reader import BoardError, read_board
from .classes import BoardState, List, Queue
from .figure7 import solveNPuzzle
from .functions import checkGoal, checkSameBoard, createGoal, createStart, getSpace, printResult

__all__ = [
    "Array",
    "BoardError",
    "BoardState",
    "List",
    "Queue",
    "checkGoal",
    "checkSameBoard",
    "createGoal",
    "createStart",
    "getSpace",
    "printResult",
    "read_board",
    "solveNPuzzle",
]
