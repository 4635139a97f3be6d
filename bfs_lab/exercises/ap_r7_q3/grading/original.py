"""Describe Figure 7 as the source that students' translations are aligned with."""

from pathlib import Path

import exam_ap_r7

from ....grader.alignment.original import Original
from ....text.language import Text

_TRANSLATION = Path(exam_ap_r7.__file__).parent
_GUIDES = [
    Path(__file__).with_name("guide.txt"),
    _TRANSLATION / "functions.py",
    _TRANSLATION / "classes.py",
]
FIGURE_7 = Original(
    _TRANSLATION / "figure7.py",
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
    watched=("getSpace", "checkGoal", "checkSameBoard"),
    set_up=("createStart",),
    working_methods={"Queue": "poll", "List": "add"},
    line_label=Text("図7 の {} 行目", "Figure 7's line {}"),
    optional="# 45$",
    rebases=True,
    guides=[Original(guide, ()) for guide in _GUIDES],
)
