"""Explain why a call returned no value. A hint is given only if the error itself proves it."""

import re

from ...text.language import Text, same
from ...text.safe import shorten
from ..sandbox.guest.files import MOST_BYTES_WRITTEN, MOST_NEW_FILES
from ..sandbox.limits import Limits, Reply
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
    "^EOFError.*no more input": Text(
        "入力にある行数よりも多く、input() を呼び出しています。",
        "The program reads more lines than the input has.",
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
_WORD_SIZE = (
    r"^OverflowError: .*(convert to C |-sized integer|too many items|than m(ax|in)imum|time_t)"
    r"|^ValueError: .*sys\.maxsize"
)
_SANDBOX_HINTS = {
    r"^(gaierror|herror|URLError)|^PermissionError: \[Errno \d+\] Permission denied$": Text(
        "サンドボックスの中では、ネットワークを使えません。", "The sandbox has no network."
    ),
    "^OSError: .*No space left on device": Text(
        "サンドボックスの中で書き込めるのは、合計 {} MB、ファイル {:,} 個までです。",
        "In the sandbox, a program may write at most {} MB in all, and make at most {:,} files.",
    ).fill(MOST_BYTES_WRITTEN >> 20, MOST_NEW_FILES),
    _WORD_SIZE: Text(
        "サンドボックスは 32 ビットのため、長さなどに 2,147,483,647 を超える値を使えません。64 ビットのコンピュータでは、このエラーは起きないかもしれません。",
        "The sandbox is 32-bit, so a length or a similar number cannot exceed 2,147,483,647. This error may not happen on a 64-bit computer.",
    ),
}


def may_come_from_word_size(reply: Reply) -> bool:
    return reply.kind == "exception" and bool(
        re.search(_WORD_SIZE, f"{reply.data['type']}: {reply.data['message']}")
    )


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
    hints = _HINTS if limits.trusted else _HINTS | _SANDBOX_HINTS
    hint = next((hint for pattern, hint in hints.items() if re.search(pattern, message)), None)
    return same(message), hint, place
