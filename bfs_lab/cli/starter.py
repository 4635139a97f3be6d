"""bfs-lab starter: a task's skeleton to hand out, or its default rubric."""

from argparse import Namespace

from ..grader.rubric import rubric_text
from ..grader.starters import starter_text
from ..grader.tasks import TASKS
from ..text.language import Text
from .arguments import Parser, word
from .console import Console

EXAMPLES = ["starter knight", "starter exam --output exam.py", "starter exam --rubric"]


def configure(parser: Parser) -> None:
    parser.add("task", Text("課題", "the task"), choices=list(TASKS), type=word)
    parser.add(
        "--rubric",
        Text("ひな形ではなく配点表を出力する", "print the default rubric instead"),
        action="store_true",
    )
    parser.add("--output", Text("UTF-8 のファイルに書く", "write a UTF-8 file"), metavar="FILE")


def run(args: Namespace, console: Console) -> int:
    text = (rubric_text if args.rubric else starter_text)(TASKS[args.task], console.lang)
    if args.output:
        console.save(args.output, text)
    else:
        console.show(text.removesuffix("\n"))
    console.data({"task": args.task, "text": text})
    return 0
