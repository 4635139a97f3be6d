"""bfs-lab quiz: the exam's questions, one at a time, in the terminal."""

import sys
from argparse import Namespace
from contextlib import nullcontext, redirect_stdout
from dataclasses import asdict, dataclass

from exam_ap_r7.figure7 import BLANKS

from ..study.explanations import HINTS, REASONS
from ..study.figure7 import PAPER_ROOT, code_lines, lines_of
from ..study.judge import LABELS, judge
from ..text.answer_sheet import QUESTION_1, split_answer, unquoted
from ..text.files import decode
from ..text.language import Text
from .arguments import Parser, word
from .console import Console
from .judgements import show_judgement

EXAMPLES = ["quiz", "quiz --lang ja"]
_HINT, _SKIP, _QUIT = ("?", "h", "hint", "ヒント"), ("s", "skip", "スキップ"), ("q", "quit", "終了")
_HOW = Text(
    "解答を入力して Enter を押します。? でヒント、s で次の問題、q で終了。",
    "Type an answer and press Enter. ? gives a hint, s skips, q quits.",
)
_CONTEXT = 2  # lines shown on each side of a blank


@dataclass
class _Record:
    right: bool = False
    tries: int = 0
    hints: int = 0


def configure(parser: Parser) -> None:
    """The quiz has no options of its own."""


def run(args: Namespace, console: Console) -> int:
    records = {label: _Record() for label in LABELS}
    dialogue = Console(console.lang, wants_json=False)
    with redirect_stdout(sys.stderr) if console.wants_json else nullcontext():
        dialogue.show(_HOW)
        try:
            for label in LABELS:
                _pose(dialogue, label, records)
                _ask(dialogue, label, records[label])
        except (EOFError, KeyboardInterrupt):
            dialogue.show("")
    score = sum(record.right for record in records.values())
    unaided = sum(record == _Record(True, 1, 0) for record in records.values())
    summary = Text(
        "\n得点: {} / {}（ヒントなしの 1 回目で正解: {}）",
        "\nScore: {} / {} ({} at the first try, with no hint)",
    )
    console.show(summary.fill(score, len(LABELS), unaided))
    answers = {label: asdict(record) for label, record in records.items()}
    console.data({"score": score, "max_score": len(LABELS), "answers": answers})
    return 0 if score == len(LABELS) else 1


def _pose(console: Console, label: str, records: dict[str, _Record]) -> None:
    console.show("", f"--- {LABELS.index(label) + 1}/{len(LABELS)}  {label} ---")
    code = code_lines({each: f"【{each}】" for each in BLANKS if not records[each].right})
    if label == QUESTION_1:
        console.show(*("    " + " ".join(map(str, row)) for row in PAPER_ROOT))
        shown = [15]
        question = Text(
            "上の盤面（9 は空白マス）がルートノードです。2 番目に作られる子ノード②を {{…}, {…}, {…}} の形で答えてください。",
            "That is the root (9 is the blank). Give ②, the second child made, as {{…}, {…}, {…}}.",
        )
    else:
        shown = sorted({n + k for n in lines_of(label) for k in range(-_CONTEXT, _CONTEXT + 1)})
        question = Text(
            "【{}】に入る字句を、擬似言語で答えてください。",
            "What goes in 【{}】? Use the paper's notation.",
        ).fill(label)
    margin = min(len(code[n]) - len(code[n].lstrip()) for n in shown)
    console.show(*(f"{n:3}: {code[n][margin:]}" for n in shown), question)


def _ask(console: Console, label: str, record: _Record) -> None:
    while not record.right:
        typed = unquoted(_read_line(f"{label}> "))
        if word(typed) in _QUIT:
            raise EOFError
        if word(typed) in _SKIP:
            return
        if word(typed) in _HINT:
            record.hints += 1
            console.show(HINTS[label])
        elif not typed:
            console.show(_HOW)
        else:
            repeated, rest = split_answer(typed)
            judgement = judge(label, rest if repeated == label else typed)
            record.tries += 1
            record.right = judgement.is_right
            show_judgement(console, typed, judgement)
    console.show(f"    {console.say(REASONS[label])}")


def _read_line(prompt: str) -> str:
    if sys.stdin.isatty():
        return input(prompt)
    print(prompt, end="", flush=True)
    line = sys.stdin.buffer.readline()
    if not line:
        raise EOFError
    print()
    return decode(line, "stdin")
