"""Decide where statements end. One may span several lines, and one line may hold several."""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from ..japanese import inflection, lexicon
from .source import KEYWORDS, UNKNOWN, Token

_OPERATORS = {*"←+×÷∧∨⊕", "and", "or", "mod"}
_CANNOT_END_A_LINE = {*_OPERATORS, *"-,:をにとのがで", "から", "より", "かつ", "または"}
_BLOCK_WORDS = {*KEYWORDS, "○"} - _OPERATORS
_TYPES = {"整数", "実数", "文字", "文字列", "論理"}
_OPENING_PAIRS = {("処理", "を"), ("結果", "と"), ("文字コード", "が")}
_MOST_AHEAD = 200  # how many tokens of the next line are examined


def statement_lines(tokens: list[Token]) -> list[Token]:
    """Return the tokens with exactly one newline after each statement, and none elsewhere."""
    return list(_split_statements(_join_wrapped_lines(tokens)))


def _join_wrapped_lines(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for place, token in enumerate(tokens):
        if token.kind != "newline":
            kept.append(token)
        elif kept and tokens[place + 1].kind != "newline":
            ahead = tokens[place + 1 : place + _MOST_AHEAD]
            next_line = [*takewhile(lambda later: not later.ends_line, ahead)]
            if not _continues(kept[-1], next_line):
                kept.append(token)
    return kept


def _continues(last: Token, line: list[Token]) -> bool:
    """Decide whether `line` continues the statement whose latest token is `last`."""
    words = [token.word for token in line]
    if not words or words[0] in _BLOCK_WORDS:
        return False
    if last.word in ("+", "-") and last.source.text[last.start - 1] == last.source.text[last.start]:
        return False  # i++
    if last.word in _CANNOT_END_A_LINE and (last.kind != "name" or not last.lemma):
        return not (last.word == "←" and "←" in words)  # then a blank was lost after the ←
    if words[0] == "-":  # only a statement that prints can begin with a minus
        return "出力" not in words
    if not last.is_letter and words[0] in _verbs() and words[0] not in ("増やす", "減らす"):
        return False  # a verb can only continue after a particle, or after an amount to add
    if tuple(words[:2]) in _OPENING_PAIRS and last.word != "繰返し":
        return False
    is_word = line[0].kind == "mark" and line[0].lemma not in ("", UNKNOWN)
    continues_phrase = is_word and words[0] not in _openers() and words[1:2] != ["("]
    return words[0] in _OPERATORS or continues_phrase


@cache
def _openers() -> set[str]:
    return {lemma for _, lemma in inflection.entries(lexicon.OPENERS)}


@cache
def _verbs() -> set[str]:
    tables = (lexicon.VOWEL_VERBS, lexicon.CONSONANT_VERBS)
    return {lemma for table in tables for _, lemma in inflection.entries(table)}


def _split_statements(tokens: list[Token]) -> Iterator[Token]:
    """Start a new line at a semicolon or a full stop, and before a declaration."""
    depth, last = 0, "\n"
    for place, token in enumerate(tokens):
        word = token.word
        depth += token.depth_change
        if word == ";" or (word == "。" and tokens[place + 1].kind != "end"):
            token, word = token._replace(kind="newline", text="\n"), "\n"
        elif (
            word in _TYPES
            and not depth
            and last not in ("\n", ":", "○", "手続", "大域", "定数", "function")
            and _declares(tokens, place)
        ):
            yield token._replace(kind="newline", text="\n", lemma="")
        if word != "\n" or last != "\n":
            yield token
        last = word


def _declares(tokens: list[Token], place: int) -> bool:
    words = (token.word for token in tokens[place + 1 : place + 9])
    return next((word for word in words if word not in ("型", "の", "配列", "二次元")), "") == ":"
