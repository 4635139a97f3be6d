import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from hexagram_port import slide_star, slide_star_max
from hexagram_port.c_library import CArray, memcpy, zeros

from ..processes import ROOT, python

PROGRAMS = pytest.mark.parametrize(
    ("name", "port", "arguments"),
    [("slide_star", slide_star, []), ("slide_star_max", slide_star_max, ["max"])],
)


def untimed(output):
    # Windows ends lines with CR LF, in C as in Python.
    return re.sub("時間 [0-9]+ ".encode(), "時間 0 ".encode(), output.replace(b"\r\n", b"\n"))


def recorded(name):
    return (Path(__file__).parent / "c_output" / f"{name}.txt").read_bytes()


@PROGRAMS
def test_stdout_equals_the_recorded_c_output(name, port, arguments):
    assert untimed(python("-m", "hexagram_port", *arguments).stdout) == recorded(name)


@PROGRAMS
def test_the_record_equals_the_compiled_c(name, port, arguments, sources, tmp_path):
    compiler = shutil.which("cc") or shutil.which("gcc") or pytest.skip("needs a C compiler")
    subprocess.run([compiler, "-o", tmp_path / name, sources / f"{name}.c"], check=True)
    assert untimed(subprocess.check_output([tmp_path / name])) == recorded(name)


@PROGRAMS
def test_every_c_function_and_global_is_ported(name, port, arguments, sources):
    text = (sources / f"{name}.c").read_text("utf-8")
    functions = re.findall(r"^(?:void|int) (\w+)\(", text, re.MULTILINE)
    others = re.findall(r"^(?:#define|(?:const )?char|int) (\w+)[\[ ][^=]", text, re.MULTILINE)
    assert [n for n, v in vars(port).items() if n in functions and callable(v)] == functions
    assert len(others) > 12
    assert set(others) <= set(vars(port))


@PROGRAMS
@pytest.mark.no_cover
def test_a_second_run_in_one_process_is_the_same(name, port, arguments, capsys):
    for _ in range(2):
        assert port.main() == 0
        assert untimed(capsys.readouterr().out.encode()) == recorded(name)


def test_search_prints_nothing_when_the_two_ends_never_meet(monkeypatch, capsys):
    # Every real pair meets, so cut the star down to one edge.
    edge = {6: [2, -1], 2: [6, -1]}
    monkeypatch.setattr(slide_star, "adjacent", edge)
    slide_star.init()
    slide_star.search()
    assert capsys.readouterr().out == ""


def test_max_counts_what_it_can_reach(monkeypatch, capsys):
    monkeypatch.setattr(slide_star_max, "adjacent", {6: [2, 10, -1], 2: [6, -1], 10: [6, -1]})
    slide_star_max.main()
    output = capsys.readouterr().out
    assert output.startswith("総数 3 個\n")
    assert "最長手数 1 手、総数 2 個\n" in output


def test_no_index_wraps():
    with pytest.raises(IndexError):
        slide_star.state[-1]
    with pytest.raises(IndexError):
        slide_star.state[0][-1] = 1
    with pytest.raises(IndexError):
        memcpy(zeros(2), CArray([1, 2, 3]), 3)


@PROGRAMS
def test_hash_values_run_from_0_to_12011(name, port, arguments):
    port.init()
    assert port.hash_value([0] + [2] * 6 + [1] * 6) == 0
    assert port.hash_value([1] * 6 + [2] * 6 + [0]) == 12011


@pytest.mark.parametrize("port", [slide_star, slide_star_max])
def test_adjacent_is_padded_with_zeros_as_in_c(port):
    assert [*port.adjacent[0]] == [2, 3, -1, *[0] * 10]
    assert {len(row) for row in port.adjacent} == {13}


def test_the_worked_hash_in_the_docs_is_the_running_codes(monkeypatch):
    slide_star.init()
    table, rows = slide_star.comb_table, []

    class Watched:
        def __getitem__(self, n):
            now = sys._getframe(1).f_locals
            added = table[n][now["r"]]
            rows.append(f"| {now['i']} | {n} | {now['r']} | {added} | {now['value'] + added} |\n")
            return table[n]

    monkeypatch.setattr(slide_star, "comb_table", Watched())
    assert slide_star.hash_value([*map(int, "2121120112212")]) == 5862
    assert f"---|\n{''.join(rows)}\n" in (ROOT / "docs" / "hexagram.md").read_text("utf-8")
