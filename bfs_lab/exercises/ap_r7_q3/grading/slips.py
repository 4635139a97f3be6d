"""Describe the mistakes that are typical of this exam, and the edits that fix them."""

import ast
from collections.abc import Iterator

from ....grader.alignment.alignment import Alignment
from ....grader.alignment.code import called_name
from ....grader.marks.model import KnownSlips
from ....grader.repair.edits import WeightedEdit
from ....text.language import Text


def _exam_edits(alignment: Alignment, failed_checks: set[str]) -> Iterator[WeightedEdit]:
    if "message" in failed_checks:
        yield from _message_edits(alignment)
    if "create-start" in failed_checks:
        yield from _create_start_edits(alignment)


def _message_edits(alignment: Alignment) -> Iterator[WeightedEdit]:
    """Replace each printed string with the message that there is no solution."""
    for function in dict.fromkeys(alignment.counterparts.values()):
        source = alignment.code.sources[function.file]
        for node in function.nodes:
            if isinstance(node, ast.Call) and called_name(node) == "print":
                for text in (arg for arg in node.args if isinstance(arg, ast.Constant)):
                    yield 3, source.replacing(text, "message", '"移動方法がありません"')


def _create_start_edits(alignment: Alignment) -> Iterator[WeightedEdit]:
    """Before createStart returns, print the board, or shuffle again if the board is the goal."""
    create_start, create_goal = map(alignment.own_name, ("createStart", "createGoal"))
    for function in (
        function for function in alignment.code.functions if function.name == create_start
    ):
        source, size = alignment.code.sources[function.file], "".join(function.parameters[:1])
        prefix = "self." if function.owner else ""
        shuffles = [
            callee.lineno
            for callee in function.callees
            if getattr(callee, "attr", getattr(callee, "id", "")) in ("shuffle", "sample")
        ]
        for node in function.nodes:
            if isinstance(node, ast.Return) and node.value:
                board, indent = source.of(node.value), source.indent(node)
                retry = f"{indent}if {board} == {prefix}{create_goal}({size}): return {prefix}{create_start}({size})"
                above, shuffle_line = (node.lineno, node.lineno - 1), min(shuffles, default=0)
                yield 9, source.replacing_lines(*above, "dropped-line", [f"{indent}print({board})"])
                yield 3, source.replacing_lines(*above, "goal-start", [retry], shuffle_line)


EXAM_SLIPS = KnownSlips(
    wording={
        "literal-size": Text(
            "盤面の大きさを決まった数で書いています",
            "the board's size is written as a fixed number",
        ),
        "edge": Text("盤の片側の端を調べていません", "one edge of the board is never tested"),
        "message": Text(
            "メッセージが「解がない」ことを伝えていません",
            "the message does not say that there is no solution",
        ),
        "goal-start": Text(
            "ゴールと同じ盤面ができたときに作り直していません",
            "the board is not shuffled again when it equals the goal",
        ),
    },
    extra_edits=_exam_edits,
    members=("board", "prev"),
)
