"""Programs written against commit 7c20ff1 keep working, and the files that it wrote still open."""

import gzip
import importlib
import json
from functools import reduce
from pathlib import Path

import pytest

from bfs_lab.solver.tiles import cache
from bfs_lab.solver.tiles.plans import stages

from ..processes import ROOT
from . import surface

STORED = Path(__file__).parent / "format_1"
RELEASED = json.loads(Path(__file__).with_name("surface.json").read_text("utf-8"))


def takes_every_released_call(now, released):
    by_position = [each for each in released if each[0] != "*"]
    in_order = [each.strip("=") for each in now[: len(by_position)]] == [
        each.strip("=") for each in by_position
    ]
    bare = {each.strip("*=") for each in now}
    required = {each.strip("*") for each in now if each[-1] != "="}
    return (
        in_order
        and {each.strip("*=") for each in released} <= bare
        and required <= {each.strip("*") for each in released}
    )


@pytest.mark.parametrize("now", [["b", "a="], ["a"], ["a", "b"], ["a", "b=", "c"], ["a", "*b="]])
def test_a_broken_signature_is_noticed(now):
    assert takes_every_released_call(["a=", "b=", "*c="], ["a", "b="])
    assert not takes_every_released_call(now, ["a", "b="])


@pytest.mark.parametrize("module", RELEASED["modules"])
def test_names_and_parameters(module):
    for name, released in RELEASED["modules"][module].items():
        value = reduce(getattr, name.split("."), importlib.import_module(module))
        if released is not None:
            assert takes_every_released_call(surface.parameters(value), released), name


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_flags(command):
    assert set(RELEASED["flags"][command]) <= set(surface.flags(ROOT, command))


@pytest.mark.parametrize("call", RELEASED["json"])
def test_json_keys(call):
    assert set(RELEASED["json"][call]) <= set(surface.json_keys(ROOT, call))


def test_an_answer_file(lab):
    result = lab("check", "--file", STORED / "answers.txt", "--json")
    verdicts = {label: each["verdict"] for label, each in result.json["answers"].items()}
    others = {"イ": "wrong", "ウ": "equivalent", "エ": "equivalent"}
    assert verdicts == dict.fromkeys(["設問1", *"アオカキク"], "official") | others
    assert result.err == ""


@pytest.mark.no_cover
@pytest.mark.parametrize("task", ["exam", "hexagram", "knight"])
def test_a_rubric_keeps_its_weights(lab, tmp_path, task):
    rubric = STORED / f"{task}_rubric.txt"
    lines = [line.split() for line in rubric.read_text("utf-8").splitlines()[1:]]
    (tmp_path / "a.py").write_text("")
    (row,) = lab("grade", task, tmp_path / "a.py", "--rubric", rubric, "--json").json["submissions"]
    weights = {check["name"]: check["max_score"] for check in row["checks"] if check["max_score"]}
    assert weights == {words[0]: int(words[2]) for words in lines}


def test_a_solver_table_is_used_as_it_is(cache_folder, monkeypatch):
    (packed,) = STORED.glob("*.bfs-table.gz")
    content = gzip.decompress(packed.read_bytes())
    cache_folder.mkdir()
    (cache_folder / packed.stem).write_bytes(content)
    tables = cache.TableCache()
    patterns = {tables.path(p).name: p for stage in stages(4, 3, 11) for p in stage.patterns}
    built = cache.build_table(patterns[packed.stem], lambda done: None)
    monkeypatch.delattr(cache, "build_table")
    assert tables.get(patterns[packed.stem]) == content.partition(b"\n")[2] == built
