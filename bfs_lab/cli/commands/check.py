"""bfs-lab check: judge answers to the exam question, or to a task's, by running them."""

from argparse import Namespace

from ... import api
from ...text.errors import UserError
from ...text.language import Text, same
from ..options.answers import gather_answers
from ..options.class_flags import FILES, add_class_options
from ..options.parser import Parser
from ..options.task import add_task_option
from ..output.console import Console
from ..output.judgements import show_hint, show_judgement

EXAMPLES = [
    'check "イ=peek()" "エ=3"',
    'check "b=peek()" "q1=867/254/931"',
    "check --file answers.txt",
    'check --task week3 "ア=i ＋ 1"',
    "check --responses form.csv --html class.html",
]
_NEEDS_RESPONSES = Text(
    "--{} は --responses と一緒に使います。", "--{} can only be used with --responses."
)


def configure(parser: Parser) -> None:
    meaning = Text(
        "記号=解答。記号は ア～ク（a～h）と 設問1（q1）",
        "the labels are ア-ク (a-h) and 設問1 (q1)",
    )
    parser.add("answers", meaning, nargs="*", metavar="LABEL=ANSWER")
    parser.add("--file", Text("1 行に 1 つ解答を書いたファイル", "a file with one answer per line"))
    parser.add_switch(
        "--reveal", Text("解答例と理由も表示する", "also show IPA's answer and the reason for it")
    )
    add_task_option(parser)
    responses = Text(
        "クラス全員の解答（フォームの CSV か .xlsx）。以下のオプションはこれと一緒に使う",
        "a whole class's answers, as a CSV or .xlsx file from a form. The options below are used with it",
    )
    parser.add("--responses", responses, metavar="FILE")
    add_class_options(parser)


def run(args: Namespace, console: Console) -> int:
    if args.responses:
        from . import check_responses

        return check_responses.run(args, console)
    for flag in [*FILES, "column", "regrade"]:
        if getattr(args, flag):
            raise UserError(_NEEDS_RESPONSES.fill(flag))
    if not (args.answers or args.file):
        message = Text(
            "解答を指定してください。例: bfs-lab {}", "Give an answer, for example: bfs-lab {}"
        )
        raise UserError(message.fill(EXAMPLES[0]))
    answers = gather_answers(
        args.answers, args.file, console, None if args.task else api.TYPED_LABELS
    )
    report = api.check(answers, task=args.task, reveal=args.reveal, watch=console.watch)
    for label, answer in report.answers.items():
        show_judgement(console, f"{label}: {answer.text}", answer.judgement)
        if answer.hint:
            show_hint(console, answer.hint)
        if answer.official:
            key = Text("正解", "The key") if args.task else Text("解答例", "IPA's answer")
            console.show(same("    {}: {}").fill(key, answer.official))
        if answer.why and answer.why.ja:
            console.show(Text("    理由: {}", "    Why: {}").fill(answer.why))
    if report.together:
        show_judgement(console, Text("まとめて実行", "all together"), report.together)
    console.show(
        Text("{1} 問中 {0} 問正解", "{} of {} right").fill(report.score, len(report.answers))
    )
    return console.finish(report)
