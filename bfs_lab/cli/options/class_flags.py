"""The flags for a class's reports and records.

`check` has these flags too, so this module must not load the grader.
"""

from ...text.language import Text
from .parser import Parser

FILES = {
    "csv": Text("Excel 用の成績表を書く", "write the marks for Excel"),
    "html": Text("クラス全体のページを書く", "write a page about the whole class"),
    "junit": Text("JUnit XML を書く", "write JUnit XML"),
    "gradescope": Text("1 人分の results.json を書く", "write results.json for one submission"),
    "feedback": Text(
        "学生ごとの講評をフォルダーに書く（名前が .zip なら Moodle に取り込める形）",
        "write a feedback file for each student in this folder. If the name ends in .zip, write a zip that Moodle imports",
    ),
    "roster": Text(
        "名簿（Moodle の評定ワークシート、Canvas の成績表、氏名と学籍番号の表）",
        "the list of students: Moodle's grading worksheet, Canvas's gradebook, or a sheet of names and student numbers",
    ),
    "gradebook": Text(
        "名簿に得点を記入した CSV を書く",
        "write a copy of the roster as CSV, with the marks filled in",
    ),
    "results": Text(
        "採点結果を保存する。すでにあれば読み込み、今回の提出物と指定を追加する",
        "save the results in this file. If it already exists, this run's work and overrides are added to it",
    ),
    "overrides": Text(
        "教員が決めた得点・コメント・採点するファイルの表",
        "a sheet with your own marks and comments, and the files that you choose to grade",
    ),
}


def add_class_options(parser: Parser) -> None:
    for name, meaning in FILES.items():
        parser.add(f"--{name}", meaning, metavar="DIR" if name == "feedback" else "FILE")
    column = Text(
        "得点を書く課題（列）の名前か番号", "the assignment or column that gets the marks"
    )
    parser.add("--column", column, metavar="NAME")
    regrade = Text(
        "--results に保存した提出物を今の課題で採点し直し、点が変わった学生を示す",
        "grade the work saved in --results again with the task as it is now, and list whose marks changed",
    )
    parser.add("--regrade", regrade, action="store_true")
