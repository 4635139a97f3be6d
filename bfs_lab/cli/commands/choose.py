"""bfs-lab choose: run every choice of a pasted multiple-choice question."""

from argparse import Namespace

from ... import api
from ...api import Finding
from ...api.choose import ChooseReport
from ...text.files import read_bytes
from ...text.language import Text, same
from ...text.paths import without_tilde
from ...text.words import unquoted
from ..options.parser import Parser
from ..options.settings import add_reading_options, reading_arguments
from ..output.console import Console
from ..output.remedies import error_with_advice, warning_with_advice

EXAMPLES = [
    "choose question.txt",
    'choose question.txt --test "gcd(12, 18) = 6"',
    "choose question.txt --key エ",
]
_VERDICTS = {
    "fits": Text("合う", "fits"),
    "refuted": Text("合わない", "refuted"),
    "cannot-run": Text("確かめられない", "cannot run"),
}


def configure(parser: Parser) -> None:
    parser.add(
        "file",
        Text(
            "問題文・プログラム・解答群のファイル（- は標準入力）",
            "the question with its program and choices, or - for stdin",
        ),
        metavar="QUESTION",
    )
    parser.add(
        "--test",
        Text(
            "正解が満たすはずの条件（複数可）", "a condition that the answer must meet (repeatable)"
        ),
        action="append",
        default=[],
        metavar="CONDITION",
    )
    parser.add(
        "--key",
        Text(
            "公表された正解。ほかの選択肢と結果が分かれる入力を探す",
            "the published answer: find an input on which each other choice differs",
        ),
        metavar="LABEL",
    )
    parser.add(
        "--call",
        Text(
            "問題文の呼出しの代わりに呼び出す式（複数なら順に）",
            "a call to run instead of the question's own (repeatable: the calls run in order)",
        ),
        action="append",
        metavar="EXPRESSION",
    )
    add_reading_options(parser)


def run(args: Namespace, console: Console) -> int:
    report = api.choose(
        read_bytes(without_tilde(args.file)),
        args.call and [*map(unquoted, args.call)],
        name="stdin" if args.file == "-" else args.file,
        tests=[*map(unquoted, args.test)],
        key=args.key,
        watch=console.watch,
        **reading_arguments(args),
    )
    console.show(
        *(Text("前提: {}", "assumed: {}").fill(assumption) for assumption in report.assumed)
    )
    console.show(
        *(Text("条件: {}", "required: {}").fill(condition) for condition in report.conditions)
    )
    _show_choices(report, console)
    _show_conclusion(report, console)
    for note in report.notes:
        console.tell(warning_with_advice(note))
    return console.finish(report)


def _show_choices(report: ChooseReport, console: Console) -> None:
    first_label_by_reason: dict[Text, str] = {}
    for label, choice in report.choices.items():
        text = " ／ ".join(part.strip() for part in choice.text.replace("\t", "\n").split("\n"))
        line = same("{} [{}] {}").fill(label, _VERDICTS[choice.verdict], text)
        console.show(line, colour="green" if label == report.answer else None)
        for evidence in map(_evidence_text, choice.evidence):
            if (
                choice.verdict == "cannot-run"
                and first_label_by_reason.setdefault(evidence, label) != label
            ):
                evidence = Text("{} と同じ理由です。", "The reason is the same as for {}.").fill(
                    first_label_by_reason[evidence]
                )
            console.show(
                *("    " + evidence_line for evidence_line in console.say(evidence).split("\n"))
            )


def _evidence_text(finding: Finding) -> Text:
    return (
        error_with_advice(finding.error)
        if finding.error and finding.error.status == 2
        else finding.text
    )


def _show_conclusion(report: ChooseReport, console: Console) -> None:
    if report.answer:
        console.show(Text("答え: {}", "answer: {}").fill(report.answer), colour="green")
        return
    left = ", ".join(report.survivors) or Text("なし", "none")
    console.show(
        Text("答え: 決められません（残る選択肢: {}）", "answer: undecided (left: {})").fill(left)
    )
    if report.parting:
        call = report.parting.call or Text("プログラム", "The program")
        console.show(Text("{} の結果で見分けられます:", "{} tells them apart:").fill(call))
        for label, result in report.parting.results.items():
            console.show(same("    {}: {}").fill(label, result))
