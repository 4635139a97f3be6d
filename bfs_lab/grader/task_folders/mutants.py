"""Make mutants, copies of the model answer with one small bug, and see which the cases miss."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from ...text.language import Text
from ...text.safe import shorten
from ..alignment.code import ParsedCode, ParsedFunction
from ..marks.marking import Attempt
from ..marks.model import Case
from ..repair.edits import Edit, EditableFile
from ..sandbox.runner import Run
from .constructs import used_functions
from .task import Model
from .translated import translated_procedures

_MOST_SHOWN = 120  # Of a long line, such as a table, the part around the change is shown.
_MOST_MUTANTS = 80
_SWAPPED_OPERATORS: dict[type[ast.AST], type[ast.AST]] = {
    **{ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt},
    **{ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In},
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.Div: ast.FloorDiv},
    **{ast.FloorDiv: ast.Mod, ast.Mod: ast.FloorDiv, ast.And: ast.Or, ast.Or: ast.And},
}


class Mutant(NamedTuple):
    file: str
    line: int  # The line in the teacher's program.
    before: str  # The model's Python before and after the change.
    after: str
    caught_by: int | None  # The index of the first case that the mutant fails.

    def text(self) -> Text:
        pairs = enumerate(zip(self.before, self.after, strict=False))
        start = max(0, next((n for n, (a, b) in pairs if a != b), 0) - _MOST_SHOWN // 2)
        sides = (
            ("…" if start else "") + shorten(side[start:], _MOST_SHOWN)
            for side in (self.before, self.after)
        )
        return Text("{} {} 行目: {} → {}", "{} line {}: {} → {}").fill(*self[:2], *sides)


def try_mutants(attempt: Attempt, model: Model, cases: Sequence[Case]) -> list[Mutant]:
    code, entries = ParsedCode(attempt.program.files), attempt.runner.task.entry
    source = code.sources[code.main]
    edits = [edit for function in _functions(code, entries) for edit in _edits(function, source)]
    edits = sorted(Random(0).sample(edits, min(len(edits), _MOST_MUTANTS)))
    seconds = max(0.03, 3 * attempt.run.meter.longest_call)
    judge = attempt.runner.task.checks[0].judge
    limits, tests = replace(attempt.limits, call_seconds=seconds), [(judge, case) for case in cases]
    mutants = []
    for edit in edits:
        program = replace(attempt.program, files={edit.file: source.with_edit(edit)})
        passed = attempt.runner.count_passes(program, {}, tests, limits, Run())
        old, new = (text.partition("  #")[0].strip() for text in source.before_and_after(edit))
        place = model.place(edit.line)
        mutants.append(Mutant(*place[:2], old, new, passed if passed < len(cases) else None))
    return mutants


def _functions(code: ParsedCode, entries: tuple[str, ...]) -> list[ParsedFunction]:
    return translated_procedures(code, entries) or used_functions(code, entries)


def _edits(function: ParsedFunction, source: EditableFile) -> Iterator[Edit]:
    """Yield edits that swap an operator, add one to a number, or delete a statement."""
    for node in function.nodes:
        changed: ast.AST | None = None
        if isinstance(node, ast.BinOp | ast.BoolOp) and type(node.op) in _SWAPPED_OPERATORS:
            changed = type(node)(
                **{**dict(ast.iter_fields(node)), "op": _SWAPPED_OPERATORS[type(node.op)]()}
            )
        elif isinstance(node, ast.Compare) and (other := _SWAPPED_OPERATORS.get(type(node.ops[0]))):
            changed = ast.Compare(node.left, [other(), *node.ops[1:]], node.comparators)  # type: ignore[list-item]
        elif isinstance(node, ast.Constant) and isinstance(node.value, int):
            changed = ast.Constant(not node.value if type(node.value) is bool else node.value + 1)
        elif isinstance(node, ast.Assign | ast.AugAssign) or (
            isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
        ):
            changed = ast.Pass()
        if changed:
            form = "({})" if isinstance(node, ast.BinOp | ast.BoolOp) else "{}"
            yield source.replacing(node, "mutant", form.format(ast.unparse(changed)))
