import os

import pytest

from bfs_lab.text.errors import LimitError, UserError
from bfs_lab.text.files import decode, excel_csv, read_text, write_whole
from bfs_lab.text.width import table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, ending):
    assert decode(f"表ソ{ending}①{ending}".encode(encoding), "f") == "表ソ\n①\n"


def test_binary_and_oversized_files_are_refused(tmp_path):
    with pytest.raises(UserError, match="not text"):
        decode(b"PK\3\4\0\0", "f")
    (tmp_path / "f").write_text("x" * 11)
    with pytest.raises(LimitError):
        read_text(tmp_path / "f", 10)


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    def pieces():
        yield "new"
        raise KeyboardInterrupt

    write_whole(tmp_path / "f", "old")
    with pytest.raises(KeyboardInterrupt):
        write_whole(tmp_path / "f", pieces())
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("f", "old")]


@pytest.mark.skipif(os.name == "nt", reason="links need rights on Windows")
def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "f")
    write_whole(tmp_path / "link", "text")
    assert (tmp_path / "f").read_text() == "text"


def test_no_csv_cell_can_run_as_a_formula():
    assert excel_csv([["=1+1", " @a", -1, "a\x1b"]]) == "\ufeff'=1+1,' @a,-1,a\\x1b\r\n"


def test_wide_characters_line_up():
    assert table([["名前", 1], ["a", 10]], right=[1]) == ["名前   1", "a     10"]
