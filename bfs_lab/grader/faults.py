"""Say what went wrong when a call gave no value, with a hint where the pattern is known."""

import re

from ..text.language import Text, same
from ..text.safe import shorten
from .process import Limits, Reply
from .sources import Program

_BOUNDS = Text(
    "範囲の判定が 1 ずれていないか確かめましょう（0 始まりと 1 始まり、< と <=）。",
    "Look for a bound that is off by one: from 0 or from 1, < or <=.",
)
_TOP_LEVEL = Text(
    'クラスや関数、if __name__ == "__main__" の中ではなく、ファイルの直下で定義してください。',
    'Define it at the top level of the file: not in a class, a function or `if __name__ == "__main__"`.',
)
_HINTS = {
    r"Missing parentheses|multiple exception types|'(xrange|raw_input|unicode|has_key|iteritems)'": Text(
        "Python 2 の書き方のようです。Python 3 で書いてください。",
        "This looks like Python 2. Write Python 3.",
    ),
    r"U\+3000|U\+FF": Text(
        "全角の空白や記号が混じっています。", "There is a full-width space or sign in the code."
    ),
    "^IndexError": _BOUNDS,
    "^NameError": _TOP_LEVEL,
    "^EOFError": Text(
        "input() は使えません。値は引数で渡されます。",
        "Do not call input(): the data comes as arguments.",
    ),
    "^SystemExit": Text(
        "sys.exit() ではなく return で戻ってください。", "Use return, not sys.exit()."
    ),
    "^RecursionError": Text(
        "再帰は深さ優先の順になります。幅優先探索にはキューを使います。",
        "Recursion goes depth-first. A breadth-first search uses a queue.",
    ),
    "^NotImplementedError": Text(
        "ひな形のままの関数があります。", "A function of the starter is still unwritten."
    ),
}
_ENDLESS = Text(
    "キューから取り出しているか、探索済みの状態を記録しているか確かめましょう。",
    "Check that states leave the queue, and that visited ones are recorded.",
)


def explain(
    reply: Reply, program: Program, limits: Limits
) -> tuple[Text, Text | None, Text | None]:
    """What happened, a hint, and the student's own line."""
    if reply.kind == "timeout":
        return (
            Text("制限時間（{:g} 秒）を超えました", "ran past the limit of {:g} s").fill(
                reply.data
            ),
            _ENDLESS,
            None,
        )
    if reply.kind == "memory":
        return (
            Text("メモリが {} MB を超えました", "used over {} MB of memory").fill(limits.memory_mb),
            _ENDLESS,
            None,
        )
    if reply.kind == "output-limit":
        hint = Text("ループの中の print を消しましょう。", "Take the print out of the loop.")
        return (
            Text("出力が {} MB を超えました", "printed over {} MB").fill(limits.output_mb),
            hint,
            None,
        )
    if reply.kind == "crash":
        text = Text(
            "プロセスが途中で終了しました（終了コード {}）",
            "the process ended early, with status {}",
        )
        return text.fill(reply.data), None, None
    if reply.kind == "missing":
        return (
            Text("{} が定義されていません", "{} is not defined").fill(
                shorten(str(reply.data), 100)
            ),
            _TOP_LEVEL,
            None,
        )
    error = reply.data if isinstance(reply.data, dict) else {}
    said = shorten(f"{error.get('type')}: {error.get('message')}".removesuffix(": "), 400)
    said = re.sub(" at 0x[0-9a-fA-F]+", "", said)  # an address differs from run to run
    line = error.get("line")
    place = program.place(str(error.get("file")), line) if isinstance(line, int) else None
    return (
        same(said),
        next((h for pattern, h in _HINTS.items() if re.search(pattern, said)), None),
        place,
    )
