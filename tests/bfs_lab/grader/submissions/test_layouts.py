"""No student is merged, lost or invented."""

import random
from contextlib import ExitStack

import pytest

from bfs_lab import api
from bfs_lab.api.grade import LAYOUTS
from bfs_lab.grader.classroom.identity import identify
from bfs_lab.grader.submissions import archives, folders, layouts
from bfs_lab.grader.submissions.downloads import read_download
from bfs_lab.grader.submissions.programs import candidate_programs

from ..uploading import CODE, RECOGNISE, SAMPLES, answer, notebook, reading, write_folder, zipped

USER, MOVES = "from moves import JUMPS\n" + CODE, "JUMPS = []\n"
# For each sample, its layout, then each student as name:id:number of files.
STUDENTS = {
    "canvas_quiz_upload": "canvas|aaann:101:1|bbbo:102:1",
    "canvas_resubmitted_helper": "canvas|aaann:101:2|bbbo:102:2",
    "canvas_text_and_link": "canvas|aaann:101:1|bbbo:102:1|cccy:103:1",
    "classroom_identical_answers_merge": "plain|ex_03_2401001_ann::1|ex_03_2401002_bo::1|ex_03_2401003_cy::1",
    "classroom_same_stem": "plain|knight.ipynb::1|knight.pdf::1|knight.py::1",
    "classroom_task_number_and_student_number": "plain|kadai_3_2401001_ann::1|kadai_3_2401002_bo::1|kadai_3_2401003_cy::1",
    "drive_colab_no_extension": "plain|架空 一郎 - 課題3::1|架空 二郎 - 課題3::1|課題3.ipynb のコピー::1",
    "forms_upload": "forms|Ann Aa::2|Bo Bb::1",
    "gradescope_export": "gradescope|submission_901:901:1|submission_902:902:1",
    "macos_nfd": "plain|ぱんだ::1|ダミー ばなな::1",
    "manaba_folders": "manaba|2401001:u001:1|2401002:u002:1",
    "manaba_one_folder": "manaba|2401001:u001:2|2401002:u002:2",
    "moodle_groups_flat": "moodle|A班:7:1|デフォルトグループ::2",
    "moodle_groups_folders": "moodle|A班:7:1|B班:8:1",
    "moodle_other_plugin": "moodle|Ann Aa:101:2",
    "moodle_py_and_ipynb": "moodle|Ann Aa:101:2|Bo Bb:102:2",
    "moodle_py_beside_broken_zip": "moodle|Ann Aa:101:2|Bo Bb:102:1",
    "moodle_venv_named_env": "moodle|Ann Aa:101:1|Bo Bb:102:1",
    "numbers_as_names": "plain|0012345::1|1-2::1|24E101::1",
    "same_name_and_odd_names": 'moodle|=1+1:103:1|O\'Neil, "Q":104:1|架空 一郎:101:1|架空 一郎:102:1',
    "teams_versions": "teams|Ann Aa::1|Bo Bb::2|Cy Cc::2",
    "teams_whole_library": "teams|Ann Aa::1|Bo Bb::1",
    "unicode_path_field": "plain|김가::1|이나::1|𠮷田::1",
}


def files_of(student):
    return [entry for entry in student.entries if entry.read]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("downloads/*")), ids=lambda path: path.stem)
def test_the_students_of_each_sample(path):
    with reading(path) as download:
        rows = [
            f"{student.name}:{student.id}:{len(files_of(student))}" for student in download.students
        ]
        assert "|".join([download.layout, *rows]) == STUDENTS[path.stem]
        for student in download.students:
            if not files_of(student)[0].shown.endswith((".pdf", ".html")):
                assert len(candidate_programs(student, RECOGNISE)) == 1


@pytest.fixture(params=["zip", "folder"])
def read(request, tmp_path):
    """Read files as a zip or a folder. Given a list of names, each gets a different answer."""

    def run(files, layout=None):
        if isinstance(files, list):
            files = {name: answer(name) for name in files}
        if request.param == "zip":
            (path := tmp_path / "all.zip").write_bytes(zipped(files))
        else:
            path = write_folder(tmp_path / "all", files)
        with reading(path, layout=layout) as download:
            return download

    return run


def names(download):
    return [student.name for student in download.students]


@pytest.mark.parametrize(
    "files",
    [
        ["2_1_15_a.py", "2_1_16_b.py"],
        ["ex_3_2401001_k.py", "ex_3_2401002_k.py"],
        ["ex_3_2401001_a.py", "ex_3_2401002_b.py", "kadai_1_2401003_c.py"],
        ["a_1_15_taro.py", "a_1_16_hana.py", "b_2_17_taro.py"],
        ["anon_kadai_ann.py", "anon_kadai_bo.py"],
        ["kadai@2025@ann.py", "kadai@2025@bo.py"],
        ["Ann - Knight.py", "Bo - Knight.py"],
    ],
)
def test_names_that_only_look_like_a_platforms(read, files):
    download = read(files)
    assert (download.layout, names(download)) == ("plain", [name[:-3] for name in files])
    assert "could merge" in download.notes[0].en


@pytest.mark.parametrize(
    ("files", "layout", "expected"),
    [
        (["kadai_2025_04_18/a.py", "kadai_2025_04_18/b.py"], "plain", "a b"),
        (["submission_1/a.py", "submission_1/b.py"], "plain", "a b"),
        (["me@school/a.py", "me@school/b.py"], "plain", "a b"),
        (["k.py", "k (1).py"], "plain", "k k_(1)"),
        (["24001.py", "24001 (1).py", "24001_v2.py", "24002.py"], "plain", "24001 24002"),
        (["24001_a.py", "24001_a_再提出.py", "24002_b(修正版).py", "24002_b.py"], "plain", "24001_a 24002_b"),
        (["1組/01_a.py", "1組/02_b.py", "2組/01_c.py"], "plain", "01_a 01_c 02_b"),
        (["aa_11_901_k.py", "bb_12_902_k.py", "o'neil_13_904_k.pdf"], "canvas", "aa bb o'neil"),
        (["CS10101.py", "CS10101 (1).py"], "plain", "CS10101 CS10101_(1)"),
        (["a.py", "a_report.pdf", "b_report.pdf"], "plain", "a b_report"),
        (["x/a.py", "x/b.py", "c.pdf"], "plain", "a b c"),
        (["test_a.py", "test_b.py"], "plain", "test_a test_b"),
        (["a/old.py", "a/new.py", "b/k.py"], "plain", "a b"),
        (["1組/a.py", "1組/b.py", "2組/a.py", "2組/c.py"], "plain", "1組/a 2組/a b c"),
        (["x/24001/k.py", "x/24002/k.py", "model.py"], "plain", "24001 24002 model"),
        (["x/a_101_1_k.py", "x/b_102_2_k.py", "y/c_103_3_k.py", "y/d_104_4_k.py"], "canvas", "a b c d"),
        (["a_101_1_k.py", "a_101_2_try.py", "b_102_3_main.py"], "canvas", "a b"),
        ([". A_1_assignsubmission_file/k.py", "late.py"], "moodle", "._A late"),
        (["提出済みのファイル/a/課題/バージョン 1/k.py"], "teams", "a"),
        (["Q (File responses)/k - a.py", "Q (File responses)/b.py", "Q (File responses)/c.py"], "forms", "a b c"),
        (["a/Version 1/k.py", "a/Version 2/k.py"], "single", "a"),
        ({"k - a.py": USER, "moves - a.py": MOVES, "k - b.py": CODE}, "forms", "a b"),
        ({"a.py": USER, "moves.py": MOVES, "b.py": CODE}, "plain", "a b"),
        ({"a.py": "import random\n" + CODE, "random.py": "print(1)"}, "plain", "a random"),
        ({"a.py": CODE, "a.ipynb": notebook(CODE), "a.pdf": "", "b.docx": ""}, "plain", "a b"),
        ({"a.py": CODE, "b.py": CODE, "run.py": "import a, b"}, "plain", "a b run"),
        ({"a.py": CODE, "b.py": CODE, "__init__.py": ""}, "plain", "__init__ a b"),
        ({"a/.DS_Store": "", "b/k.py": CODE}, "plain", "a b"),
        ({"README.md": "", "名簿.xlsx": "", "w/a.py": CODE, "w/b.py": CODE}, "plain", "a b"),
        ({"week3.zip": zipped({"a.py": CODE, "b.py": CODE})}, "plain", "a b"),
        ({"k.py": "from queue import Q\n" + CODE, "queue.py": "class Q: ..."}, "single", "all"),
        ({"src/p/k.py": CODE, "tests/test_k.py": "", "pyproject.toml": ""}, "single", "all"),
        ({"k.py": CODE + "open('table.txt')", "table.txt": "1"}, "single", "all"),
    ],
)  # fmt: skip
def test_whole_downloads(read, files, layout, expected):
    download = read(files)
    found = " ".join(name.replace(" ", "_") for name in names(download))
    assert (download.layout, found) == (layout, expected)


def test_the_teacher_may_choose_the_layout(read):
    files = ["ex_3_2401001_a.py", "ex_3_2401002_b.py"]
    found = {layout: names(read(files, layout)) for layout in ("canvas", "classroom", "single")}
    assert found == {"canvas": ["ex"], "classroom": [n[:-3] for n in files], "single": ["all"]}
    assert LAYOUTS == layouts.LAYOUTS


def test_an_environment_is_passed_over_and_counts_for_no_limit(read, monkeypatch):
    for module in (archives, folders):
        monkeypatch.setattr(module, "MAX_FILES", 5)
    environment = ["pyvenv.cfg", "bin/activate_this.py", *(f"lib/m{n}.py" for n in range(9))]
    files = {f"{place}/{name}": "" for place in ("tools", "a/e", "b") for name in environment}
    download = read(files | {"a/k.py": CODE, "b/k.py": CODE})
    assert (names(download), download.files, len(download.passed_over)) == (["a", "b"], 2, 9)


def test_the_latest_version_with_what_it_needs(read):
    files = {
        "a/K/Version 9/k.py": CODE,
        "a/K/Version 9/moves.py": MOVES,
        "a/K/Version 10/final.py": USER,
        "b/K/Version 1/k.py": CODE,
        "b/K/Version 2/report.pdf": "",
        "c/K/k.py": CODE,
        "c/K/k 1.py": answer(1),
    }
    files = {f"Submitted files/{name}": text for name, text in files.items()}
    download = read(files | {"Working files/d/K/k.py": CODE})
    assert [
        (sorted(entry.parts[-1] for entry in files_of(student)), len(student.review))
        for student in download.students
    ] == [(["final.py", "moves.py"], 0), (["k.py", "report.pdf"], 1), (["k 1.py"], 0), ([], 1)]
    assert len(download.passed_over) == 3


def test_gradescope_names_its_submitters(read):
    metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: Ann Aa\n    :sid: '7'\n  :results:\n    tests:\n    - :name: x\n"
    files = {"submission_metadata.yml": metadata, "submission_1/k.py": CODE}
    assert names(read(files)) == ["Ann Aa"]


def test_files_named_one_by_one(tmp_path):
    files = {"a.py": USER + "open('t.csv')", "moves.py": MOVES, "b.py": CODE, "README.md": ""}
    write_folder(tmp_path, files | {"t.csv": "1"})
    with reading(tmp_path / "a.py") as download:
        (program,) = candidate_programs(download.students[0], RECOGNISE)
    assert ([*program.files], program.data) == (
        ["__graded__.py", "a.py", "moves.py"],
        {"t.csv": b"1"},
    )
    with reading(*tmp_path.glob("*.*")) as download:
        assert (sorted(names(download)), len(download.passed_over)) == (["a", "b"], 1)


def test_grading_again_beside_the_last_reports(lab, tmp_path):
    folder = write_folder(tmp_path / "class", {"ex_3_1_a.py": CODE, "ex_3_2_b.py": CODE})
    flags = {"--csv": "m.csv", "--html": "m.html", "--junit": "m.xml", "--feedback": "back"}
    reports = [word for flag, name in flags.items() for word in (flag, folder / name)]
    lab("grade", "knight", folder, *reports)
    result = lab("grade", "knight", folder, "--json")
    data = result.json["download"]
    assert (data["layout"], data["students"], data["files"]) == ("plain", 2, 2)
    assert [file["reason"] for file in data["passed_over"]] == ["an earlier bfs-lab report"] * 5
    for words in ("plain, with 2 students and 2 files", "m.csv", data["notes"][0], "--layout"):
        assert words in result.err


def test_a_layout_that_does_not_fit(lab, tmp_path):
    folder = write_folder(tmp_path / "class", {"a.py": CODE})
    result = lab("grade", "knight", folder, "--layout", "moodle")
    assert (result.status, "Without --layout" in result.err) == (2, True)
    with pytest.raises(api.UserError, match="layout cannot be"):
        api.grade("knight", folder, layout="chalkboard")


# {n} is a student's own number, {f} a file's, and {c} a class that several students share.
WITH_HELPERS = [
    "{name}_{n}_assignsubmission_file/{file}",
    "{name}_{n}_assignsubmission_file_/{file}",
    "{name}_{n}_assignsubmission_file_{file}",
    "{lower}_{n}_{f}_{file}",
    "{lower}_LATE_{n}_{f}_{file}",
    "anon_c{n}_{f}_{file}",
    "{lower}{n}_question_55_{f}_{file}",
    "Q (File responses)/{stem} - {name} {n}.py",
    "Submitted files/{name} {n}/Knight/Version {c}/{file}",
    "24{n}@u{n}/{file}",
    "24{n}@u{n}@{file}",
    "submission_{n}/{file}",
    "{name} {n}/{file}",
    "{c}_1_{n}_{lower}/src/{file}",
]
ONE_FILE = [
    "{c}_1_{n}_{lower}.py",
    "kadai_{c}_24{n}_{lower}.py",
    "ex_0{c}_24{n}_{name}.py",
    "{word}_{c}_{n}_{lower}.py",
    "{word}_2025_{n}_knight.py",
    "{name}{n} - {word}.py",
    "{word}@{c}@{name}{n}.py",
    "knight ({n}).py",
    "{c}-{n}.py",
]
PEOPLE = ["Ann Aa", "Bo", "山田 太郎", "O'Neil", "A_B", "J. Smith", "表ソ"]
WRAPPERS = ["", "", "課題3/", "kadai_2025_04_18/", "a/b_1_2_c/", "x@y/"]
NOT_SUBMISSIONS = ["README.md", "reportlist.xlsx", ".DS_Store", "__MACOSX/._k.py", "e/pyvenv.cfg"]


def generated(rng, pattern, count):
    """Generate a download. Return each file's text, and the number of each file's student."""
    wrapper, files, owners = rng.choice(WRAPPERS), {}, {}
    for n in rng.sample(range(100, 100 + max(900, count)), count):
        name, c, word = rng.choice(PEOPLE), rng.randint(1, 3), rng.choice(["ex", "kadai"])
        lower = "".join(filter(str.isalpha, name.lower()))
        work = {"knight": rng.choice([CODE, answer(n), "print('not done')"])}
        if pattern in WITH_HELPERS and rng.random() < 0.5:
            work = {"knight": USER, "moves": MOVES}
        for stem, text in work.items():
            fields = {"name": name, "lower": lower, "n": n, "c": c, "word": word, "stem": stem}
            path = wrapper + pattern.format(**fields, f=9000 + len(files), file=f"{stem}.py")
            files[path], owners[path] = text, n
    return files | {
        wrapper + name: "" for name in rng.sample(NOT_SUBMISSIONS, rng.randint(0, 3))
    }, owners


@pytest.mark.parametrize("pattern", WITH_HELPERS + ONE_FILE)
def test_every_file_is_accounted_for_and_nobody_merges(tmp_path, pattern):
    rng = random.Random(pattern)
    for _ in range(40):
        files, owners = generated(rng, pattern, rng.choice([2, 2, 3, 5, 12]))
        (tmp_path / "all.zip").write_bytes(zipped(files))
        with reading(tmp_path / "all.zip") as download:
            held = [[entry.shown for entry in files_of(student)] for student in download.students]
        expected = [sorted(p for p in owners if owners[p] == n) for n in {*owners.values()}]
        assert sorted(map(sorted, held)) == sorted(expected)
        passed = [name for name, _ in download.passed_over]
        folders_passed = tuple(name for name in passed if name.endswith("/"))
        for path in files:
            assert (path in passed or path.startswith(folders_passed)) == (path not in owners)


def test_numbered_names_in_a_subfolder_are_students(tmp_path):
    files = {"2401_ann.py": CODE, "misc/2406_bo.py": CODE, "misc/2407_cy.py": CODE + "x = 1"}
    (tmp_path / "c.zip").write_bytes(zipped(files))
    with ExitStack() as open_files:
        students = read_download([str(tmp_path / "c.zip")], open_files, "def checkio").students
    assert [student.name.rpartition("/")[2] for student in students] == [
        "2401_ann",
        "2406_bo",
        "2407_cy",
    ]


def test_rows_that_share_a_student_number_are_kept_apart_and_flagged(read):
    students = read(["24001_a.py", "24001_b.py", "24002_c.py"]).students
    rows = identify([student.evidence for student in students], None).rows
    assert [len(row.doubts) for row in rows] == [1, 1, 0]


def test_blackboard_keeps_the_latest_attempt_and_no_receipt(read):
    first, second = (f"HW_1_ann_attempt_2026-04-{day}-10-00-00" for day in (11, 12))
    files = {f"{first}.txt": "Name: Ann", f"{first}_k.py": answer(1), f"{second}_k.py": USER}
    files |= {f"{second}_moves.py": MOVES, "HW_1_bo_attempt_2026-04-11-09-00-00.txt": "Name: Bo"}
    download = read(files)
    assert (download.layout, names(download)) == ("blackboard", ["ann", "bo"])
    assert sorted(entry.parts for entry in download.students[0].entries) == [
        ("k.py",),
        ("moves.py",),
    ]
