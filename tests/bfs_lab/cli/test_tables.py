from concurrent.futures import ThreadPoolExecutor

import pytest

from bfs_lab.solver.tiles import cache

from ...processes import python

HARD = ["solve", "sliding", "05321/94876", "--json"]


@pytest.fixture(autouse=True)
def small_tables_are_kept(monkeypatch):
    monkeypatch.setattr(cache, "_MIN_SAVED_SIZE", 1000)


def validity(lab):
    return [table["valid"] for table in lab("tables", "--json").json["tables"]]


def test_build_list_and_clear(lab, cache_folder):
    assert lab("tables", "build", "3x3").status == 0
    assert validity(lab) == [True, True]
    (cache_folder / "notes.txt").touch()
    (cache_folder / ".bfs-lab-1.part").touch()
    assert "Removed 3" in lab("tables", "clear").err
    assert [path.name for path in cache_folder.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-9],
        lambda data: data[:-1] + b"\x63",
        lambda data: data.replace(b"table 1", b"table 0"),
        lambda data: b"",
    ],
)
def test_a_damaged_table_is_rebuilt(lab, cache_folder, damage):
    lab("tables", "build", "3x3")
    path = min(cache_folder.iterdir())
    path.write_bytes(damage(path.read_bytes()))
    assert "damaged" in lab("tables").out
    assert lab("solve", "sliding", "867/254/391", "--json").json["moves"] == 31
    assert validity(lab) == [True, True]


def test_a_cache_that_cannot_be_written_still_gives_an_answer(lab, cache_folder):
    cache_folder.write_text("a file, which stops root too")
    result = lab("solve", "sliding", "867/254/391", "--json")
    assert (result.json["moves"], result.err.count("will not be kept")) == (31, 1)
    assert lab("tables", "build", "3x3").status == 2


def test_two_processes_may_build_at_once(lab):
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: python("-m", "bfs_lab", "tables", "build", "2x5"), range(2)))
    assert [(run.returncode, run.stderr) for run in runs] == [(0, b"")] * 2
    assert set(validity(lab)) == {True}


def test_an_easy_board_builds_no_large_table(cache_folder):
    assert (
        python(
            "-m", "bfs_lab", "solve", "sliding", "5 1 2 4/9 6 3 8/13 10 7 11/0 14 15 12"
        ).returncode
        == 0
    )
    assert not cache_folder.exists()


def test_a_hard_board_climbs_to_better_tables(lab):
    assert lab(*HARD).json["moves"] == 55  # the farthest that any 2×5 board is


def test_the_default_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("BFS_LAB_CACHE")
    monkeypatch.setattr("sys.platform", "win32")
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    assert cache.cache_folder() == tmp_path / "bfs-lab"


def test_refusals(lab):
    assert (lab("tables", "build", "9x9").status, lab("tables", "clear", "4x4").status) == (3, 2)
