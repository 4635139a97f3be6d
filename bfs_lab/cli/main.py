"""Choose a command, run it, and turn whatever goes wrong into a message and an exit status."""

import gc
import importlib
import sys

from .. import __version__
from ..text.errors import UserError
from ..text.language import Text, default_language
from ..text.words import normalise_keyword
from .options.parser import Parser
from .output.console import Console
from .output.remedies import error_with_advice
from .output.streams import replace_closed_streams, survive_any_encoding

# What is loaded by now lives until the end, so no collection needs to look at it, even on exit.
gc.freeze()

# Each command is a module in commands/, with EXAMPLES, configure(parser) and run(args, console).
# Only the chosen command is imported, which keeps start-up fast.
COMMANDS = {
    "serve": Text("学習アプリをブラウザーで開く", "open the study app in a browser"),
    "site": Text("学習アプリを 1 個の HTML ファイルに書く", "write the study app as one file"),
    "check": Text(
        "解答を図7 に入れて実行し、採点する", "judge answers to the exam by running them"
    ),
    "quiz": Text("設問や練習問題を 1 問ずつ出題する", "answer the exam's questions, or new ones"),
    "explain": Text("解説と図7 を読む", "read how to derive each answer, or Figure 7"),
    "tree": Text("図2 の探索木を描く", "draw the exam's search tree (Figure 2)"),
    "trace": Text("トレース表を作る", "make a trace table, or a page to step through"),
    "run": Text("擬似言語のプログラムを実行する", "run a program in IPA's pseudocode"),
    "choose": Text("選択問題の選択肢を実行して答えを選ぶ", "run every choice of a pasted question"),
    "translate": Text("擬似言語を Python に翻訳する", "translate pseudocode into literal Python"),
    "teach": Text("教員用のページをブラウザーで開く", "open the teacher's page in a browser"),
    "grade": Text("クラスの提出物を採点する", "grade a class's translations"),
    "task": Text("自分のプログラムから課題を作る", "make a task from a program of your own"),
    "starter": Text("課題のひな形を出力する", "print a task's skeleton to hand out"),
    "solve": Text("パズルの最短手順を求める", "find a shortest solution of a puzzle"),
    "census": Text("盤面の数を手数ごとに数える", "count a puzzle's boards by distance"),
    "tables": Text("solve が使う表を管理する", "list, build or clear the solver's tables"),
}


def main(argv: list[str] | None = None) -> int:
    replace_closed_streams()
    survive_any_encoding()
    arguments = [
        _half_width_option(argument) for argument in (sys.argv[1:] if argv is None else argv)
    ]
    console = Console(_language(arguments), "--json" in arguments)
    try:
        try:
            return _dispatch(arguments, console)
        except UserError as error:
            message = console.say(error_with_advice(error))
            console.tell(message)
            console.data(error.data(console.lang) | {"error": message})
            return error.status
        finally:
            console.write("", flush=True)
    except KeyboardInterrupt:
        console.tell(Text("中断しました。", "Interrupted."))
        return 130
    except OSError as error:
        console.tell(Text("入出力に失敗しました: {}", "Input or output failed: {}").fill(error))
        return 2


def _half_width_option(argument: str) -> str:
    """Turn an option typed in full width, such as －－ｌａｎｇ＝ｅｎ, into its usual form."""
    if argument.startswith(("－－", "ーー", "−−")):
        name, equals, value = argument[2:].replace("＝", "=", 1).partition("=")
        return "--" + normalise_keyword(name) + equals + value
    return argument


def _language(arguments: list[str]) -> str:
    """Find the language before parsing, because the parser's own help and errors need it."""
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if argument == "--lang":
            return normalise_keyword(following)
        if argument.startswith("--lang="):
            return normalise_keyword(argument.partition("=")[2])
    return default_language()


def _dispatch(arguments: list[str], console: Console) -> int:
    previous = ["", *arguments]
    positions = [
        index
        for index, argument in enumerate(arguments)
        if argument[:1] != "-" and previous[index] != "--lang"
    ]
    if not positions:
        text = f"bfs-lab {__version__}" if "--version" in arguments else console.say(_overview())
        console.write(text + "\n")
        return 0
    name = normalise_keyword(arguments.pop(positions[0]))
    if name not in COMMANDS:
        unknown = Text("{!r} というコマンドはありません。\n{}", "There is no command {!r}.\n{}")
        raise UserError(unknown.fill(name, _overview()))
    command = importlib.import_module(f".commands.{name}", __package__)
    parser = Parser(name, COMMANDS[name], command.EXAMPLES, console.lang)
    command.configure(parser)
    status: int = command.run(parser.parse_intermixed_args(arguments), console)
    return status


def _overview() -> Text:
    ja, en = (
        "".join(f"  {name:<11}{summary.say(lang)}\n" for name, summary in COMMANDS.items())
        for lang in ("ja", "en")
    )
    usage, example = (
        "bfs-lab COMMAND [--help] [--json] [--lang ja|en]",
        "bfs-lab solve knight b1-d5",
    )
    return Text(
        f"使い方: {usage}\n\n{ja}\n例: {example}", f"usage: {usage}\n\n{en}\nexample: {example}"
    )
