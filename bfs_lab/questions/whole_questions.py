"""Let a command that wants a program take the whole question round it."""

import re
from collections.abc import Callable, Sequence

from ..pseudocode import Settings, Source
from ..text.language import Text

_NO_PROSE = re.compile(r'(?s:/\*.{0,2000}?\*/)|//.*|"[^"\n]*"')
_SIGNS = re.compile(
    r"(?m)^\W*(解答群|選択肢)\W*$|(選べ|答えよ|[れつらる何]か)[。．？]|。\s*\W?プログラム.?\W?$"
)


def _is_question(source: Source) -> bool:
    return bool(_SIGNS.search(source.text) and _SIGNS.search(_NO_PROSE.sub("", source.text)))


def has_choices(source: Source) -> bool:
    from .layout import part

    return _is_question(source) and part(source.text).group is not None


def program_in(
    source: Source, given: Settings, calls: Sequence[str] | None, warn: Callable[[Text], object]
) -> tuple[Source, Settings, Sequence[str] | None]:
    """The program, its settings and its calls. A plain program comes back as it is."""
    if not _is_question(source):
        return source, given, calls
    from .layout import part
    from .question import read_question

    question = read_question(part(source.text), source.name, given)
    settings, assumed = question.settings, question.assumed
    if calls is None and (example := question.example()):
        settings, calls = example.applied_to(settings), example.calls
        assumed = [*assumed, Text("呼出しは {}", "the call is {}").fill(example.action())]
    for each in assumed:
        warn(Text("問題文から読み取った前提: {}", "Assumed from the prose: {}").fill(each))
    return question.program, settings, calls
