"""starter: the skeleton that students start from, or a task's default rubric."""

import os
from dataclasses import dataclass

from ..text.language import Text
from .libraries import require_teachers_libraries
from .report import Report, ignore


@dataclass(frozen=True)
class Starter(Report):
    task: str
    text: Text

    def _fields(self, lang: str) -> dict[str, object]:
        return {"task": self.task, "text": self.text.say(lang)}


def starter(
    task: str | os.PathLike[str], *, rubric: bool = False, trusted: bool = False
) -> Starter:
    """Return a task's skeleton to hand out, or with `rubric`, its default rubric."""
    require_teachers_libraries()
    from ..grader.marks.rubric import rubric_text
    from .named_tasks import load_task

    chosen, _ = load_task(os.fspath(task), ignore, trusted)
    # The first two handouts are the skeleton in Japanese and in English.
    texts = [rubric_text(chosen, lang) for lang in Text._fields] if rubric else chosen.handouts[:2]
    return Starter(chosen.name, Text(*texts))
