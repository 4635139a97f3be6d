"""Make the task, its starter, and sure that its model answer gets full marks."""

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
from ..submissions.programs import Program
from .notation_model import NotationModel
from .outcomes import GAP, expectation, judge, written
from .python_model import PythonModel

Model = NotationModel | PythonModel
_EXAMPLES = 2
_CONTRACTS = {
    True: Text(
        "擬似言語のプログラムを、同じ名前の関数として 1 行ずつ Python に翻訳してください。\n"
        "戻り値、引数に加えた変更、出力を元のプログラムと比べます。input() は使えません。\n"
        "{}\n引数・戻り値・出力に現れる要素番号は、元のプログラムと同じ値にします。",
        "Translate the pseudocode into Python, line for line, under the same names.\n"
        "What it returns, changes in its arguments and prints is compared. Do not call input().\n"
        "{}\nAn element's number that is passed, returned or printed keeps its value in the source.",
    ),
    False: Text(
        "次の関数を完成させてください。正しければ方法は問いません。\n"
        "戻り値、引数に加えた変更、出力を比べます。input() は使えません。",
        "Write these functions. Any right method passes.\n"
        "What they return, change in their arguments and print is compared. Do not call input().",
    ),
}
_LISTS = [
    Text(
        "配列は、[0] から始まるふつうのリストにします。", "An array is an ordinary list, from [0]."
    ),
    Text(
        "配列は、[0] を使わず None を入れたリストにします。",
        "An array is a list with an unused None at [0].",
    ),
]


def make_task(name: str, model: Model, groups: Sequence[CaseGroup], weights: Weights) -> Task:
    made = iter(model.cases([line for group in groups for line in group.lines]))
    cases = {f"group-{n}": [next(made) for _ in g.lines] for n, g in enumerate(groups, 1)}
    everything = [case for each in cases.values() for case in each]
    entries = tuple(dict.fromkeys(call[0] for case in everything for call in case.request[1]))
    original = model.original(entries)
    structure = weights.structure if original else 0
    checks: list[Check] = []
    for key, group, weight in zip(cases, groups, _shares(groups, 100 - structure), strict=True):
        plain = re.sub(r"[\s_]+", "-", group.title.lower()) or "cases"
        taken = {"structure", "format", *(check.name for check in checks)}
        own = plain if re.fullmatch("[a-z][a-z0-9-]*", plain) and plain not in taken else key
        title = same(group.title) if group.title else Text("呼出しの結果", "the cases")
        checks.append(
            Check(own, "correctness", weight, title, key, judge, expectation, partial=True)
        )
    if original:
        title = Text("元のプログラムの各行との対応", "the source, line for line")
        checks.append(structure_check(structure, title))
    plainly = [ast.unparse(each.node) for each in original.steps] if original else []
    spellings = "|".join("_?".join(map(re.escape, each.replace("_", ""))) for each in entries)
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
        handouts=(*starter(name, model, entries, everything), *model.handouts, *plainly),
    )


def _shares(groups: Sequence[CaseGroup], marks: float) -> list[float]:
    """To two decimals, with what rounding leaves over in the largest."""
    shares = [round(marks * g.weight / sum(each.weight for each in groups), 2) for g in groups]
    shares[shares.index(max(shares))] = round(max(shares) + marks - sum(shares), 2)
    return shares


def starter(name: str, model: Model, entries: tuple[str, ...], cases: Sequence[Case]) -> Text:
    contract = _CONTRACTS[isinstance(model, NotationModel)].fill(_LISTS[model.first])
    functions = "".join(
        f"{x}\n    raise NotImplementedError\n\n\n" for x in model.signatures(entries)
    )
    examples = "".join(f"    {_example(case)}\n" for case in cases[:_EXAMPLES])
    title = re.sub(r'["\\]', "", name)
    form = '"""{}\n\n{}\n"""\n\n\n{}if __name__ == "__main__":\n{}'
    return same(form).fill(title, contract, functions, examples)


def _example(case: Case) -> str:
    value, printed = case.expected.calls[-1][0], case.expected.printed.replace(GAP, " ")
    if value is None or len(case.expected.calls) > 1:
        return case.shown + f"  # {' / '.join(printed.splitlines())[:60]}" * bool(printed)
    return f"print({case.shown})  # {written(value, case.expected.first)}"


def model_attempt(
    task: Task, model: Model, groups: Sequence[CaseGroup], limits: Limits | None = None
) -> Attempt:
    """Raises the task's fault if the model answer loses a mark."""
    runner = Runner(task, task.make_cases(), threading.Event())
    limits = limits or Limits(task.call_seconds)
    attempt = Attempt(Program("model.py", {"model.py": model.python}), runner, limits)
    lines = {f"group-{n}": group.lines for n, group in enumerate(groups, 1)}
    for each in (each for each in attempt.checks if each.status != "passed" and each.check.weight):
        cause, line = (
            Text("模範解答が満点になりません。", "The model answer loses marks."),
            model.place(1),
        )
        if each.failed_case:
            line = lines[each.check.group][runner.cases[each.check.group].index(each.failed_case)]
        if failure := each.failure:
            told = Text("期待は「{}」、実際は「{}」です。", "Expected: {}. What happened: {}.")
            cause = sentences(cause, told.fill(failure.expected, failure.actual))
        raise line.fault(cause)
    return attempt
