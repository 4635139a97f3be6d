"""Propose the missing step of a while loop whose condition nothing changes."""

import ast
from collections.abc import Iterator

from ..alignment.code import ParsedCode, ParsedFunction
from .edits import WeightedEdit


def _names(node: ast.AST, use: type[ast.expr_context]) -> list[str]:
    found = (one for one in ast.walk(node) if isinstance(one, ast.Name))
    return [one.id for one in found if isinstance(one.ctx, use)]


def counter_edits(function: ParsedFunction, code: ParsedCode) -> Iterator[WeightedEdit]:
    source = code.sources[function.file]
    for loop in (node for node in ast.walk(function.node) if isinstance(node, ast.While)):
        tested = {*_names(loop.test, ast.Load)}
        if tested & {*_names(loop, ast.Store)} or not source.stands_alone(loop.body[0]):
            continue
        indent, end = source.indent(loop.body[0]), loop.body[-1].end_lineno or loop.lineno
        for name in sorted(tested & {*function.parameters, *_names(function.node, ast.Store)}):
            for step in ("+= 1", "-= 1"):
                # Each wrong guess loops until the limit, so the usual one comes first.
                weight = 6 + 2 * (name not in function.parameters) + (step == "+= 1")
                line = f"{indent}{name} {step}"
                yield weight, source.replacing_lines(end + 1, end, "dropped-line", [line])
