"""Output a trace as a table, a CSV file or a page, for the commands trace and run."""

from argparse import Namespace

from ...api.limits import MAX_STEPS, SCREEN_STEPS
from ...text.files import excel_csv
from ...text.language import Text
from ...text.width import table
from ...trace.page import trace_page
from ...trace.steps import Trace
from ...trace.table import trace_rows
from ..options.parser import Parser
from .console import Console
from .destinations import Destination

FILE_STEPS = 20_000
_SEE_MORE = Text("続きは --steps を増やすと見られます。", "Raise --steps to see more.")


def add_trace_options(parser: Parser) -> None:
    steps = Text(
        "記録するステップ数（既定: 画面は {:,}、ファイルは {:,}）",
        "how many steps to record (default: {:,}, or {:,} for a file)",
    )
    parser.add_number("--steps", steps.fill(SCREEN_STEPS, FILE_STEPS), 1, MAX_STEPS)
    parser.add(
        "--csv", Text("トレース表を Excel 用に書く", "write the table for Excel"), metavar="FILE"
    )
    parser.add(
        "--html",
        Text("1 ステップずつ進められるページを書く", "write a page to step through"),
        metavar="FILE",
    )


def steps_to_record(args: Namespace) -> int:
    steps: int = args.steps or (FILE_STEPS if args.csv or args.html else SCREEN_STEPS)
    return steps


def trace_destinations(args: Namespace) -> list[Destination]:
    return [Destination(args.csv, "trace-csv"), Destination(args.html, "trace-html")]


def show_trace(trace: Trace, args: Namespace, console: Console) -> None:
    """Write the files, or print the table."""
    if args.csv:
        rows = trace_rows(trace, console.lang)
        if trace.cut_at is not None:
            rows.append(["", "", console.say(trace.ending(_SEE_MORE))])
        with console.surviving():
            console.save(args.csv, excel_csv(rows))
    if args.html:
        with console.surviving():
            console.save(args.html, trace_page(trace, console.lang, _SEE_MORE))
    if not (args.csv or args.html or console.wants_json):
        # The long column goes last, so that one wide value does not push the sizes off the screen.
        rows = [[*row[:2], *row[3:], row[2]] for row in trace_rows(trace, console.lang)]
        console.show(*table(rows, right=range(len(rows[0]) - 1)))
    console.show(*(text for text in (trace.comparison, trace.ending(_SEE_MORE)) if text.ja))
