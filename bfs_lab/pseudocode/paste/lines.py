"""Decide where statements end: a line may run on, and copying may have run two together."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from .source import UNKNOWN, Token

_OPERATORS = {*"←+×÷∧∨⊕", "and", "or", "mod"}
_WANTS_MORE = {*_OPERATORS, *"-,:をにとのがで", "から", "より", "かつ", "または"}
_BLOCK_WORDS = {
    "if",
    "elseif",
    "else",
    "endif",
    "while",
    "endwhile",
    "do",
    "for",
    "endfor",
    "return",
    "○",
}
_TYPES = {"整数", "実数", "文字", "文字列", "論理"}
_MOST_AHEAD = 200  # tokens of the next line


def statement_lines(tokens: list[Token]) -> list[Token]:
    """With one newline after each statement, and no other."""
    return list(_parted(_joined(tokens)))


def _joined(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for place, token in enumerate(tokens):
        if token.kind != "newline":
            kept.append(token)
        elif kept and tokens[place + 1].kind != "newline":
            ahead = takewhile(
                lambda each: each.kind not in ("newline", "end"),
                tokens[place + 1 : place + _MOST_AHEAD],
            )
            if not _runs_on(kept[-1], [*ahead]):
                kept.append(token)
    return kept


def _runs_on(last: Token, line: list[Token]) -> bool:
    words = [token.word for token in line]
    if not words or words[0] in _BLOCK_WORDS:
        return False
    if last.word in _WANTS_MORE and (last.kind != "name" or not last.lemma):
        return not (last.word == "←" and "←" in words)  # there, a blank has vanished
    if words[0] == "-":  # only a statement that prints can begin with a minus
        return "出力" not in words
    if not last.is_letter and words[0] in _verbs() and words[0] not in ("増やす", "減らす"):
        return False  # a verb follows a particle, or an amount that it adds
    is_word = line[0].kind == "mark" and line[0].lemma not in ("", UNKNOWN)
    return words[0] in _OPERATORS or (
        is_word and words[0] not in _openers() and words[1:2] != ["("]
    )


@cache
def _openers() -> set[str]:
    from ..japanese import inflection, lexicon

    return {lemma for _, lemma in inflection.entries(lexicon.OPENERS)}


@cache
def _verbs() -> set[str]:
    from ..japanese import inflection, lexicon

    tables = (lexicon.VOWEL_VERBS, lexicon.CONSONANT_VERBS)
    return {lemma for table in tables for _, lemma in inflection.entries(table)}


def _parted(tokens: list[Token]) -> Iterator[Token]:
    """A semicolon ends a statement, and a declaration begins one."""
    depth, last = 0, "\n"
    for place, token in enumerate(tokens):
        word = token.word
        depth += (word in ("(", "[", "{")) - (word in (")", "]", "}"))
        if word == ";" or (word == "。" and tokens[place + 1].kind != "end"):
            token, word = token._replace(kind="newline", text="\n"), "\n"
        elif (
            word in _TYPES
            and not depth
            and last not in ("\n", ":", "○", "手続", "大域", "function")
            and _declares(tokens, place)
        ):
            yield token._replace(kind="newline", text="\n", lemma="")
        if word != "\n" or last != "\n":
            yield token
        last = word


def _declares(tokens: list[Token], place: int) -> bool:
    words = (token.word for token in tokens[place + 1 : place + 9])
    return next((word for word in words if word not in ("型", "の", "配列", "二次元")), "") == ":"
