import runpy
import sys
from pathlib import Path

import pytest

from knight_checkio import checkio, solution


def test_the_self_check_passes(capsys):
    runpy.run_path(solution.__file__, run_name="__main__")
    assert "pass" in capsys.readouterr().out


def test_the_submission_needs_no_import_and_few_builtins(command):
    names = {"len": len, "int": int, "str": str}
    sandbox = {"__name__": "__main_checking__", "__builtins__": names}
    exec(command("knight_checkio", "--submission").out, sandbox)
    assert sandbox["checkio"]("a1-h8") == 6


def test_the_blogs_oddities_are_kept():
    assert checkio("b1?d55") == 2
    with pytest.raises(ValueError):
        checkio("B1-D5")


def test_an_emptied_queue_gives_zero():
    # A knight reaches every square of the board, so let parse() accept a ninth file.
    source = Path(solution.__file__).read_text("utf-8").replace('"abcdefgh"', '"abcdefghi"')
    names = {"__name__": "widened"}
    exec(compile(source, solution.__file__, "exec"), names)
    assert names["checkio"]("a1-i1") == 0


def visits(function, move):
    seen = []

    def listen(frame, event, value):
        if event == "return" and frame.f_code.co_name in ("get_next_positions", "get_path"):
            seen.append(value)

    sys.setprofile(listen)
    try:
        return function(move), seen
    finally:
        sys.setprofile(None)


def test_the_order_of_visits_is_the_blogs(sources):
    article = (sources / "knight_article.txt").read_text("utf-8")
    blog = {}
    exec(article[article.index("def checkio") : article.index("return 0") + 8], blog)
    for start in ("a1", "b1", "d4", "h7"):
        for goal in (file + rank for file in "abcdefgh" for rank in "12345678"):
            assert visits(checkio, f"{start}-{goal}") == visits(blog["checkio"], f"{start}-{goal}")
