"""bfs-lab quiz: the exam's questions, one at a time, in the terminal."""

import sys
from argparse import Namespace
from contextlib import nullcontext, redirect_stdout

from .. import api
from ..api.quizzing import Question, Quiz
from ..text.answer_sheet import unquoted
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


def configure(parser: Parser) -> None:
    """The quiz has no options of its own."""


def run(args: Namespace, console: Console) -> int:
    quiz, posed = api.quiz(), None
    dialogue = Console(console.lang, wants_json=False)
    with redirect_stdout(sys.stderr) if console.wants_json else nullcontext():
        dialogue.show(_HOW)
        try:
            while (question := quiz.question) and not dialogue.is_unread:
                if question != posed:
                    _pose(dialogue, posed := question, len(quiz.records))
                quiz = _move(dialogue, quiz, unquoted(_read_line(dialogue, f"{question.label}> ")))
        except (EOFError, KeyboardInterrupt):
            dialogue.show("")
    summary = Text(
        "\n得点: {} / {}（ヒントなしの 1 回目で正解: {}）",
        "\nScore: {} / {} ({} at the first try, with no hint)",
    )
    console.show(summary.fill(quiz.score, len(quiz.records), quiz.unaided))
    return console.finish(quiz)


def _pose(console: Console, question: Question, count: int) -> None:
    console.show("", f"--- {question.number}/{count}  {question.label} ---")
    console.show(*("    " + " ".join(map(str, row)) for row in question.board))
    margin = min(len(line) - len(line.lstrip()) for line in question.code.values())
    console.show(*(f"{n:3}: {line[margin:]}" for n, line in question.code.items()), question.text)


def _move(console: Console, quiz: Quiz, typed: str) -> Quiz:
    if word(typed) in _QUIT:
        raise EOFError
    if word(typed) in _SKIP:
        return quiz.skip()
    if not typed:
        console.show(_HOW)
        return quiz
    quiz = quiz.hint() if word(typed) in _HINT else quiz.answer(typed)
    if quiz.judgement:
        show_judgement(console, typed, quiz.judgement)
    if quiz.note:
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
