"""Turn the remedies of an error or a warning into advice about command-line flags."""

import re
from collections.abc import Sequence

from ...text.errors import Notice, Remedy, UserError
from ...text.language import Text, sentences

_LIMIT = Text("上限は {0} で変えられます。", "{0} changes the limit.")
# For each of the library's settings, its flag and the advice: {0} is the flag, and {1} the value.
_ADVICE = {
    "max_steps": ("--max-steps", _LIMIT),
    "max_depth": ("--max-depth", _LIMIT),
    "max_array": ("--max-array", _LIMIT),
    "max_states": ("--max-states", _LIMIT),
    "depth": ("--depth", Text("{0} を {1} 以下にしてください。", "Use {0} {1} or less.")),
    "base": (
        "--base",
        Text(
            "配列の要素番号が {1} から始まる問題なら、{0} {1} を付けてください。",
            "If the paper's arrays start at {1}, add {0} {1}.",
        ),
    ),
    "division": (
        "--division",
        Text(
            "問題文に合わせて、{0} integer（商）か {0} real（実数）を付けてください。",
            "Add {0} integer or {0} real, as the paper says.",
        ),
    ),
    "tests": (
        "--test",
        Text(
            "{0} '呼出し = 値' で例を加えるか、--key で正解を与えてください。",
            "Add one with {0} 'CALL = VALUE', or give the published answer with --key.",
        ),
    ),
    "question": (
        "--test",
        Text("{0} '式 = {1}' の形で与えてください。", "Give it as {0} 'EXPRESSION = {1}'."),
    ),
    "layout": (
        "--layout",
        Text("{0} を外すと、ファイル名から判断します。", "Without {0}, the layout is detected."),
    ),
    "pyodide": (
        "--pyodide",
        Text("{1} が手元にあれば、{0} で指定できます。", "Or, if you have {1}, give it with {0}."),
    ),
    "roster": ("--roster", Text("{0} で指定してください。", "Give it with {0}.")),
    "column": (
        "--column",
        Text("{0} で名前か番号を指定してください。", "Give its name or number with {0}."),
    ),
    "fills": ("--fill", Text("{0} '{1}=…' で埋めてください。", "Fill it with {0} '{1}=…'.")),
    "classes": (
        "--class",
        Text(
            "{0} {1}=queue などや --record で定義できます。",
            "Define it with an option such as {0} {1}=queue, or with --record.",
        ),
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
    advice = [
        form.fill(flag, first[name]) for name, (flag, form) in _ADVICE.items() if name in first
    ]
    for name, (flag, form) in _ADDITIONS.items():
        if flags := [flag.format(remedy.value) for remedy in remedies if remedy.setting == name]:
            advice.append(form.fill(" ".join(flags)))
    if "call" in first and first["call"] is None:
        advice.append(Text("--call で呼び出すこともできます。", "Or use --call."))
    elif calls := [f"--call '{remedy.value}'" for remedy in remedies if remedy.setting == "call"]:
        advice.append(Text("例: {}", "For example: {}").fill(", ".join(calls[:_MOST_CALLS])))
    return sentences(*advice)
