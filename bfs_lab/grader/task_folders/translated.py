"""Use the translation of a pseudocode program as the original that submissions are aligned with."""

import ast
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from ...text.language import Text
from ...text.python_syntax import parse_expression
from ..alignment.code import TOP_LEVEL, ParsedCode, ParsedFunction, called_name
from ..alignment.original import Original
from ..alignment.steps import CodeStep, steps_of
from ..alignment.usage import reachable
from ..sandbox.guest.task_folder_harness import is_translated

_NUMBERED = re.compile(r"  # ([0-9]+)\b")
# What a student would write in place of each helper of the translation. A and B are its arguments.
_STUDENT_FORMS = {
    **dict.fromkeys(["text", "show", "Real", "real", "integer", "Bits", "bits"], "A"),
    **dict.fromkeys(
        ["from_python", "to_python", "without_rounding_error", "elements", "converted"], "A"
    ),
    **dict.fromkeys(["divide", "ratio"], "A / B"),
    **dict.fromkeys(["divide_whole", "quotient"], "A // B"),
    **dict.fromkeys(["counting", "counting_reals"], "range(A, B)"),
    **dict.fromkeys(["both", "either"], "A and B"),
    **{"length": "len(A)", "element": "A[B]", "copied": "A.copy()"},
    **{"divisible": "A % B == 0", "negation": "not A", "joined": "A + B", "total_of": "sum(A)"},
    **{"column_count": "len(A[0])"},
}


def source_number(python_line: str) -> int | None:
    """Return the pseudocode line number in a translated line's comment. Helpers have none."""
    found = _NUMBERED.search(python_line)
    return int(found[1]) if found else None


def translated_procedures(code: ParsedCode, entries: tuple[str, ...]) -> list[ParsedFunction]:
    """Return the functions that translate the program's procedures and that the cases can reach."""
    lines = code.sources[code.main].lines
    used = reachable(code, [function for function in code.functions if function.name in entries])
    return [
        function
        for function in code.functions
        if function.name in used
        and (function.name == TOP_LEVEL or source_number(lines[function.first_line - 1]))
    ]


class Translated(Original):
    def __init__(self, python: str, listing: dict[int, str], entries: tuple[str, ...]) -> None:
        super().__init__(Path("model.py"), entries, rebases=True, marks_apart=True)
        self._python, self._listing = python, listing

    @cached_property
    def code(self) -> ParsedCode:
        return self.read({"model.py": self._python})

    def read(self, files: Mapping[str, str]) -> ParsedCode:
        code = ParsedCode(files)
        if is_translated(files[code.main]):
            procedures = {
                function.name for function in translated_procedures(ParsedCode(files), self.entries)
            }
            for function in (
                function for function in code.functions if function.name in procedures
            ):
                ast.fix_missing_locations(_HelperInliner(procedures).visit(function.node))
        return code

    @cached_property
    def _helpers(self) -> set[str]:
        names = self.code.function_names - {function.name for function in self.steps}
        return names - _STUDENT_FORMS.keys()

    def is_loose(self, step: CodeStep) -> bool:
        """Return whether the step uses a helper, so that students may write it in many ways."""
        return not self._helpers.isdisjoint(
            re.findall(r"(?<![.\w])\w+(?=\()", self.lines[step.line - 1])
        )

    def is_optional(self, step: CodeStep) -> bool:
        """Return whether a step may be omitted: a loose one, a bare return or a declaration."""
        return self.is_loose(step) or bool(
            re.match(r" *(return|[\w ,:=\[\]]+= None) +#", self.lines[step.line - 1])
        )

    @cached_property
    def steps(self) -> dict[ParsedFunction, list[CodeStep]]:
        return {
            function: steps_of(function, self.code, set(), True, lambda name: None)
            for function in translated_procedures(self.code, self.entries)
        }

    def places_of(self, steps: Sequence[CodeStep]) -> Text:
        return Text("元のプログラムの {} 行目", "the source's line {}").fill(self.numbers_of(steps))

    def listed(self, line: int) -> tuple[str, str]:
        number = next(filter(None, map(source_number, self.lines[line - 1 :: -1])))
        return str(number), self._listing.get(number, "")


class _HelperInliner(ast.NodeTransformer):
    def __init__(self, procedures: set[str]) -> None:
        self._procedures = procedures

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        body: ast.AST = self.visit(node.body)
        return body

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = called_name(node)
        if (
            not isinstance(node.func, ast.Name)
            or name not in _STUDENT_FORMS
            or name in self._procedures
        ):
            return node
        operands = dict(
            zip("AB", (f"({ast.unparse(argument)})" for argument in node.args), strict=False)
        )
        inlined = parse_expression(
            re.sub("[AB]", lambda x: operands.get(x[0], "0"), _STUDENT_FORMS[name])
        )
        for child in ast.walk(inlined):
            ast.copy_location(child, node)
        return inlined
