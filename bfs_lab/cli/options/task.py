"""Define the option with which a candidate's command takes a task folder instead of the exam."""

from ...text.language import Text
from .parser import Parser


def add_task_option(parser: Parser) -> None:
    meaning = Text(
        "問3 ではなく、この課題フォルダーの問題",
        "use the question in this task folder instead of the exam's",
    )
    parser.add("--task", meaning, metavar="FOLDER")
