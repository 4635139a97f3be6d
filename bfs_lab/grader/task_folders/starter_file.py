"""Write the file that a teacher hands out. It holds only the shown cases, as a self-check."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

from ...questions.task_folder import Demands
from ...text.language import Text, same
from ...text.python_syntax import parse_expression, parse_module
from ..marks.model import Case
from ..sandbox.guest.task_folder_harness import INPUT, SCRIPT
from ..submissions.programs import SCRIPT_CHECK_HEADING
from .notation_model import NotationModel
from .outcomes import GAP, WHOLE_RUN, Comparison, python_text
from .python_model import PythonModel

_TRANSLATE = Text(
    "擬似言語のプログラムを、同じ名前を使って 1 行ずつ Python に翻訳してください。\n"
    "{}\n引数・戻り値・出力に現れる要素番号は、元のプログラムと同じ値にします。",
    "Translate the pseudocode into Python, line for line, under the same names.\n"
    "{}\nAn array index that is passed, returned or printed must have the same value as in the pseudocode.",
)
_WRITE = Text("プログラムを完成させてください。", "Complete this program.")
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
_ALSO_HIDDEN = Text(
    "採点には、ここにない入力も使います。",
    "Your work is also marked on inputs that are not shown here.",
)
_BANNED, _REQUIRED = Text("使えないもの: {}", "Do not use: {}"), Text("使うもの: {}", "Use: {}")
_FRESH_GLOBALS = 'globals().update(__import__("runpy").run_path(__file__), __file__=__file__)'
_CHECK = """\
    def check(result, expected):
{}        print("OK" if result == expected else "NG", repr(result), "/", repr(expected))

"""
_ARRAY_AS_LIST = '        result = result.tolist() if hasattr(result, "tolist") else result\n'
_HOW_TO_CHECK = Text(
    "プログラムは、下の自己チェックの後に書きます。python ファイル名 check で、例を試せます。",
    "Write your program below the self-check. To try the examples, run: python FILE check",
)
_SCRIPT_CHECK = """\
    import contextlib, io, runpy, sys

    del sys.argv[1:]
    for typed, expected in {}:
        sys.stdin, printed = io.StringIO(typed), io.StringIO()
        without_prompts = {{"input": lambda prompt="": sys.stdin.readline().rstrip("\\n")}}
        with contextlib.redirect_stdout(printed):
            runpy.run_path(__file__, without_prompts, "__main__")
        result = printed.getvalue()
        print("OK" if result.split() == expected.split() else "NG", repr(result), "/", repr(expected))
    sys.exit()
"""


def starter_text(
    name: str,
    model: NotationModel | PythonModel,
    entries: tuple[str, ...],
    shown: Sequence[Case],
    comparison: Comparison,
    demands: Demands,
) -> Text:
    is_notation = isinstance(model, NotationModel)
    lines = [
        _TRANSLATE.fill(_LISTS[model.list_start]) if is_notation else _WRITE,
        comparison.text(),
    ]
    lines += [_BANNED.fill(", ".join(demands.ban))] if demands.ban else []
    lines += [_REQUIRED.fill(", ".join(demands.require))] if demands.require else []
    instructions = Text(*map("\n".join, zip(*lines, *[_ALSO_HIDDEN][: len(shown)], strict=True)))
    code = model.given_code + model.unfinished_code(entries)
    steps_taken = {step for case in shown for step, _ in case.request[1]}
    if SCRIPT in steps_taken and steps_taken <= {SCRIPT, INPUT}:
        code = _script_check(shown) + "\n" + code
        instructions = same("{}\n{}").fill(instructions, _HOW_TO_CHECK)
    elif steps_taken & {SCRIPT, INPUT}:
        for case in shown:
            code += f"# {case.shown.removesuffix('; ' + WHOLE_RUN)} -> {_printed(case)}\n"
    elif shown:
        checks = [_self_check(case, comparison) for case in shown]
        for later in checks[1:] if shown[0].request[2] else ():
            later.insert(0, _FRESH_GLOBALS)
        steps = "".join(f"    {line}\n" for check in checks for line in check)
        check = _CHECK.format(_ARRAY_AS_LIST if "numpy" in model.python else "")
        code += f'if __name__ == "__main__":\n\n{check}{steps}'
    title = re.sub(r'["\\]', "", name)
    return same('"""{}\n\n{}\n"""\n\n\n{}\n').fill(title, instructions, code.rstrip())


def _script_check(shown: Sequence[Case]) -> str:
    """Write a self-check that runs the whole file again for each case."""

    def typed(case: Case) -> str:
        texts = (text for step, text in case.request[1] if step == INPUT)
        lists = (ast.literal_eval(parse_expression(f"[{text}]")) for text in texts)
        return "".join(f"{line}\n" for lines in lists for line in lines)

    examples = []
    for case in shown:
        with suppress(ValueError):  # An input that is computed has no text to show.
            examples.append((typed(case), case.expected.printed.replace(GAP, " ")))
    return f"{SCRIPT_CHECK_HEADING}\n{_SCRIPT_CHECK.format(examples)}"


def _printed(case: Case) -> str:
    return " / ".join(case.expected.printed.replace(GAP, " ").splitlines())[:200]


def _self_check(case: Case, comparison: Comparison) -> list[str]:
    """Write a case as statements that show whether each result is as expected."""
    lines, expected, statements = [], case.expected, parse_module(case.shown).body
    steps = [*zip(expected.calls, expected.names, strict=True)][-len(statements) :]
    for statement, (values, (function, *parameters)) in zip(statements, steps, strict=True):
        text, call = ast.unparse(statement), getattr(statement, "value", None)
        results = [python_text(value, expected.first) for value in values]
        if values[0] is not None and function in comparison.results:
            lines.append(_checked(text, results[0]))
        elif function in comparison.arguments and isinstance(call, ast.Call) and not call.keywords:
            given = dict(zip(parameters, map(ast.unparse, call.args), strict=False))
            after = dict(zip(parameters, results[1:], strict=False))
            lists = [
                name for name in given if given[name][0] in "[{" and given[name] != after[name]
            ]
            lines += [f"given_{name} = {given[name]}" for name in lists]
            arguments = (f"given_{name}" if name in lists else given[name] for name in given)
            lines.append(f"{function}({', '.join(arguments)})")
            lines += [_checked(f"given_{name}", after[name]) for name in lists]
        else:
            lines.append(text)
    if comparison.output and expected.printed:
        lines.append(f"print({'(' + _printed(case) + ')'!r})")
    return lines


def _checked(code: str, expected: str) -> str:
    """An instance has no literal, so its members are only shown."""
    try:
        ast.literal_eval(parse_expression(expected))
    except (ValueError, SyntaxError):
        return f"print({code})  # {expected[:200]}"
    return f"check({code}, {expected})"
