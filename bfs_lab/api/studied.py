"""Find the question that a candidate's command is about: the exam, or a task folder."""

import os
from collections.abc import Mapping

from ..exercises.ap_r7_q3.question import exam_question
from ..judge.judge import Judge
from ..questions.answer_sheets.sheet import add_answer
from ..questions.question import Question
from ..questions.task_folder import ANSWERS, read_task_folder
from ..text.errors import UserError
from ..text.language import Text
from ..text.paths import user_path
from ..text.words import normalise_keyword
from .answers import Answers, merge_answers
from .report import Progress, Warn, Watch, ignore

Task = str | os.PathLike[str] | None


def is_exam(task: Task) -> bool:
    return task is None or normalise_keyword(os.fspath(task)) == "exam"


def judge_for(task: Task, watch: Watch = ignore) -> Judge:
    if task is None or is_exam(task):
        return Judge(exam_question())
    folder = os.fspath(task)
    if not os.path.isdir(user_path(folder)):
        message = Text(
            "{!r} は課題の名前（exam）でも、課題フォルダーでもありません。",
            "{!r} is neither a task (choose from exam) nor a task's folder.",
        )
        raise UserError(message.fill(folder))
    record = read_task_folder(folder, ignore)
    if record.is_python or not (record.question.key or record.question.blanks):
        raise UserError(
            Text("{} のプログラムに空欄がありません。", "The program in {} has no blank.").fill(
                folder
            )
        )
    if not record.question.key:
        message = Text("{} に正解（{}）がありません。", "{} has no key. Write it in {}.")
        raise UserError(message.fill(folder, ANSWERS))
    searching = Progress(Text("入力を探しています", "searching for inputs"))
    return Judge(record.question, lambda: watch(searching))


def answers_to(question: Question, answers: Answers, warn: Warn) -> Mapping[str, str]:
    """Return the answers under the key's labels, in the key's order."""
    if question.plugin:
        return merge_answers(answers, True, warn)
    texts: dict[str, str] = {}
    for typed, text in merge_answers(answers, False, warn).items():
        add_answer(texts, question.label_for(typed), text)
    return {label: texts[label] for label in question.key if label in texts}
