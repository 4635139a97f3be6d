"""bfs-lab check: judge answers to the exam question by running them."""

from argparse import Namespace

from ..study.explanations import HINTS, REASONS
from ..study.judge import by_paper_label, judge, judge_together, official_answer
from ..text.errors import UserError
from ..text.language import Text
from .answer_options import gather_answers
from .arguments import Parser
from .console import Console
from .judgements import judgement_data, show_judgement

EXAMPLES = [
    'check "イ=peek()" "エ=3"',
    'check "b=peek()" "q1=867/254/931"',
    "check --file answers.txt",
]


def configure(parser: Parser) -> None:
    meaning = Text(
        "記号=解答。記号は ア～ク（a～h）と 設問1（q1）", "labels are ア-ク (a-h) and 設問1 (q1)"
    )
    parser.add("answers", meaning, nargs="*", metavar="LABEL=ANSWER")
    parser.add("--file", Text("1 行に 1 つ解答を書いたファイル", "a file with one answer a line"))
    parser.add(
        "--reveal",
        Text("解答例と理由も表示する", "also give IPA's answer and why"),
        action="store_true",
    )


def run(args: Namespace, console: Console) -> int:
    texts: dict[str, str] = {}
    for answers in gather_answers(args.answers, args.file, console):
        texts = by_paper_label(texts | by_paper_label(answers))
    if not texts:
        message = Text("解答を指定してください。例: bfs-lab {}", "Give an answer, like: bfs-lab {}")
        raise UserError(message.fill(EXAMPLES[0]))
    judgements = {label: judge(label, text) for label, text in texts.items()}
    entries = {}
    for label, judgement in judgements.items():
        show_judgement(console, f"{label}: {texts[label]}", judgement)
        entries[label] = entry = judgement_data(console, judgement)
        if args.reveal:
            entry.update(official=official_answer(label), why=console.say(REASONS[label]))
            reveal = Text("    解答例: {}\n    理由: {}", "    IPA's answer: {}\n    Why: {}")
            console.show(reveal.fill(entry["official"], REASONS[label]))
        elif judgement.verdict == "wrong":
            entry["hint"] = console.say(HINTS[label])
            console.show(Text("    ヒント: {}", "    Hint: {}").fill(HINTS[label]))
    if together := judge_together(texts, judgements):
        show_judgement(console, Text("まとめて実行", "all together"), together)
    right = sum(judgement.is_right for judgement in judgements.values())
    console.show(Text("{1} 問中 {0} 問正解", "{} of {} right").fill(right, len(judgements)))
    console.data({"answers": entries, "together": together and judgement_data(console, together)})
    return 0 if right == len(judgements) else 1
