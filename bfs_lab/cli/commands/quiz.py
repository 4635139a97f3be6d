"""bfs-lab quiz: ask the exam's questions, or new ones, one at a time in the terminal."""

import sys
from argparse import Namespace
from contextlib import nullcontext, redirect_stdout

from ... import api
from ...api.quiz import MAX_ITEMS, MAX_SEED, PRACTICE_COUNT, QuizReport
from ...text.files import decode
from ...text.language import Text
from ...text.words import normalise_keyword, unquoted
from ..options.parser import Parser
from ..options.task import add_task_option
from ..output.console import Console
from ..output.figures import show_code, show_reference
from ..output.judgements import show_hint, show_judgement

EXAMPLES = ["quiz", "quiz --task week3", "quiz --practice", "quiz --practice --seed 7 --count 5"]
_MOVES = {
    **dict.fromkeys(["?", "h", "hint", "ヒント"], QuizReport.hint),
    **dict.fromkeys(["s", "skip", "スキップ"], QuizReport.skip),
    **dict.fromkeys(["!", "answer", "give up", "答え", "こたえ", "答"], QuizReport.give_up),
}
_QUIT, _YES = ("q", "quit", "終了"), ("y", "yes", "はい")
_INSTRUCTIONS = Text(
    "解答を入力して Enter を押します。? でヒント（続けると詳しく）、! か「わかりません」で答え、s で次の問題、q で終了。\n{}",
    "Type an answer and press Enter. Type ? for a hint (repeat it for more), ! for the answer, s to skip or q to quit.\n{}",
)
_VIEWS_OF_THE_EXAM = Text(
    "f で図7 の全体、t で図4～図6 と表2、p で Python 版を表示します。",
    "Type f to see all of Figure 7, t for Figures 4-6 and Table 2, or p for the Python version.",
)
_VIEWS_OF_A_TASK = Text(
    "f でプログラムの全体、t で問題文を表示します。s や t という変数を答えるときは、(s) のように括弧で囲みます。",
    "Type f to see the whole program, or t for the statement. To answer with a variable called s or t, write it in brackets: (s)",
)


def _instructions(task: str | None) -> Text:
    return _INSTRUCTIONS.fill(_VIEWS_OF_A_TASK if task else _VIEWS_OF_THE_EXAM)


def configure(parser: Parser) -> None:
    practice = Text(
        "新しい練習問題を作って出題する", "ask new practice questions instead of the exam's"
    )
    add_task_option(parser)
    parser.add_switch("--practice", practice)
    seed = Text(
        "練習問題の番号（同じ番号なら同じ問題）",
        "the number of the practice set; the same number always gives the same questions",
    )
    parser.add_number("--seed", seed, 0, MAX_SEED)
    count = Text(
        "練習問題の数（既定: {}）", "how many practice questions to ask (default: {})"
    ).fill(PRACTICE_COUNT)
    parser.add_number("--count", count, 1, MAX_ITEMS)


def run(args: Namespace, console: Console) -> int:
    """Run the quiz, and offer to retry the missed questions. Only the first round is scored."""
    quiz = api.quiz(task=args.task, practice=args.practice, seed=args.seed, count=args.count)
    dialogue = Console(console.lang, wants_json=False)
    with redirect_stdout(sys.stderr) if console.wants_json else nullcontext():
        dialogue.show(_instructions(args.task))
        if quiz.seed is not None:
            dialogue.show(
                Text(
                    "同じ問題は --seed {} でもう一度解けます。",
                    "Use --seed {} to get the same questions again.",
                ).fill(quiz.seed)
            )
        latest = quiz = _play_round(dialogue, quiz, args.task)
        while not latest.question and latest.missed and _wants_retry(dialogue, len(latest.missed)):
            latest = _play_round(dialogue, latest.retry(), args.task)
    return console.finish(quiz)


def _play_round(console: Console, quiz: QuizReport, task: str | None) -> QuizReport:
    shown = None
    try:
        while (question := quiz.question) and not console.is_unread:
            if question != shown:
                _show_question(console, shown := question, len(quiz.records))
            quiz = _handle_input(
                console, quiz, question, unquoted(_read_line(console, f"{question.label}> ")), task
            )
    except (EOFError, KeyboardInterrupt):
        console.show("")
    summary = Text(
        "\n得点: {} / {}（ヒントなしの 1 回目で正解: {}）",
        "\nScore: {} / {} ({} right on the first try, without a hint)",
    )
    console.show(summary.fill(quiz.score, len(quiz.records), quiz.unaided))
    return quiz


def _wants_retry(console: Console, count: int) -> bool:
    offer = Text(
        "1 回目で正解できなかった {} 問を、もう一度解きますか？ (y/n) ",
        "Retry the {} question(s) that you missed on the first try? (y/n) ",
    )
    try:
        return normalise_keyword(_read_line(console, console.say(offer.fill(count)))) in _YES
    except (EOFError, KeyboardInterrupt):
        console.show("")
        return False


def _show_question(console: Console, question: api.QuizQuestion, count: int) -> None:
    console.show("", f"--- {question.number}/{count}  {question.label}".rstrip() + " ---")
    show_code(console, question.code)
    console.show(*("    " + " ".join(map(str, row)) for row in question.board), question.text)


def _handle_input(
    console: Console, quiz: QuizReport, question: api.QuizQuestion, typed: str, task: str | None
) -> QuizReport:
    command = normalise_keyword(typed)
    if command in _QUIT:
        raise EOFError
    if not command:
        console.show(_instructions(task))
    elif command in ("f", "図7", "図"):
        show_code(console, question.figure)
    elif command in ("p", "python") and not task:
        show_code(console, question.python)
    elif task and command in ("t", "問題", "問題文"):
        console.show(
            *(note.text for label, note in api.explain(task=task).sections.items() if not label)
        )
    elif command in ("t", "表2", "表"):
        show_reference(console, api.explain().reference)
    else:
        quiz = _MOVES[command](quiz) if command in _MOVES else quiz.answer(typed)
        if quiz.judgement:
            show_judgement(console, typed, quiz.judgement)
        if quiz.judgement and quiz.judgement.hint:
            show_hint(console, quiz.judgement.hint)
        elif quiz.note and quiz.note.ja:
            indent = "    " if quiz.judgement else ""
            console.show(indent + console.say(quiz.note))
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
