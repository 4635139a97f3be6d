"""Grade mechanical mutants of our translations: python -m tests.benchmarks.mutants [TASK [MOST]]

MOST takes a seeded sample of each task's mutants (default: all). A mutant that keeps full marks is
printed, and graded again on seeded boards that the grader does not use. If it fails there, it has
changed a result without losing marks.
"""

import ast
import os
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import compress, zip_longest
from typing import NamedTuple
from unittest.mock import patch

from bfs_lab.exercises.ap_r7_q3.grading import task as exam
from bfs_lab.exercises.hexagram import grading as hexagram
from bfs_lab.exercises.tasks import TASKS
from bfs_lab.grader.marks.marking import Attempt
from bfs_lab.grader.sandbox.limits import Limits
from bfs_lab.grader.sandbox.runner import Runner
from bfs_lab.grader.submissions.entries import Entry, Student
from bfs_lab.grader.submissions.programs import candidate_programs

from ..cross_check.referee import scramble
from .measure import ROOT, finish, report

TARGETS = {  # the package, then the files to mutate, the graded one first
    "knight": ("knight_checkio", "solution.py"),
    "exam": ("exam_ap_r7", "figure7.py", "functions.py", "classes.py"),
    "hexagram": ("hexagram_port", "slide_star.py"),
    "hexagram-max": ("hexagram_port", "slide_star_max.py"),
}
SWAPS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.And: ast.Or, ast.Or: ast.And}
SWAPS |= {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq}
SWAPS |= {ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In, ast.IsNot: ast.Is}
SWAPS |= {ast.Is: ast.IsNot}


def changes(node):
    """Yield the ways to change a node, as (attribute, new value, description)."""
    if type(getattr(node, "op", None)) in SWAPS:
        yield "op", SWAPS[type(node.op)](), f"to {SWAPS[type(node.op)].__name__}"
    for n, op in enumerate(getattr(node, "ops", [])):
        yield (
            "ops",
            [*node.ops[:n], SWAPS[type(op)](), *node.ops[n + 1 :]],
            f"to {SWAPS[type(op)].__name__}",
        )
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        value = not node.value if isinstance(node.value, bool) else node.value + 1
        yield "value", value, f"{node.value} to {value}"
    for block in () if isinstance(node, ast.Module | ast.ClassDef) else ("body", "orelse"):
        statements = getattr(node, block, [])
        for n, statement in enumerate(statements if isinstance(statements, list) else []):
            value = getattr(statement, "value", None)
            if value and not (isinstance(statement, ast.Expr) and isinstance(value, ast.Constant)):
                yield (
                    block,
                    [*statements[:n], ast.Pass(), *statements[n + 1 :]],
                    "dropped",
                )


class Mutant(NamedTuple):
    student: Student
    file: str
    line: int  # in the mutant's own text


def mutants(package, *names):
    """`package` is a folder, or a file that needs no others."""
    path = ROOT / package
    sources = {
        file.name: file.read_bytes() for file in (path.glob("*.py") if path.is_dir() else [path])
    }
    for name in names or sources:
        tree = ast.parse(sources[name])
        if path.is_dir():
            # Remove the module's self-check.
            tree.body = [statement for statement in tree.body if not isinstance(statement, ast.If)]
        lines = ast.unparse(tree).split("\n")
        for node in list(ast.walk(tree)):
            for attribute, value, what in list(changes(node)):
                original = getattr(node, attribute)
                setattr(node, attribute, value)
                text = ast.unparse(tree)
                setattr(node, attribute, original)
                line = next(
                    n
                    for n, pair in enumerate(zip_longest(lines, text.split("\n")), 1)
                    if pair[0] != pair[1]
                )
                main = (names or [name])[0]
                files = {main: sources[main], **sources, name: text.encode()}
                entries = [
                    Entry((file,), file, lambda data=data: data) for file, data in files.items()
                ]
                title = f"{name}:{line} {what}: {lines[line - 1].strip()[:70]}"
                yield Mutant(Student(title, "", entries, True), name, line)


def survivors(task, students):
    runner = Runner(task, task.make_cases(), threading.Event())
    limits = Limits(call_seconds=2 if "hexagram" not in task.name else 6)

    def has_full_marks(student):
        return Attempt(candidate_programs(student, task.recognise)[0], runner, limits).score == 100

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [*compress(students, pool.map(has_full_marks, students))]


def on_other_boards(task, students):
    generator = random.Random(1)

    def star():
        pieces = "".join(generator.sample("12" * 6, 12))
        return f"{pieces[:6]}0{pieces[6:]}"

    boards = [
        " ".join(map(str, scramble(size, size, moves, generator)))
        for size in (3, 4, 5)
        for moves in range(1, 8)
    ]
    with (
        patch.object(exam, "_LARGER", boards),
        patch.object(hexagram, "_OTHER_PAIRS", [(star(), star()) for _ in range(6)]),
        patch.object(hexagram, "_OTHER_STARTS", [star() for _ in range(2)]),
    ):
        return survivors(task, students)


if __name__ == "__main__":
    for name in sys.argv[1:2] or TARGETS:
        every = [mutant.student for mutant in mutants(*TARGETS[name])]
        most = int(sys.argv[2]) if sys.argv[2:] else len(every)
        sample = random.Random(0).sample(every, min(most, len(every)))
        alive = survivors(TASKS[name], sample)
        harmless = on_other_boards(TASKS[name], alive)
        print(f"{name}: {len(sample)} of {len(every)} mutants graded, {len(alive)} keep full marks")
        for student in sorted(alive, key=lambda student: student.name):
            print("   ", student.name, "" if student in harmless else "CHANGES A RESULT")
        report(f"{name}: survivors that change a result", len(alive) - len(harmless), at_most=0)
    finish()
