"""Turn the remedies of an error or a warning into advice about command-line flags."""

import re
from collections.abc import Sequence

from ...text.errors import Notice, Remedy, UserError
from ...text.language import Text, sentences

_LIMIT = Text("上限は {0} で変えられます。", "{0} changes the limit.")
# For each of the library's settings, the advice on its flag. {0} is the suggested value.
_ADVICE = {
    "max_steps": _LIMIT.fill("--max-steps"),
    "max_depth": _LIMIT.fill("--max-depth"),
    "max_array": _LIMIT.fill("--max-array"),
    "max_states": _LIMIT.fill("--max-states"),
    "depth": Text("--depth を {0} 以下にしてください。", "Use --depth {0} or less."),
    "base": Text(
        "配列の要素番号が {0} から始まる問題なら、--base {0} を付けてください。",
        "If the paper's arrays start at {0}, add --base {0}.",
    ),
    "tests": Text(
        "--test '呼出し = 値' で例を加えるか、--key で正解を与えてください。",
        "Add one with --test 'CALL = VALUE', or give the published answer with --key.",
    ),
    "question": Text(
        "--test '式 = {0}' の形で与えてください。", "Give it as --test 'EXPRESSION = {0}'."
    ),
    "layout": Text(
        "--layout を外すと、ファイル名から判断します。", "Without --layout, the layout is detected."
    ),
    "pyodide": Text(
        "{0} が手元にあれば、--pyodide で指定できます。",
        "Or, if you have {0}, give it with --pyodide.",
    ),
    "trusted": Text(
        "コードを読んで信頼できれば、--trusted を付けるとサンドボックスの外で、保護なしに実行します。",
        "If you have read the code and trust it, add --trusted to run it outside the sandbox, with no protection.",
    ),
    "harmless": Text(
        "この文が実行結果も答え方も変えないなら、--harmless {} を付けてください。",
        "If it changes neither the run nor what is asked, add --harmless {}.",
    ),
    "regrade": Text("--regrade を付けると採点し直します。", "To regrade it, add --regrade."),
    "roster": Text("--roster で指定してください。", "Give it with --roster."),
    "column": Text(
        "--column で名前か番号を指定してください。", "Give its name or number with --column."
    ),
    "fills": Text("--fill '{0}=…' で埋めてください。", "Fill it with --fill '{0}=…'."),
    "classes": Text(
        "--class {0}=queue などや --record で定義できます。",
        "Define it with an option such as --class {0}=queue, or with --record.",
    ),
}
# For these settings, the flag is repeated for each value, and {} is the list of flags.
_ADDITIONS = {
    "values": (
        "--set '{}=…'",
        Text("問題文にある値は {} で与えられます。", "If the paper gives the value, add {}."),
    ),
    "define": (
        "--define '{}'",
        Text(
            "問題文で説明されているものは {} で定義できます（長い定義は --with ファイル）。",
            "If the question explains it in words, add {} (or --with FILE for a long definition).",
        ),
    ),
}
_DIVISION_RULE = Text(
    "問題文がすべての ÷ について決めているなら、--division integer か --division real を使います。",
    "If the paper states one rule for every ÷, use --division integer or --division real.",
)
_MOST_CALLS = 5
_SOURCES = {  # the library's name for text that came from each flag
    "<call>": "--call",
    "<records>": "--record",
    "<values>": "--set",
    "<define>": "--define",
}


def warning_with_advice(warning: Text) -> Text:
    """Return a warning, followed by advice on flags if it has remedies."""
    return sentences(warning, _advice(warning.remedies)) if isinstance(warning, Notice) else warning


def error_with_advice(error: UserError) -> Text:
    """Return an error's message, followed by advice on flags."""
    text = error.advised(_advice(error.remedies))
    for source, flag in _SOURCES.items():
        text = Text(
            *(re.sub(f"(?m)^{source}(?= (line )?[0-9])", flag, version) for version in text)
        )
    return text


def _advice(remedies: Sequence[Remedy]) -> Text:
    first = {remedy.setting: remedy.value for remedy in reversed(remedies)}
    advice = [form.fill(first[name]) for name, form in _ADVICE.items() if name in first]
    for name, (flag, form) in _ADDITIONS.items():
        if flags := [flag.format(remedy.value) for remedy in remedies if remedy.setting == name]:
            advice.append(form.fill(" ".join(flags)))
    if picks := [
        f"--reading {remedy.value}" for remedy in remedies if remedy.setting == "readings"
    ]:
        either = Text(" か ".join(picks), " or ".join(picks))
        advice.append(
            Text("読み方を選ぶには、{} を付けてください。", "To pick one, add {}.").fill(either)
        )
        advice += [_DIVISION_RULE] if any("division=" in pick for pick in picks) else []
    if "call" in first and first["call"] is None:
        advice.append(Text("--call で呼び出すこともできます。", "Or use --call."))
    elif calls := [f"--call '{remedy.value}'" for remedy in remedies if remedy.setting == "call"]:
        advice.append(Text("例: {}", "For example: {}").fill(", ".join(calls[:_MOST_CALLS])))
    return sentences(*advice)
