"""Propose a test for an empty argument, where that is what the program fails on."""

import ast
from collections.abc import Iterator

from ...text.python_syntax import parse_expression
from ..alignment.code import ParsedCode
from .edits import WeightedEdit

_EMPTY = ("[]", "()", "''", "{}")
_USUAL_RESULTS = ("0", "[]", "-1", "False", "True", "None", "''")


def empty_input_edits(code: ParsedCode, failing_call: str) -> Iterator[WeightedEdit]:
    try:
        call = parse_expression(failing_call)
    except SyntaxError:
        return
    for function in code.functions[1:] if isinstance(call, ast.Call) else ():
        assert isinstance(call, ast.Call)
        source, first = code.sources[function.file], function.node.body[0]
        if function.name != ast.unparse(call.func) or not source.stands_alone(first):
            continue
        for name, argument in zip(function.parameters, call.args, strict=False):
            for result in _USUAL_RESULTS if ast.unparse(argument) in _EMPTY else ():
                guard = [f"{source.indent(first)}if not {name}: return {result}"]
                yield (
                    2.5,
                    source.replacing_lines(first.lineno, first.lineno - 1, "empty-input", guard),
                )
