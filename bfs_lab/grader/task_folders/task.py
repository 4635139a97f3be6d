"""Make a folder's task and starter file, and check that its model answer gets full marks."""

import ast
import re
import threading
from collections.abc import Sequence

from ...questions.case_file import CaseGroup
from ...questions.task_folder import Weights
from ...text.language import Text, same, sentences
from ..alignment.structure import structure_check
from ..marks.marking import Attempt
from ..marks.model import Case, Check, Task
from ..sandbox.process import Limits
from ..sandbox.runner import Runner
from ..submissions.programs import StudentProgram
from .notation_model import NotationModel
from .outcomes import GAP, expectation, judge, python_text
from .python_model import PythonModel

Model = NotationModel | PythonModel
_EXAMPLES = 2
_INSTRUCTIONS = {
    True: Text(
        "擬似言語のプログラムを、同じ名前の関数として 1 行ずつ Python に翻訳してください。\n"
        "戻り値、引数に加えた変更、出力を元のプログラムと比べます。input() は使えません。\n"
        "{}\n引数・戻り値・出力に現れる要素番号は、元のプログラムと同じ値にします。",
        "Translate the pseudocode into Python, line for line, under the same names.\n"
        "Its return values, its changes to arguments and its output are compared. Do not call input().\n"
        "{}\nAn array index that is passed, returned or printed must have the same value as in the pseudocode.",
    ),
    False: Text(
        "次の関数を完成させてください。正しければ方法は問いません。\n"
        "戻り値、引数に加えた変更、出力を比べます。input() は使えません。",
        "Write these functions. Any correct method passes.\n"
        "Their return values, their changes to arguments and their output are compared. Do not call input().",
    ),
}
_LISTS = [
    Text(
        "配列は、[0] から始まるふつうのリストにします。",
        "An array is an ordinary list that starts at [0].",
    ),
    Text(
        "配列は、[0] を使わず None を入れたリストにします。",
        "An array is a list with an unused None at [0].",
    ),
]


def make_task(name: str, model: Model, groups: Sequence[CaseGroup], weights: Weights) -> Task:
    made = iter(model.cases([line for group in groups for line in group.lines]))
    cases = {f"group-{n}": [next(made) for _ in group.lines] for n, group in enumerate(groups, 1)}
    all_cases = [case for group_cases in cases.values() for case in group_cases]
    entries = tuple(dict.fromkeys(call[0] for case in all_cases for call in case.request[1]))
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
    return Task(
        name,
        "bfs_lab.grader.sandbox.guest.task_folder_harness",
        rf"^([ \t]*def +)?(?i:{spellings})_? *[(=]",
        checks,
        lambda: cases,
        original=original,
        repair_penalty=weights.repair_penalty if original else 100,
        trial_seconds=0.1,
        entry=entries,
        handouts=(*_starter(name, model, entries, all_cases), *model.handouts, *simplified),
    )


def _group_marks(groups: Sequence[CaseGroup], marks: float) -> list[float]:
    """Divide the marks by weight, to two decimals. The largest share takes the rounding error."""
    total = sum(group.weight for group in groups)
    shares = [round(marks * group.weight / total, 2) for group in groups]
    shares[shares.index(max(shares))] = round(max(shares) + marks - sum(shares), 2)
    return shares


def _starter(name: str, model: Model, entries: tuple[str, ...], cases: Sequence[Case]) -> Text:
    instructions = _INSTRUCTIONS[isinstance(model, NotationModel)].fill(_LISTS[model.list_start])
    functions = "".join(
        f"{heading}\n    raise NotImplementedError\n\n\n" for heading in model.signatures(entries)
    )
    examples = "".join(f"    {_example(case)}\n" for case in cases[:_EXAMPLES])
    title = re.sub(r'["\\]', "", name)
    form = '"""{}\n\n{}\n"""\n\n\n{}if __name__ == "__main__":\n{}'
    return same(form).fill(title, instructions, functions, examples)


def _example(case: Case) -> str:
    value, printed = case.expected.calls[-1][0], case.expected.printed.replace(GAP, " ")
    if value is None or len(case.expected.calls) > 1:
        comment = " / ".join(printed.splitlines())[:60]
        return f"{case.shown}  # {comment}" if printed else case.shown
    return f"print({case.shown})  # {python_text(value, case.expected.first)}"


def model_attempt(task: Task, model: Model, groups: Sequence[CaseGroup], limits: Limits) -> Attempt:
    """Grade the model answer, and raise UserError if it loses any marks."""
    runner = Runner(task, task.make_cases(), threading.Event())
    attempt = Attempt(StudentProgram("model.py", {"model.py": model.python}), runner, limits)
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
