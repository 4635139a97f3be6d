"""Explain why a call returned no value. A hint is given only if the error itself proves it."""

import re

from ...text.language import Text, same
from ...text.safe import shorten
from ..sandbox.process import Limits, Reply
from ..submissions.programs import StudentProgram

_STOPPED = {
    "timeout": Text("制限時間（{:g} 秒）を超えました", "ran past the limit of {:g} s"),
    "memory": Text("メモリが {} MB を超えました", "used over {} MB of memory"),
    "output-limit": Text("出力が {} MB を超えました", "printed over {} MB"),
    "crash": Text(
        "プロセスが途中で終了しました（終了コード {}）", "the process ended early, with status {}"
    ),
    "missing": Text("{} が定義されていません", "{} is not defined"),
}
_HINTS = {
    r"Missing parentheses|multiple exception types|'(xrange|raw_input|unicode|has_key|iteritems)'": Text(
        "Python 2 の書き方のようです。Python 3 で書いてください。",
        "This looks like Python 2. Write Python 3.",
    ),
    r"U\+3000|U\+FF": Text(
        "全角の空白や記号が混じっています。", "There is a full-width space or symbol in the code."
    ),
    "^EOFError": Text(
        "input() は使えません。値は引数で渡されます。",
        "Do not call input(): the data comes as arguments.",
    ),
    "^SystemExit": Text(
        "sys.exit() ではなく return で戻ってください。", "Use return, not sys.exit()."
    ),
    "^NotImplementedError": Text(
        "ひな形のままの関数があります。", "A function in the starter has not been written yet."
    ),
}


def explain(
    reply: Reply, program: StudentProgram, limits: Limits
) -> tuple[Text, Text | None, Text | None]:
    """Return what happened, a hint if there is one, and the student's line where it happened."""
    if reply.kind in _STOPPED:
        detail = {
            "memory": limits.memory_mb,
            "output-limit": limits.output_mb,
            "missing": shorten(str(reply.data), 100),
        }.get(reply.kind, reply.data)
        return _STOPPED[reply.kind].fill(detail), None, None
    error = reply.data if isinstance(reply.data, dict) else {}
    message = shorten(f"{error.get('type')}: {error.get('message')}".removesuffix(": "), 400)
    message = re.sub(" at 0x[0-9a-fA-F]+", "", message)  # an address differs from run to run
    line = error.get("line")
    place = program.place(str(error.get("file")), line) if isinstance(line, int) else None
    hint = next((hint for pattern, hint in _HINTS.items() if re.search(pattern, message)), None)
    return same(message), hint, place
