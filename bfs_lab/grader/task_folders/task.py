"""Make a folder's task, and check that its model answer gets full marks."""

import ast
import re
import threading
from collections.abc import Sequence

from ...questions.case_file import CaseGroup, shown_lines
from ...questions.task_folder import Demands, Weights
from ...text.language import Text, same, sentences
from ..alignment.structure import structure_check
from ..marks.marking import Attempt
from ..marks.model import Case, Check, KnownSlips, Task
from ..sandbox.guest.task_folder_harness import SCRIPT
from ..sandbox.limits import Limits
from ..sandbox.runner import Runner
from ..submissions.programs import StudentProgram
from .appraisal import Appraiser
from .constructs import broken_demand
from .fresh_inputs import as_one_request
from .notation_model import NotationModel
from .outcomes import Comparison, expectation
from .python_model import PythonModel
from .starter_file import starter_text

Model = NotationModel | PythonModel
_PLAIN_WORDS = {
    "queue-order": Text("取り出す要素や、入れる位置が違います", "the wrong end of a list is used"),
    "changed-line": Text("この行が違います", "this line is wrong"),
}
_REPAIR_EFFORT = 0.055  # A teacher's own programs are short.


def comparison_for(model: Model, cases: Sequence[Case], demands: Demands) -> Comparison:
    """By default, compare what the model answer's functions are for."""
    steps = [
        (names[0], values)
        for case in cases
        for names, values in zip(case.expected.names, case.expected.calls, strict=True)
    ]
    everything, nothing = frozenset(name for name, _ in steps), frozenset[str]()
    if said := [word.lower() for word in demands.compare]:
        results, arguments = (everything if w in said else nothing for w in ("result", "arguments"))
        return Comparison(results, arguments, "output" in said, model.names_line_breaks)
    returning = frozenset(name for name, values in steps if values[0] is not None)
    has_arguments = {name for name, values in steps if {*map(type, values[1:])} & {list, dict}}
    # A translation must also treat its arguments as the source does.
    arguments = everything if isinstance(model, NotationModel) else everything - returning
    prints = any(case.expected.printed.strip() for case in cases)
    return Comparison(returning, arguments & has_arguments, prints, model.names_line_breaks)


def make_task(
    name: str,
    model: Model,
    groups: Sequence[CaseGroup],
    weights: Weights,
    demands: Demands,
    fresh: Sequence[Case] = (),
) -> Task:
    made = iter(model.cases([line for group in groups for line in group.lines]))
    cases = {f"group-{n}": [next(made) for _ in group.lines] for n, group in enumerate(groups, 1)}
    all_cases = [case for group_cases in cases.values() for case in group_cases]
    entries = model.entries([case.request[1] for case in all_cases])
    comparison = comparison_for(model, all_cases, demands)
    judge = comparison.judge
    original = model.original(entries)
    structure = weights.structure if original else 0
    checks: list[Check] = []
    for key, group, weight in zip(
        cases, groups, _group_marks(groups, 100 - structure), strict=True
    ):
        slug = re.sub(r"[\s_]+", "-", group.title.lower()) or "cases"
        taken = {"structure", "format", *(check.name for check in checks)}
        check_name = slug if re.fullmatch("[a-z][a-z0-9-]*", slug) and slug not in taken else key
        title = same(group.title) if group.title else Text("呼出しの結果", "the cases")
        checks.append(
            Check(check_name, "correctness", weight, title, key, judge, expectation, partial=True)
        )
    if original:
        title = Text("元のプログラムの各行との対応", "the source, line for line")
        checks.append(structure_check(structure, title))
    simplified = [ast.unparse(function.node) for function in original.steps] if original else []
    spellings = "|".join("_?".join(map(re.escape, entry.replace("_", ""))) for entry in entries)
    defines = rf"^([ \t]*(?:def|class) +)?(?i:{spellings})_? *[(=:]"
    by_line = dict(zip((line for group in groups for line in group.lines), all_cases, strict=True))
    shown = [by_line[line] for line in shown_lines(groups)]
    starter = starter_text(name, model, entries, shown, comparison, demands)
    return Task(
        name,
        "bfs_lab.grader.sandbox.guest.task_folder_harness",
        r"\bprint\b" if SCRIPT in entries else defines,
        checks,
        lambda: cases,
        original=original,
        repair_penalty=weights.repair_penalty,
        trial_seconds=0.1,
        entry=entries,
        handouts=(*starter, *model.handouts, *simplified),
        known_slips=KnownSlips(_PLAIN_WORDS),
        appraise=Appraiser(comparison, demands, model.python),
        fresh_tests=[(judge, case) for case in fresh],
        fresh_batch=as_one_request(judge, fresh) if fresh else None,
        model=model.python if isinstance(model, PythonModel) else "",
        repair_effort=1 if original else _REPAIR_EFFORT,
    )


def _group_marks(groups: Sequence[CaseGroup], marks: float) -> list[float]:
    """Divide the marks by weight, to two decimals. The largest share takes the rounding error."""
    total = sum(group.weight for group in groups)
    shares = [round(marks * group.weight / total, 2) for group in groups]
    shares[shares.index(max(shares))] = round(max(shares) + marks - sum(shares), 2)
    return shares


def model_attempt(task: Task, model: Model, groups: Sequence[CaseGroup], limits: Limits) -> Attempt:
    """Grade the model answer, and raise UserError if it loses any marks."""
    runner = Runner(task, task.make_cases(), threading.Event())
    attempt = Attempt(StudentProgram("model.py", {"model.py": model.python}), runner, limits)
    assert isinstance(task.appraise, Appraiser)
    if broken := broken_demand(attempt.code, task.entry, task.appraise.demands):
        raise model.place(1).fault(broken)
    lines = {f"group-{n}": group.lines for n, group in enumerate(groups, 1)}
    for result in attempt.checks:
        if result.status == "passed" or not result.check.weight:
            continue
        cause = Text("模範解答が満点になりません。", "The model answer loses marks.")
        line, key = model.place(1), result.check.group
        if result.failed_case:
            line = lines[key][runner.cases[key].index(result.failed_case)]
        if failure := result.failure:
            details = Text("期待は「{}」、実際は「{}」です。", "Expected: {}. What happened: {}.")
            cause = sentences(cause, details.fill(failure.expected, failure.actual))
        raise line.fault(cause)
    return attempt
