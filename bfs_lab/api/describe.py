"""Describe questions for a list or a page, without running them or giving their answers away."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..exercises.ap_r7_q3.labels import QUESTION_1
from ..exercises.ap_r7_q3.teaching.items import paper_item
from ..exercises.course import TOPICS, course_folders, folder_for
from ..judge.judgement import Grid
from ..questions.case_file import has_a_case, read_groups, shown_lines
from ..questions.question import Question
from ..questions.task_folder import CASES
from ..study.items import question_about
from ..text.errors import UserError
from ..text.language import Text, same
from ..text.paths import user_path
from .explain import Explanation, explain
from .report import Report
from .studied import Task, files_of, is_exam, judge_for, judge_of_files


@dataclass(frozen=True)
class Description(Report):
    question: Question
    program: Explanation  # with its blanks open

    def _fields(self, lang: str) -> dict[str, object]:
        title, topic, level = self.question.heading
        return {
            **self.program.data(lang),
            "title": title.say(lang),
            "topic": TOPICS.get(topic.lower(), same(topic)).say(lang),
            "level": level,
            "statement": self.question.shown_statement.say(lang),
            "blanks": [
                self._blank(label, lang) for label in self.question.key or self.question.blanks
            ],
        }

    def _blank(self, label: str, lang: str) -> dict[str, object]:
        figure, note = self.program.figure.items(), self.question.notes.get(label)
        lines = [number for number, code in figure if f"【{label}】" in code.ja]
        # A heading is like 「ア: the loop's condition (line 20)」.
        title = note.title.say(lang) if note else ""
        purpose = re.sub(r"^[^:：]*(?:[:：]\s*|$)|\s*[(（][^()（）]*\d[^()（）]*[)）]$", "", title)
        text, board = same(""), Grid()
        if self.question.plugin and label == QUESTION_1:
            text, board = (item := paper_item(label)).text, item.board
        elif self.question.key and label not in self.question.code_key:
            text = question_about(self.question, label)
        fields = {"label": label, "lines": lines, "purpose": purpose}
        return fields | {"text": text.say(lang), "board": board}


def describe(task: Task = None) -> Description:
    question = judge_for(task).question
    if is_exam(task):
        return Description(question, explain())
    figure = {number: same(code) for number, code in question.open_listing().items()}
    return Description(question, Explanation(figure, {}, (), question.notes))


class ListedQuestion(NamedTuple):
    id: str
    description: Description
    files: dict[str, str]  # Those of its task folder. The exam has none.


def course(tasks: Sequence[str | os.PathLike[str]] = ()) -> list[ListedQuestion]:
    """List the exam, then a teacher's `tasks` without their hidden cases, and then our questions."""
    ours = [_listed(name, path, files_of(path)) for name, path in course_folders().items()]
    order = {topic: place for place, topic in enumerate(TOPICS)}
    ours.sort(
        key=lambda one: (order[(heading := one.description.question.heading).topic], heading.level)
    )
    theirs: dict[str, ListedQuestion] = {}
    for folder in dict.fromkeys(folder_for(os.fspath(task)) for task in tasks):
        name, files = f"task-{user_path(folder).resolve().name}", files_of(folder)
        if name in theirs:
            message = Text(
                "{} と同じ名前の課題フォルダーが、ほかにもあります。どちらかの名前を変えてください。",
                "Another task folder has the same name as {}. Rename one of them.",
            )
            raise UserError(message.fill(folder))
        groups = read_groups(files[CASES], CASES) if has_a_case(files[CASES]) else []
        files[CASES] = "\n".join(line.text for line in shown_lines(groups))
        theirs[name] = _listed(name, folder, files)
        judge_of_files(folder, files).search  # noqa: B018  This refuses a key that does not run.
    return [ListedQuestion("exam", describe(), {}), *theirs.values(), *ours]


def _listed(name: str, folder: str, files: dict[str, str]) -> ListedQuestion:
    return ListedQuestion(name, describe(judge_of_files(folder, files)), files)
