"""A trace as a table, a CSV file or a page. trace and run share this."""

from argparse import Namespace
from typing import TYPE_CHECKING

from ...api.steps import MAX_STEPS, SCREEN_STEPS, trace_fields
from ...text.files import excel_csv
from ...text.language import Text
from ...text.width import table
from ..options.parser import Parser
from .console import Console
from .destinations import Destination

if TYPE_CHECKING:
    from ...trace.steps import Trace

FILE_STEPS = 20_000
_SEE_MORE = Text("続きは --steps を増やすと見られます。", "Raise --steps to see more.")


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


def trace_destinations(args: Namespace) -> list[Destination]:
    return [Destination(args.csv, "trace-csv"), Destination(args.html, "trace-html")]


def show_trace(trace: "Trace", args: Namespace, console: Console) -> None:
    """Write the files, or print the table."""
    if args.csv:
        rows = trace.rows(console.lang)
        if trace.cut_at is not None:
            rows.append(["", "", console.say(trace.ending(_SEE_MORE))])
        with console.surviving():
            console.save(args.csv, excel_csv(rows))
    if args.html:
        from ...trace.page import trace_page

        with console.surviving():
            console.save(args.html, trace_page(trace, console.lang, _SEE_MORE))
    if not (args.csv or args.html or console.wants_json):
        # The long column goes last, so that one wide value does not push the sizes off the screen.
        rows = [[*row[:2], *row[3:], row[2]] for row in trace.rows(console.lang)]
        console.show(*table(rows, right=range(len(rows[0]) - 1)))
    console.show(*(text for text in (trace.comparison(), trace.ending(_SEE_MORE)) if text.ja))


def deliver(trace: "Trace", args: Namespace, console: Console) -> dict[str, object]:
    """Like show_trace, and return the trace's part of the JSON."""
    show_trace(trace, args, console)
    return trace_fields(trace, console.lang)
