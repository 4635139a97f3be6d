import json
import unicodedata

import pytest

from bfs_lab.grader.submissions import archives
from bfs_lab.grader.submissions.programs import candidate_programs
from bfs_lab.text.errors import UserError

from ..uploading import CODE, RECOGNISE, reading, zipped


@pytest.fixture
def find(tmp_path):
    """Read zips, and list each student's name with their programs or the reason for having none."""

    def run(*archives):
        paths = [tmp_path / f"zip{n}.zip" for n in range(len(archives))]
        for path, files in zip(paths, archives, strict=True):
            path.write_bytes(files if isinstance(files, bytes) else zipped(files))
        found = []
        with reading(*paths) as download:
            for student in download.students:
                try:
                    found.append((student.name, candidate_programs(student, RECOGNISE)))
                except UserError as error:
                    found.append((student.name, str(error)))
        return found

    return run


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("山田 太郎_12_assignsubmission_file_/k.py", "山田 太郎"),
        ("A_B C_12_assignsubmission_file/k.py", "A_B C"),
        ("Ann Lee_12_assignsubmission_file_k_1_2_3.py", "Ann Lee"),
        ("leeann_12_345_k.py", "leeann"),
        ("leeann_LATE_12_345_k-1.py", "leeann"),
        ("anon_Xy7_345_k.py", "anon_Xy7"),
        ("class/week 1/ann/src/k.py", "ann"),
        (unicodedata.normalize("NFD", "ごとう.py"), "ごとう"),
    ],
)
def test_layouts(find, path, name):
    other = "class/week 1/zed/k.py" if path.startswith("class") else "zed_1_2_k.py"
    found = dict(find({path: CODE, other: CODE, "__MACOSX/._k.py": "", ".DS_Store": ""}))
    assert found.keys() == {name, "zed"}
    assert found[name][0].files["__graded__.py"] == CODE


def test_cp932_names_whose_second_byte_is_a_backslash(find):
    data = zipped({"AABB/k.py": CODE, "z.py": CODE}).replace(b"AABB/", "表ソ\\".encode("cp932"))
    assert [name for name, _ in find(data)] == ["z", "表ソ"]


def test_every_student_is_listed_even_without_a_program(find):
    found = find(
        {
            "Same_1_assignsubmission_file_/a.py": CODE,
            "Same_1_assignsubmission_file_/b.py": CODE + "newer = True",
            "Same_2_assignsubmission_file_/work.zip": zipped({"w/k.py": CODE, "w/copy.py": CODE}),
            "Text_3_assignsubmission_onlinetext_/onlinetext.html": "",
            "Void_4_assignsubmission_file_/": "",
            "binary.py": b"\0\1",
            "book.ipynb": "{}",
            "long.py": "#" * 1_000_001,
        }
    )
    reasons = [
        result if isinstance(result, str) else ", ".join(program.shown for program in result)
        for _, result in found
    ]
    expected = [
        "a.py, Same_1_assignsubmission_file_/b.py",
        "work.zip/w/copy.py",
        "onlinetext.html",
        "No .py",
        "not text",
        "notebook",
        "limit",
    ]
    assert [part in reason for part, reason in zip(expected, reasons, strict=True)] == [True] * 7


def test_one_zip_for_each_student(find):
    found = find({"k.py": CODE}, {"k.py": "import helper\n" + CODE, "helper.py": ""}, b"not a zip")
    assert [name for name, _ in found] == ["zip0", "zip1", "zip2"]
    assert "helper.py" in found[1][1][0].files
    assert "does not open" in found[2][1]


def test_no_name_leads_out_of_the_scratch_folder(find):
    files = {
        "a/k.py": CODE,
        "a/../../up.py": "",
        "a/C:x.py": "",
        "/a/sub/abs.py": "",
        "b/k.py": CODE,
    }
    assert sorted(find(files)[0][1][0].files) == ["__graded__.py", "k.py", "sub/abs.py", "up.py"]


def test_a_notebooks_line_is_given_by_cell(find):
    cells = [
        {"cell_type": "code", "source": source} for source in ("a = 1\nb = 2", "c = 3\n" + CODE)
    ]
    (program,) = find({"a.ipynb": json.dumps({"cells": cells})})[0][1]
    assert program.place("__graded__.py", 4).en.startswith("cell 2 line 2: def checkio")


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_ZIP_BYTES"])
def test_zip_limits(lab, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(archives, limit, 1)
    (tmp_path / "c.zip").write_bytes(zipped({"a.py": CODE, "b.py": CODE}))
    assert lab("grade", "knight", tmp_path / "c.zip").status == 3


def test_one_huge_or_damaged_member_spoils_one_row(find, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 100)
    data = bytearray(zipped({"a.py": CODE, "b.py": CODE * 9, "c.py": CODE}))
    data[40] ^= 0xFF
    (_, damaged), (_, huge), (_, whole) = find(bytes(data))
    assert "Cannot read a.py" in damaged
    assert "over the limit" in huge
    assert [program.shown for program in whole] == ["c.py"]


def test_nothing_to_grade(lab, tmp_path):
    assert "no submission" in lab("grade", "knight", tmp_path).err
    assert lab("grade", "knight", tmp_path / "absent.py").status == 2
