"""Find the question that a candidate's command is about: the exam, or a task folder."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..exercises.ap_r7_q3.question import exam_question
from ..exercises.course import course_folders, folder_for
from ..judge.judge import Judge
from ..pseudocode import Source
from ..questions.answer_sheets.line import labelled_answers
from ..questions.answer_sheets.sheet import add_answer, read_answer_file
from ..questions.papers import read_paper
from ..questions.question import Question
from ..questions.task_folder import (
    ANSWERS,
    CASES,
    parse_without_cases,
    read_task_files,
    with_labelled_key,
)
from ..text.errors import UserError
from ..text.language import Text
from ..text.paths import user_path
from ..text.words import normalise_keyword
from .answers import Answers, merge_answers
from .report import Progress, Warn, Watch, ignore
from .settings import settings

TaskName = str | os.PathLike[str] | None
Task = TaskName | Judge  # A Judge keeps its work from one call to the next.


def is_exam(task: Task) -> bool:
    if isinstance(task, Judge):
        return bool(task.question.plugin)
    return task is None or normalise_keyword(os.fspath(task)) == "exam"


def judge_for(task: Task, watch: Watch = ignore) -> Judge:
    if isinstance(task, Judge):
        judge = task
    elif task is None or is_exam(task):
        judge = Judge(exam_question())
    else:
        folder = folder_for(os.fspath(task))
        judge = judge_of_files(folder, files_of(folder))
    searching = Progress(Text("入力を探しています", "searching for inputs"))
    judge.watch = lambda: watch(searching)
    return judge


def files_of(folder: str) -> dict[str, str]:
    if not os.path.isdir(user_path(folder)):
        message = Text(
            "{!r} は課題の名前（{}）でも、課題フォルダーでもありません。",
            "{!r} is neither a task (choose from {}) nor a task's folder.",
        )
        raise UserError(message.fill(folder, ", ".join(["exam", *course_folders()])))
    return read_task_files(folder)


def judge_of_files(folder: str, files: Mapping[str, str]) -> Judge:
    """Make the judge of a task folder from the text of its files. Nothing is read."""
    record = parse_without_cases(user_path(folder), files, ignore).with_cases(files[CASES])
    if record.is_python or not (record.question.key or record.question.blanks):
        message = Text("{} のプログラムに空欄がありません。", "The program in {} has no blank.")
        raise UserError(message.fill(folder))
    if not record.question.key:
        message = Text("{} に正解（{}）がありません。", "{} has no key. Write it in {}.")
        raise UserError(message.fill(folder, ANSWERS))
    return Judge(record.question)


def judge_of_paste(
    text: str, key: str, calls: Sequence[str], allowed: Sequence[str], **reading: Any
) -> Judge:
    """Make the judge of a pasted question. `reading` holds the arguments of `settings`."""
    paper = read_paper(Source(text), settings(**reading), ignore)
    question = Question(*paper[:3], {}, calls, allowed)
    is_one_bare_answer = len(question.blanks) == 1 and not labelled_answers(key.strip(), None)
    answers = (
        {question.blanks[0]: key.strip()}
        if is_one_bare_answer
        else read_answer_file(key, "<key>", ignore)
        if key.strip()
        else {}
    )
    answers = {label: answer for label, answer in answers.items() if answer}
    return Judge(with_labelled_key(replace(question, key=answers)), examples=paper.examples)


def answers_to(question: Question, answers: Answers, warn: Warn) -> Mapping[str, str]:
    """Return the answers under the key's labels, in the key's order."""
    if question.plugin:
        return merge_answers(answers, True, warn)
    texts: dict[str, str] = {}
    for typed, text in merge_answers(answers, False, warn).items():
        add_answer(texts, question.label_for(typed), text)
    return {label: texts[label] for label in question.key if label in texts}
