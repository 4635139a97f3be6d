import itertools
import re
import shlex

import pytest

from bfs_lab.text.width import width

from ...processes import ROOT

THREE_BY_THREE = "1 2 4 8 16 20 39 62 116 152 286 396 748 1024 1893 2512 4485 5638 9529 10878 "
THREE_BY_THREE += "16993 17110 23952 20224 24047 15578 14560 6274 3910 760 221 2"


@pytest.mark.parametrize(
    ("size", "layers"),
    [
        ("3x3", THREE_BY_THREE),
        ("２×３", "1 2 3 5 6 7 10 12 12 16 23 25 28 39 44 40 29 21 18 12 6 1"),
    ],
)
def test_sliding_layers(lab, size, layers):
    assert " ".join(map(str, lab("census", "sliding", size, "--json").json["layers"])) == layers


def test_two_by_four(lab):
    data = lab("census", "sliding", "2x4", "--json").json
    assert (data["states"], data["depth"], len(data["farthest"])) == (20_160, 36, 1)


def test_hexagram(lab):
    data = lab("census", "hexagram", "--json").json
    assert (data["states"], data["depth"], len(data["farthest"])) == (12_012, 30, 7)
    assert f" 17 1,116 {'█' * 50}\n" in lab("census", "hexagram").out


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("sliding 4x4", 3, "10,461,394,944,000"),
        ("sliding 4x4 --diameter", 3, "10,461,394,944,000"),
        ("sliding 999x999", 3, "998001!/2"),
        ("hexagram --start 1122330445566", 3, "97,297,200"),
        ("sliding 1x5", 2, "at least 2x2"),
        ("sliding three", 2, "like 3x3"),
        ("hexagram 3x3", 2, "takes no SIZE"),
    ],
)
def test_refusals(lab, arguments, status, cause):
    result = lab("census", *arguments.split())
    assert result.status == status
    assert cause in result.err


@pytest.mark.no_cover
@pytest.mark.parametrize(
    ("start", "classes", "diameter"),
    [("1111110222222", 520, 31), pytest.param("1111220223333", 6355, 37, marks=pytest.mark.slow)],
)
def test_the_hardest_stars(lab, start, classes, diameter):
    data = lab("census", "hexagram", "--diameter", "--start", start, "--json").json
    assert (data["classes"], data["diameter"]) == (classes, diameter)
    solved = lab("solve", "hexagram", "--start", data["start"], "--goal", data["goal"], "--json")
    assert solved.json["moves"] == diameter


@pytest.mark.slow
def test_the_pages_problems_take_their_moves(lab):
    page = (ROOT / "docs" / "hexagram.md").read_text("utf-8")
    rows = re.findall(r"\| (\d+) \| (\d{13}) \| (\d{13}) \|", page)
    solved = [
        lab("solve", "hexagram", "--start", a, "--goal", b, "--json").json for _, a, b in rows
    ]
    assert [result["moves"] for result in solved] == [int(row[0]) for row in rows] == [31, 37, 40]


def test_progress_fits_a_narrow_terminal(lab, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)
    lines = lab("census", "hexagram", "--diameter", "--lang", "ja").err.split("\r")
    assert any("探索" in line for line in lines) and max(map(width, lines)) < 30


@pytest.mark.parametrize(
    ("puzzle", "moves", "blanks"), [("hexagram", 31, 2), ("sliding 2x3", 21, 0)]
)
def test_the_command_that_the_diameter_offers_confirms_it(lab, puzzle, moves, blanks):
    shown = lab("census", *puzzle.split(), "--diameter").out
    assert f"diameter: {moves} moves" in shown and shown.count("□") == blanks
    assert lab(*shlex.split(shown.split("bfs-lab ")[1]), "--json").json["moves"] == moves
