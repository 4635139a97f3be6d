"""Define the options that say how to read a program, for every command that takes one."""

import re
import unicodedata
from argparse import Namespace
from typing import Any

from ...api import CONTAINERS, DIVISIONS
from ...text.errors import UserError
from ...text.files import read_bytes
from ...text.language import Text
from ...text.paths import without_tilde
from ...text.words import normalise_keyword, unquoted
from .parser import Parser


def add_reading_options(parser: Parser) -> None:
    parser.add_number(
        "--base",
        Text("配列の最初の要素番号", "the index of an array's first element"),
        0,
        1,
        metavar="0|1",
    )
    parser.add(
        "--division",
        Text(
            "整数どうしの ÷ の結果（integer は商、real は実数）",
            "what ÷ gives for two integers: the integer quotient, or a real number",
        ),
        choices=DIVISIONS,
    )
    reading = Text(
        "読み方が二つある所で、どちらかを選ぶ（複数可）。例: negative=toward-zero",
        "pick one of two readings, such as negative=toward-zero (repeatable)",
    )
    parser.add_repeatable("--reading", "TOPIC=READING", reading, dest="readings")
    kinds = Text("クラス名を {} のどれかに結び付ける", "bind a class's name to one of {}").fill(
        ", ".join(CONTAINERS)
    )
    parser.add_repeatable("--class", "NAME=KIND", kinds, dest="classes", type=str)
    parser.add_repeatable(
        "--record",
        "'NAME(MEMBER, ...)'",
        Text("メンバ変数だけのクラスを宣言する", "declare a class that has only member variables"),
    )
    value = Text("変数に値を与える（複数可）", "give a variable its value (repeatable)")
    parser.add_repeatable("--set", "NAME=VALUE", value, dest="values")
    meaning = Text(
        "関数・メソッド・語句の意味を擬似言語で与える（複数可）",
        "give a function, a method or a phrase its meaning, in pseudocode (repeatable)",
    )
    parser.add_repeatable("--define", "PHRASE=MEANING", meaning, dest="definitions")
    extra_file = Text(
        "手続や定義を書いたファイルを加える（複数可）",
        "add a file of procedures and definitions (repeatable)",
    )
    parser.add_repeatable("--with", "FILE", extra_file, dest="texts", type=str)


def program_arguments(args: Namespace, *other_files: str | None) -> dict[str, Any]:
    """Return the program, its calls and how to read it, as keyword arguments for the library."""
    return reading_arguments(args, *other_files) | {
        "text": read_bytes(without_tilde(args.file)),
        "call": args.call,
        "name": "stdin" if args.file == "-" else args.file,
    }


def reading_arguments(args: Namespace, *other_files: str | None) -> dict[str, Any]:
    """Return the reading options as keyword arguments for the library."""
    if [args.file, *other_files, *args.texts].count("-") > 1:
        raise UserError(
            Text("標準入力（-）は一度しか読めません。", "Only one file can be stdin (-).")
        )
    return {
        "base": args.base,
        "division": args.division,
        "readings": args.readings,
        "values": args.values,
        "definitions": args.definitions,
        "texts": {name: read_bytes(without_tilde(name)) for name in args.texts},
        "classes": dict(map(_class_binding, args.classes)),
        "records": args.record,
    }


def _class_binding(text: str) -> tuple[str, str]:
    name, _, kind = unicodedata.normalize("NFKC", unquoted(text)).partition("=")
    if (
        not re.fullmatch(r"[A-Za-z_]\w*", name.strip(), re.ASCII)
        or normalise_keyword(kind) not in CONTAINERS
    ):
        message = Text(
            "--class {!r} は 名前=種類 の形にします。種類: {}",
            "--class {!r} is not NAME=KIND. The kinds are {}.",
        )
        raise UserError(message.fill(text, ", ".join(CONTAINERS)))
    return name.strip(), normalise_keyword(kind)
