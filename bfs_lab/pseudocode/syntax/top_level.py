"""Decide where a procedure ends and top-level statements begin, since the notation has no mark."""

from itertools import pairwise, takewhile

from ..paste.source import Token
from . import tree
from .tree import walk

_HEADINGS = ("function", "procedure", "手続")
_RETURNS = ("return", "返す", "endfunction", "endprocedure")


def begins_top_level(
    tokens: list[Token], place: int, procedure: tree.Procedure, body: tree.Block, is_indented: bool
) -> bool:
    """Test the statement at `place`, which follows `body` and is in none of its blocks."""
    heading, token = procedure.at, tokens[place]
    has_returned = bool(body) and isinstance(body[-1], tree.Return)
    if token.indent > heading.indent or not (body or is_indented):
        return False
    gap = _empty_lines(tokens[place - 2], token)
    if not (is_indented or has_returned or gap):
        return False
    end = next(n for n in range(place, len(tokens)) if _ends_procedure(tokens, n))
    rest = tokens[place:end]
    if any(later.word in _RETURNS for later in rest):
        return False
    if is_indented and (gap or has_returned):
        return True
    # Copying may lose indentation, so the statements themselves must show that they are outside.
    if _uses_variables(rest, procedure):
        return False
    calls = {
        n: a.text for n, (a, b) in enumerate(pairwise(rest)) if a.is_identifier and b.word == "("
    }
    own_call = next((n for n, name in calls.items() if name == heading.text), None)
    if has_returned or own_call is None:
        return has_returned and bool(calls)
    if is_indented and procedure.parameters:
        return True
    # Inside the procedure, this call of itself would never end.
    can_end = any(isinstance(node, tree.Return) for node in walk(body)) or any(
        earlier.word in ("if", "while", "for") for earlier in rest[:own_call]
    )
    return not can_end and (is_indented or _empty_lines(heading, rest[own_call]) == gap)


def _ends_procedure(tokens: list[Token], place: int) -> bool:
    token = tokens[place]
    if token.word not in _HEADINGS or not tokens[place - 1].ends_line:
        return token.kind == "end" or token.word == "○"
    line = takewhile(lambda later: not later.ends_line, tokens[place:])
    return not any(later.word in ("呼び出す", "出力", "抜ける") for later in line)


def _empty_lines(first: Token, last: Token) -> int:
    source, count = last.source.host, 0
    for number in range(first.line + 1, last.line):
        start = source.code_starts.get(number)
        if start is None:  # The line is inside a comment.
            continue
        if number not in source.figure_numbers:
            start = source.text.rfind("\n", 0, start) + 1
        count += not source.text[start : source.text.find("\n", start)].strip()
    return count


def _uses_variables(rest: list[Token], procedure: tree.Procedure) -> bool:
    """Test whether the tokens use one of the procedure's variables without declaring their own."""
    own = {variable.at.text for variable in procedure.variables}
    own -= {b.text for a, b in pairwise(rest) if a.word == ":"}
    return any(token.kind == "name" and token.text in own for token in rest)
