"""Let a command that expects a program also accept the whole question around it."""

import re
from collections.abc import Callable, Sequence

from ..pseudocode import Settings, Source
from ..text.language import Text
from .choice_question import read_question
from .layout import split_question

_COMMENT_OR_STRING = re.compile(r'(?s:/\*.{0,2000}?\*/)|//.*|"[^"\n]*"')
_SIGNS_OF_A_QUESTION = re.compile(
    r"(?m)^\W*(解答群|選択肢)\W*$|(選べ|答えよ|[れつらる何]か)[。．？]|。(?:\s*|[^。]*\n)\W?プログラム.?\W?$"
)
ASSUMED = Text("問題文から読み取った前提: {}", "Assumed from the prose: {}")
_UNREAD = Text(
    "次の文は読み取れなかったため、結果に反映されていません: {}",
    "This sentence could not be read, so the result does not take it into account: {}",
)


def is_question(source: Source) -> bool:
    return bool(
        _SIGNS_OF_A_QUESTION.search(source.text)
        and _SIGNS_OF_A_QUESTION.search(_COMMENT_OR_STRING.sub("", source.text))
    )


def has_choices(source: Source) -> bool:
    return is_question(source) and split_question(source.text).choices is not None


def program_in(
    source: Source, given: Settings, calls: Sequence[str] | None, warn: Callable[[Text], object]
) -> tuple[Source, Settings, Sequence[str] | None]:
    """Return a question's program, settings and calls. A plain program is returned unchanged."""
    if not is_question(source):
        return source, given, calls
    question = read_question(split_question(source.text), source.name, given)
    settings, assumed = question.settings, question.assumed
    if calls is None and (example := question.example()):
        settings, calls = example.applied_to(settings), example.calls
        assumed = [*assumed, Text("呼出しは {}", "the call is {}").fill(example.action())]
    for assumption in assumed:
        warn(ASSUMED.fill(assumption))
    for sentence in question.sentences:
        if sentence.standing == "unread" and not sentence.asks:
            warn(_UNREAD.fill(sentence.text))
    return question.program, settings, calls
