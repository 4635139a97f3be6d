import builtins
from itertools import product

import pytest

from bfs_lab import api

from ..processes import ROOT

EACH_METHOD = pytest.mark.parametrize("method", ["formula", "bitboard", "bidirectional"])
SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]


def pasted(command, method, name="__main_checking__"):
    """As CheckiO runs it, and with no module at all."""
    allowed = {k: v for k, v in vars(builtins).items() if k not in ("open", "input", "__import__")}
    names = {"__name__": name, "__builtins__": allowed}
    text = command("knight_checkio", "--submission", "--method", method).out
    exec(compile(text, ROOT / "knight_checkio" / f"{method}.py", "exec"), names)
    return names["checkio"]


@pytest.fixture(scope="module")
def shortest():
    moves = map("-".join, product(SQUARES, repeat=2))
    return {move: api.solve("knight", move).moves for move in moves}


@EACH_METHOD
def test_the_pasted_text_agrees_with_the_solver_on_all_pairs(command, method, shortest, capsys):
    checkio = pasted(command, method)
    assert not capsys.readouterr().out
    assert {move: checkio(move) for move in shortest} == shortest


@EACH_METHOD
def test_the_self_check_passes(command, method, capsys):
    pasted(command, method, "__main__")
    assert "pass" in capsys.readouterr().out


@EACH_METHOD
def test_a_method_answers_a_move(command, method):
    assert command("knight_checkio", "H1-G2", "--method", method.upper()) == (0, "4\n", "")


def test_the_default_is_the_blogs(command):
    text = command("knight_checkio", "--submission").out
    assert "get_path" in text
    assert text == command("knight_checkio", "--submission", "--method", "blog").out
