"""Word an error's remedies as flags."""

from ..text.errors import UserError
from ..text.language import Text, sentences

_LIMIT = Text("{0} で変えられます。", "{0} changes it.")
# For each of the library's settings, its flag and the advice: {0} is the flag, and {1} the value.
_ADVICE = {
    "max_steps": ("--max-steps", _LIMIT),
    "max_depth": ("--max-depth", _LIMIT),
    "max_array": ("--max-array", _LIMIT),
    "max_states": ("--max-states", Text("上限は {0} で変えられます。", "{0} changes the limit.")),
    "depth": ("--depth", Text("{0} を {1} 以下にしてください。", "Use {0} {1} or less.")),
    "base": (
        "--base",
        Text(
            "配列の要素番号が {1} から始まる問題なら、{0} {1} を付けます。",
            "If the paper's arrays start at {1}, add {0} {1}.",
        ),
    ),
    "layout": (
        "--layout",
        Text("{0} を外すと、名前から判断します。", "Without {0}, the names decide."),
    ),
    "fills": ("--fill", Text("{0} '{1}=…' で埋めてください。", "Fill it with {0} '{1}=…'.")),
    "classes": (
        "--class",
        Text(
            "{0} {1}=queue などや --record で定義できます。",
            "Bind it with {0} {1}=queue or the like, or with --record.",
        ),
    ),
}
_MOST_CALLS = 5
_SOURCES = {"<call>": "--call", "<records>": "--record"}


def worded(error: UserError) -> Text:
    first = {each.setting: each.value for each in reversed(error.remedies)}
    advice = [
        form.fill(flag, first[name]) for name, (flag, form) in _ADVICE.items() if name in first
    ]
    if "call" in first and first["call"] is None:
        advice.append(Text("--call で呼び出すこともできます。", "Or use --call."))
    elif calls := [f"--call '{each.value}'" for each in error.remedies if each.setting == "call"]:
        advice.append(Text("例: {}", "Like: {}").fill(", ".join(calls[:_MOST_CALLS])))
    text = error.advised(sentences(*advice))
    if error.place and (source := error.place.source) in _SOURCES:
        return Text(*(each.replace(source, _SOURCES[source], 1) for each in text))
    return text
