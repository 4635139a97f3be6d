"""bfs-lab choose: run every choice of a pasted multiple-choice question."""

from argparse import Namespace

from ... import api
from ...api import Finding
from ...api.choose import ChooseReport
from ...text.language import Text, same
from ..options.parser import Parser
from ..options.settings import add_reading_options, program_arguments
from ..output.console import Console
from ..output.remedies import error_with_advice, warning_with_advice

EXAMPLES = [
    "choose question.txt",
    'choose question.txt --test "gcd(12, 18) = 6"',
    "choose question.txt --key エ",
]
_VERDICTS = {
    "fits": Text("合う", "fits"),
    "untested": Text("未確認", "untested"),
    "refuted": Text("合わない", "refuted"),
    "cannot-run": Text("確かめられない", "cannot run"),
}
_SAME_REASON = Text("{} と同じ理由です。", "The reason is the same as for {}.")


def configure(parser: Parser) -> None:
    parser.add(
        "file",
        Text(
            "問題文・プログラム・解答群のファイル（- は標準入力）",
            "the question with its program and choices, or - for stdin",
        ),
        metavar="QUESTION",
    )
    parser.add_repeatable(
        "--test",
        "CONDITION",
        Text(
            "正解が満たすはずの条件（複数可）", "a condition that the answer must meet (repeatable)"
        ),
    )
    parser.add(
        "--key",
        Text(
            "公表された正解。ほかの選択肢と結果が分かれる入力を探す",
            "the published answer: find an input on which each other choice differs",
        ),
        metavar="LABEL",
    )
    parser.add_repeatable(
        "--call",
        "EXPRESSION",
        Text(
            "問題文の呼出しの代わりに呼び出す式（複数なら順に）",
            "a call to run instead of the question's own (repeatable: the calls run in order)",
        ),
    )
    parser.add(
        "--harmless",
        Text(
            "読み取れなかった文のうち、実行結果を変えないものの番号（複数可）",
            "the number of an unread sentence that changes nothing (repeatable)",
        ),
        action="append",
        type=int,
        default=[],
        metavar="NUMBER",
    )
    add_reading_options(parser)


def run(args: Namespace, console: Console) -> int:
    given = program_arguments(args)
    report = api.choose(
        tests=args.test, key=args.key, harmless=args.harmless, watch=console.watch, **given
    )
    console.show(*map(Text("前提: {}", "assumed: {}").fill, report.assumed))
    console.show(*map(Text("条件: {}", "required: {}").fill, report.conditions))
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
            if choice.verdict == "cannot-run":
                first = first_label_by_reason.setdefault(evidence, label)
                evidence = evidence if first == label else _SAME_REASON.fill(first)
            console.show(*(f"    {part}" for part in console.say(evidence).split("\n")))


def _evidence_text(finding: Finding) -> Text:
    if finding.error and finding.error.status == 2:
        return error_with_advice(finding.error)
    return finding.text


def _show_conclusion(report: ChooseReport, console: Console) -> None:
    if report.answer:
        console.show(Text("答え: {}", "answer: {}").fill(report.answer), colour="green")
        return
    if unread := [sentence.text for sentence in report.sentences if sentence.standing == "unread"]:
        undecided = Text(
            "答え: 決められません。上の結果は、読み取れなかった次の文を無視したものです: {}",
            "answer: undecided, because the results above ignore what could not be read: {}",
        )
        console.show(undecided.fill(" ／ ".join(unread)))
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
