"""応用情報技術者試験 令和7年度 春期 午後 問3 (a sliding puzzle), translated literally.

Start reading at figure7.py.
"""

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
