"""The sources that submissions are aligned with."""

from pathlib import Path
from types import ModuleType

from exam_ap_r7 import classes, figure7, functions

from ....grader.alignment.original import Original

_GUIDES: list[Path | ModuleType] = [Path(__file__).with_name("guide.txt"), functions, classes]
FIGURE_7 = Original(
    figure7,
    ("solveNPuzzle",),
    free=(
        "BoardState",
        "Queue",
        "List",
        "createGoal",
        "createStart",
        "getSpace",
        "checkGoal",
        "printResult",
        "checkSameBoard",
    ),
    valued=("createGoal", "getSpace", "checkGoal", "checkSameBoard", "BoardState", "Queue", "List"),
    optional="# 45$",
    rebases=True,
    guides=[Original(each, ()) for each in _GUIDES],
)
