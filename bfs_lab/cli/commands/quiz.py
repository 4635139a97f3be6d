"""bfs-lab quiz: the exam's questions or new ones, one at a time, in the terminal."""

import sys
from argparse import Namespace
from contextlib import nullcontext, redirect_stdout

from ... import api
from ...api.quiz import MOST_ITEMS, MOST_SEED, PRACTICE_COUNT, Question, Quiz
from ...text.files import decode
from ...text.language import Text
from ...text.words import unquoted, word
from ..options.parser import Parser
from ..output.console import Console
from ..output.figures import show_code, show_reference
from ..output.judgements import show_hint, show_judgement

EXAMPLES = ["quiz", "quiz --practice", "quiz --practice --seed 7 --count 5"]
_MOVES = {
    **dict.fromkeys(["?", "h", "hint", "ヒント"], Quiz.hint),
    **dict.fromkeys(["s", "skip", "スキップ"], Quiz.skip),
    **dict.fromkeys(["!", "answer", "give up", "答え", "こたえ", "答"], Quiz.give_up),
}
_QUIT, _YES = ("q", "quit", "終了"), ("y", "yes", "はい")
_HOW = Text(
    "解答を入力して Enter を押します。? でヒント（続けると詳しく）、! か「わかりません」で答え、s で次の問題、q で終了。\n"
    "f で図7 の全体、t で図4～図6 と表2、p で Python 版を表示します。",
    "Type an answer and press Enter. ? gives a hint (again for more), ! the answer; s skips, q quits.\n"
    "f shows all of Figure 7, t Figures 4-6 and Table 2, and p the Python.",
)


def configure(parser: Parser) -> None:
    practice = Text(
        "新しい練習問題を作って出題する", "ask new items, made from the running program"
    )
    parser.add("--practice", practice, action="store_true")
    seed = Text(
        "練習問題の番号（同じ番号なら同じ問題）",
        "which practice: a seed always gives the same items",
    )
    parser.add("--seed", seed, type=parser.count(0, MOST_SEED), metavar="N")
    count = Text("練習問題の数（既定: {}）", "how many items to practise (default: {})").fill(
        PRACTICE_COUNT
    )
    parser.add("--count", count, type=parser.count(1, MOST_ITEMS), metavar="N")


def run(args: Namespace, console: Console) -> int:
    """The score is the first round's."""
    quiz = api.quiz(practice=args.practice, seed=args.seed, count=args.count)
    dialogue = Console(console.lang, wants_json=False)
    with redirect_stdout(sys.stderr) if console.wants_json else nullcontext():
        dialogue.show(_HOW)
        if quiz.seed is not None:
            dialogue.show(
                Text(
                    "同じ問題は --seed {} でもう一度解けます。",
                    "--seed {} gives these items again.",
                ).fill(quiz.seed)
            )
        latest = quiz = _round(dialogue, quiz)
        while not latest.question and latest.missed and _wants_retry(dialogue, len(latest.missed)):
            latest = _round(dialogue, latest.retry())
    return console.finish(quiz)


def _round(console: Console, quiz: Quiz) -> Quiz:
    posed = None
    try:
        while (question := quiz.question) and not console.is_unread:
            if question != posed:
                _pose(console, posed := question, len(quiz.records))
            quiz = _move(
                console, quiz, question, unquoted(_read_line(console, f"{question.label}> "))
            )
    except (EOFError, KeyboardInterrupt):
        console.show("")
    summary = Text(
        "\n得点: {} / {}（ヒントなしの 1 回目で正解: {}）",
        "\nScore: {} / {} ({} at the first try, with no hint)",
    )
    console.show(summary.fill(quiz.score, len(quiz.records), quiz.unaided))
    return quiz


def _wants_retry(console: Console, count: int) -> bool:
    offer = Text(
        "1 回目で正解できなかった {} 問を、もう一度解きますか？ (y/n) ",
        "Retry the {} that you missed? (y/n) ",
    )
    try:
        return word(_read_line(console, console.say(offer.fill(count)))) in _YES
    except (EOFError, KeyboardInterrupt):
        console.show("")
        return False


def _pose(console: Console, question: Question, count: int) -> None:
    console.show("", f"--- {question.number}/{count}  {question.label}".rstrip() + " ---")
    show_code(console, question.code)
    console.show(*("    " + " ".join(map(str, row)) for row in question.board), question.text)


def _move(console: Console, quiz: Quiz, question: Question, typed: str) -> Quiz:
    command = word(typed)
    if command in _QUIT:
        raise EOFError
    if not command:
        console.show(_HOW)
    elif command in ("f", "図7", "図"):
        show_code(console, question.figure)
    elif command in ("p", "python"):
        show_code(console, question.python)
    elif command in ("t", "表2", "表"):
        show_reference(console, api.explain().reference)
    else:
        quiz = _MOVES[command](quiz) if command in _MOVES else quiz.answer(typed)
        if quiz.judgement:
            show_judgement(console, typed, quiz.judgement)
        if quiz.judgement and quiz.judgement.hint:
            show_hint(console, quiz.judgement.hint)
        elif quiz.note:
            console.show("    " * bool(quiz.judgement) + console.say(quiz.note))
    return quiz


def _read_line(console: Console, prompt: str) -> str:
    if sys.stdin.isatty():
        return input(prompt)
    console.write(prompt, flush=True)
    line = sys.stdin.buffer.readline()
    if not line:
        raise EOFError
    console.write("\n")
    return decode(line, "stdin")
