"""Why a teacher should look at a row before handing its mark back."""

import sys
from collections.abc import Iterator
from difflib import get_close_matches

from ...text.language import Text
from ..alignment.structure import BY_CHANCE
from ..sandbox.guest.task_folder_harness import is_translated
from ..sandbox.process import Reply
from .marking import Attempt

_NEAR = 0.1  # of a call's limit: a program that takes this long elsewhere may be slow, not endless


def reasons_to_review(attempt: Attempt, has_slip: bool) -> Iterator[Text]:
    run = attempt.run
    if run.skipped and not attempt.program.cells:
        yield Text(
            "{} 行目の文が終わらないため、飛ばして採点しました。",
            "The statement on line {} never ended, and was skipped.",
        ).fill(run.skipped[0])
    if attempt.runner.task.entry and is_translated(attempt.program.files[attempt.code.main]):
        yield Text(
            "bfs-lab translate の見出しで始まっています。リストはその見出しのとおりに渡しました。",
            "It begins with the heading of bfs-lab translate, so its lists were passed as that says.",
        )
    task = attempt.runner.task
    if has_slip and task.entry and task.repair_penalty == 100 and not attempt.score:
        yield Text(
            "0 点ですが、1 か所直すだけで合格します。",
            "It has no marks, yet one edit makes it pass.",
        )
    if attempt.status == "passed" or has_slip:
        return
    judged = {each.check.group for each in attempt.failed}
    groups = [replies for group, replies in run.replies.items() if group in judged]
    if run.meter.ran_out or any(
        _is_near_a_limit(attempt, replies) for replies in [*groups, [run.loading]]
    ):
        yield Text(
            "制限に達して止まりました。遅いだけかもしれないので、制限を緩めて採点し直すと確かめられます。",
            "It was stopped at a limit, and may only be slow or large. Grade it again with a wider one to see.",
        )
    essential = [
        run.replies.get(each.check.group, [])
        for each in attempt.failed
        if each.check.category == "correctness"
    ]
    if cause := next(
        filter(None, (_undriven(attempt, reply) for replies in essential for reply in replies[:5])),
        None,
    ):
        yield Text(
            "採点プログラムから呼び出せませんでした（{}）。", "The grader could not drive it ({})."
        ).fill(cause)


def _is_near_a_limit(attempt: Attempt, replies: list[Reply]) -> bool:
    is_slow = attempt.run.meter.longest_call > _NEAR * attempt.limits.call_seconds
    if replies[-1].kind == "timeout":
        return (
            is_slow or len(replies) == 1
        )  # with no call finished, nothing tells slow from endless
    return replies[-1].kind in ("memory", "output-limit")


def _undriven(attempt: Attempt, reply: Reply) -> Text | None:
    """The cause, if it lies in how the program is called and not in what it does."""
    is_empty = len(attempt.code.functions) < 2 and (
        attempt.alignment is None or attempt.alignment.share < BY_CHANCE
    )
    if reply.kind == "missing" and not is_empty:
        return Text("{} が見つかりません", "no {} was found").fill(reply.data)
    if reply.kind != "exception":
        return None
    kind, message = reply.data["type"], reply.data["message"]
    if (
        absent_module(reply)
        or reply.data["line"] is None
        or kind in ("EOFError", "FileNotFoundError")
    ):
        return Text("{}: {}", "{}: {}").fill(kind, message)
    return None


def absent_module(reply: Reply) -> bool:
    """Whether an exception is for a package that this Python lacks, and not for a misspelt name."""
    module = reply.data["message"].partition("'")[2].rstrip("'")
    return reply.data["type"] == "ModuleNotFoundError" and not get_close_matches(
        module, sys.stdlib_module_names, 1, 0.8
    )
