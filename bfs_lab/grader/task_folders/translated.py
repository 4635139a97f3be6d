"""A pseudocode program's translation, as what submissions are aligned with."""

import ast
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from ...text.language import Text
from ..alignment.code import Code, Function, called_name
from ..alignment.original import Original
from ..alignment.steps import Step, steps_of
from ..alignment.usage import reachable
from ..sandbox.guest.task_folder_harness import is_translated

_NUMBERED = re.compile(r"  # ([0-9]+)\b")
# The translation's helpers, as a student would write each.
_PLAINLY = {
    **dict.fromkeys(["text", "show", "Real", "real", "integer", "Bits", "bits"], "A"),
    **dict.fromkeys(["from_python", "to_python", "settled", "elements", "converted"], "A"),
    **dict.fromkeys(["divide", "ratio"], "A / B"),
    **dict.fromkeys(["divide_whole", "quotient"], "A // B"),
    **dict.fromkeys(["counting", "counting_reals"], "range(A, B)"),
    **dict.fromkeys(["both", "either"], "A and B"),
    **{"length": "len(A)", "element": "A[B]", "copied": "A.copy()"},
    **{"divisible": "A % B == 0", "negation": "not A", "joined": "A + B", "total_of": "sum(A)"},
    **{"column_count": "len(A[0])"},
}


def source_number(python_line: str) -> int | None:
    """The number that `translate` wrote after it. Its own helpers have none."""
    found = _NUMBERED.search(python_line)
    return int(found[1]) if found else None


def own_functions(code: Code, entries: tuple[str, ...]) -> list[Function]:
    """The source's procedures that the cases reach."""
    lines = code.sources[code.main].lines
    used = reachable(code, [each for each in code.functions if each.name in entries])
    return [
        each
        for each in code.functions[1:]
        if each.name in used and source_number(lines[each.first_line - 1])
    ]


class Translated(Original):
    def __init__(self, python: str, listing: dict[int, str], entries: tuple[str, ...]) -> None:
        super().__init__(Path("model.py"), entries, rebases=True, marks_apart=True)
        self._python, self._listing = python, listing

    @cached_property
    def code(self) -> Code:
        return self.read({"model.py": self._python})

    def read(self, files: Mapping[str, str]) -> Code:
        code = Code(files)
        if is_translated(files[code.main]):
            own = {each.name for each in own_functions(Code(files), self.entries)}
            for function in (each for each in code.functions if each.name in own):
                ast.fix_missing_locations(_Plain(own).visit(function.node))
        return code

    @cached_property
    def _helpers(self) -> set[str]:
        names = self.code.function_names - {each.name for each in self.steps}
        return names - _PLAINLY.keys()

    def is_loose(self, step: Step) -> bool:
        """A phrase that takes a helper has no one way to be written in Python."""
        return not self._helpers.isdisjoint(
            re.findall(r"(?<![.\w])\w+(?=\()", self.lines[step.line - 1])
        )

    def is_optional(self, step: Step) -> bool:
        """So is a first value that says nothing, as Python needs no declaration."""
        return self.is_loose(step) or bool(
            re.match(r" *(return|[\w ,:=\[\]]+= None) +#", self.lines[step.line - 1])
        )

    @cached_property
    def steps(self) -> dict[Function, list[Step]]:
        return {
            each: steps_of(each, self.code, set(), True, lambda name: None)
            for each in own_functions(self.code, self.entries)
        }

    def places_of(self, steps: Sequence[Step]) -> Text:
        return Text("元のプログラムの {} 行目", "the source's line {}").fill(self.numbers_of(steps))

    def listed(self, line: int) -> tuple[str, str]:
        number = next(filter(None, map(source_number, self.lines[line - 1 :: -1])))
        return str(number), self._listing.get(number, "")


class _Plain(ast.NodeTransformer):
    def __init__(self, own: set[str]) -> None:
        self._own = own

    def visit_Lambda(self, node: ast.Lambda) -> ast.AST:
        body: ast.AST = self.visit(node.body)
        return body

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = called_name(node)
        if not isinstance(node.func, ast.Name) or name not in _PLAINLY or name in self._own:
            return node
        operands = dict(zip("AB", (f"({ast.unparse(each)})" for each in node.args), strict=False))
        plain = ast.parse(
            re.sub("[AB]", lambda x: operands.get(x[0], "0"), _PLAINLY[name]), mode="eval"
        )
        for each in ast.walk(plain.body):
            ast.copy_location(each, node)
        return plain.body
