"""The flags for a class's reports and records. They load no grader, since check has them too."""

from ...text.language import Text
from .parser import Parser

FILES = {
    "csv": Text("Excel 用の成績表を書く", "write the marks for Excel"),
    "html": Text("クラス全体のページを書く", "write a page on the whole class"),
    "junit": Text("JUnit XML を書く", "write JUnit XML"),
    "gradescope": Text("1 人分の results.json を書く", "write results.json for one submission"),
    "feedback": Text(
        "学生ごとの講評をフォルダーに書く（名前が .zip なら Moodle に取り込める形）",
        "write a file for each student in this folder or, to a .zip, what Moodle imports",
    ),
    "roster": Text(
        "名簿（Moodle の評定ワークシート、Canvas の成績表、氏名と学籍番号の表）",
        "the class: Moodle's grading worksheet, Canvas's gradebook, or names and student numbers",
    ),
    "gradebook": Text(
        "名簿に得点を記入した CSV を書く", "write the roster back as CSV, with the marks"
    ),
    "results": Text(
        "採点結果を保存する。すでにあれば読み込み、今回の学生の行だけを更新する",
        "keep the results here. If it exists it is loaded, and only this run's students change",
    ),
    "overrides": Text(
        "教員が決めた得点・コメント・採点するファイルの表",
        "a sheet of your own marks, comments and choices of file",
    ),
}


def add_class_options(parser: Parser) -> None:
    for name, meaning in FILES.items():
        parser.add(f"--{name}", meaning, metavar="DIR" if name == "feedback" else "FILE")
    column = Text(
        "得点を書く課題（列）の名前か番号", "the assignment or column that gets the marks"
    )
    parser.add("--column", column, metavar="NAME")
