"""A trace as a table, a CSV file, a page or JSON. trace and run share this."""

from argparse import Namespace

from ..study.page import trace_page
from ..study.trace import Trace
from ..text.files import excel_csv
from ..text.language import Text
from ..text.width import table
from .arguments import Parser
from .console import Console

SCREEN_STEPS, FILE_STEPS, MAX_STEPS = 200, 20_000, 1_000_000


def add_trace_options(parser: Parser) -> None:
    steps = Text(
        "記録するステップ数（既定: 画面は {:,}、ファイルは {:,}）",
        "how many steps to record (default: {:,}, or {:,} for a file)",
    )
    parser.add(
        "--steps",
        steps.fill(SCREEN_STEPS, FILE_STEPS),
        type=parser.count(1, MAX_STEPS),
        metavar="N",
    )
    parser.add(
        "--csv", Text("トレース表を Excel 用に書く", "write the table for Excel"), metavar="FILE"
    )
    parser.add(
        "--html",
        Text("1 ステップずつ進められるページを書く", "write a page to step through"),
        metavar="FILE",
    )


def most_steps(args: Namespace) -> int:
    steps: int = args.steps or (FILE_STEPS if args.csv or args.html else SCREEN_STEPS)
    return steps


def deliver(trace: Trace, args: Namespace, console: Console) -> dict[str, object]:
    """Write the files or print the table, and return the trace's part of the JSON."""
    if args.csv:
        rows = trace.rows(console.lang)
        if trace.cut_at is not None:
            rows.append(["", "", console.say(trace.ending())])
        console.save(args.csv, excel_csv(rows))
    if args.html:
        console.save(args.html, trace_page(trace, console.lang))
    if not (args.csv or args.html):
        # The long column goes last, so that one wide value does not push the sizes off the screen.
        rows = [[*row[:2], *row[3:], row[2]] for row in trace.rows(console.lang)]
        console.show(*table(rows, right=range(len(rows[0]) - 1)))
    console.show(trace.ending())
    steps = [
        {
            "step": number,
            "line": step.line,
            "changes": {name: value for name, value in step.changes.items() if value},
            "note": console.say(step.note),
            "queue": step.scene.rear - step.scene.front,
            "visited": step.scene.visited,
        }
        for number, step in enumerate(trace.steps if console.wants_json else [], 1)
    ]
    return {"steps": steps, "cut": trace.cut_at is not None}
