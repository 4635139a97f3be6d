"""Edits for the slips that only this paper invites."""

import ast
from collections.abc import Iterator

from ....grader.alignment.alignment import Alignment
from ....grader.alignment.code import called_name
from ....grader.repair.edits import Weighed


def exam_edits(alignment: Alignment, failed: set[str]) -> Iterator[Weighed]:
    """`failed` names the checks that were lost."""
    create_start, create_goal = (alignment.own_name(name) for name in ("createStart", "createGoal"))
    for function in alignment.code.functions:
        source = alignment.code.sources[function.file]
        for node in function.nodes:
            if (
                "message" in failed
                and function in alignment.counterparts.values()
                and called_name(node) == "print"
            ):
                texts = (each for each in node.args if isinstance(each, ast.Constant))  # type: ignore[attr-defined]
                yield from (
                    (3, source.replacing(text, "message", '"移動方法がありません"'))
                    for text in texts
                )
            if (
                "create-start" in failed
                and function.name == create_start
                and isinstance(node, ast.Return)
                and node.value
            ):
                board, size, indent = (
                    source.of(node.value),
                    "".join(function.parameters[:1]),
                    source.indent(node),
                )
                holder = "self." * bool(function.owner)
                again = f"if {board} == {holder}{create_goal}({size}): return {holder}{create_start}({size})"
                shuffles = [
                    each.lineno
                    for each in function.callees
                    if getattr(each, "attr", getattr(each, "id", "")) in ("shuffle", "sample")
                ]
                yield (
                    9,
                    source.replacing_lines(
                        node.lineno, node.lineno - 1, "dropped-line", [f"{indent}print({board})"]
                    ),
                )
                yield (
                    3,
                    source.replacing_lines(
                        node.lineno,
                        node.lineno - 1,
                        "goal-start",
                        [indent + again],
                        min(shuffles, default=0),
                    ),
                )
