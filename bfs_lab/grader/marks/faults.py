"""Say what went wrong when a call gave no value, with a hint only where the error itself proves it."""

import re

from ...text.language import Text, same
from ...text.safe import shorten
from ..sandbox.process import Limits, Reply
from ..submissions.programs import Program

_HINTS = {
    r"Missing parentheses|multiple exception types|'(xrange|raw_input|unicode|has_key|iteritems)'": Text(
        "Python 2 の書き方のようです。Python 3 で書いてください。",
        "This looks like Python 2. Write Python 3.",
    ),
    r"U\+3000|U\+FF": Text(
        "全角の空白や記号が混じっています。", "There is a full-width space or sign in the code."
    ),
    "^EOFError": Text(
        "input() は使えません。値は引数で渡されます。",
        "Do not call input(): the data comes as arguments.",
    ),
    "^SystemExit": Text(
        "sys.exit() ではなく return で戻ってください。", "Use return, not sys.exit()."
    ),
    "^NotImplementedError": Text(
        "ひな形のままの関数があります。", "A function of the starter is still unwritten."
    ),
}


def explain(
    reply: Reply, program: Program, limits: Limits
) -> tuple[Text, Text | None, Text | None]:
    """What happened, a hint, and the student's own line."""
    if reply.kind == "timeout":
        return (
            Text("制限時間（{:g} 秒）を超えました", "ran past the limit of {:g} s").fill(
                reply.data
            ),
            None,
            None,
        )
    if reply.kind == "memory":
        return (
            Text("メモリが {} MB を超えました", "used over {} MB of memory").fill(limits.memory_mb),
            None,
            None,
        )
    if reply.kind == "output-limit":
        return (
            Text("出力が {} MB を超えました", "printed over {} MB").fill(limits.output_mb),
            None,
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
            None,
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
