"""Limits are counted in fuel, and ordinary programs behave as they do at home."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bfs_lab.grader.sandbox.limits import Meter, Reply
from bfs_lab.grader.sandbox.stops import CancelledError

from .test_escapes import function

RIGHT = "def double(n):\n    return 2 * n\n"
CACHED_RECURSION = (
    "import functools, sys\n{}\n@functools.cache\ndef depth(n): return n and depth(n - 1) + 1\n"
    "def f(): return depth({})\n"
)


@pytest.mark.parametrize(
    "work",
    [
        "while True: pass",
        "10**10**8",
        "time.sleep(10**6)",
        "while True: time.sleep(0.001)",
        "while True: time.time()",
        "__import__('select').select([], [], [], 10**6)",
    ],
)
def test_endless_work_and_long_sleep_run_out_of_fuel(reply_to, work):
    assert reply_to(function(work), call_seconds=0.05) == Reply("timeout", 0.05)


def test_a_sleep_counts_for_its_length(value_of):
    source = function(
        "began = time.time()", "time.sleep(3600)", "return round(time.time() - began)"
    )
    assert value_of(source, call_seconds=4000, total_seconds=4000) == 3600


def test_a_table_costs_little_more_at_the_top_level_than_in_a_function(reply_to):
    table = "[min(n, 5) for n in range(10**5)]"
    at_the_top, inside = Meter(), Meter()
    assert reply_to(f"def f(): return table[-1]\ntable = {table}", meter=at_the_top).kind == "value"
    assert reply_to(f"def f(): return {table}[-1]", meter=inside).kind == "value"
    assert at_the_top.seconds < 2 * inside.seconds


@pytest.mark.parametrize("trusted", [False, True])
def test_cancelling_stops_a_call(reply_to, trusted):
    cancel, limits = threading.Event(), {"call_seconds": 10**5, "total_seconds": 10**5}
    threading.Timer(0.5, cancel.set).start()
    with pytest.raises(CancelledError):
        reply_to(function("while True: pass"), cancel=cancel, trusted=trusted, **limits)


def test_the_same_work_takes_the_same_course_beside_other_work(reply_to):
    source = "import datetime, random, uuid\n" + function(
        "sum(range(random.SystemRandom().randrange(10**5)))",
        "return time.time(), str(datetime.datetime.now()), str(uuid.uuid4()), random.random(), id([])",
    )

    def run(_):
        return reply_to(source, meter=(meter := Meter())), meter

    alone = run(0)
    with ThreadPoolExecutor(4) as pool:
        assert (alone[0].kind, [*pool.map(run, range(8))]) == ("value", [alone] * 8)


def test_every_build_hashes_strings_alike(value_of):
    assert value_of(function("return sys.flags.hash_randomization")) == 0


@pytest.mark.slow
def test_marks_at_the_limit_are_the_same_with_any_number_of_jobs(grade, doubling, monkeypatch):
    monkeypatch.setattr("bfs_lab.grader.repair.search.BUDGET", 0.1)
    slow = "def double(n):\n    sum(range(n * {}))\n    return 2 * n\n"
    files = {f"s{step}.py": slow.format(step) for step in (0, 10**4, 10**5, 10**6)}
    rows = grade(doubling, files, "--jobs", 1, "--call-timeout", 0.05)
    assert rows == grade(doubling, files, "--jobs", 4, "--call-timeout", 0.05)
    assert {row["status"] for row in rows.values()} == {"passed", "timeout"}


@pytest.mark.parametrize(
    ("setup", "depth"), [("", 900), ("sys.setrecursionlimit(6000)", 5000)], ids=["usual", "raised"]
)
def test_deep_recursion_through_a_cache(value_of, reply_to, setup, depth):
    assert value_of(CACHED_RECURSION.format(setup, depth)) == depth
    assert reply_to(CACHED_RECURSION.format(setup, 10**5)).data["type"] == "RecursionError"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["return sys.maxsize"], 2**63 - 1),
        (["return 'あ'.encode('cp932').hex()"], "82a0"),
        (["d = {'n': 1}", 'return f"{d["n"]}"'], "1"),
        (["from xml.etree.ElementTree import XML", "return XML('<a/>').tag"], "a"),
        (
            [
                "import threading",
                "threading.stack_size(1 << 27); found = []",
                "thread = threading.Thread(target=found.append, args=[1])",
                "thread.start(); thread.join()",
                "return found",
            ],
            [1],
        ),
        (
            [
                "from concurrent.futures import ThreadPoolExecutor",
                "with ThreadPoolExecutor() as pool: return [*pool.map(abs, [-1, -2])]",
            ],
            [1, 2],
        ),
        (["import asyncio", "return asyncio.run(asyncio.sleep(0.1, 7))"], 7),
    ],
)
def test_ordinary_python_works(value_of, lines, expected):
    assert value_of(function(*lines)) == expected


def test_files_behave_as_in_a_real_folder(value_of):
    source = "import glob, shutil, tempfile\nfrom pathlib import Path\n" + function(
        "seen = [Path('data/表.txt').read_text('cp932')]",
        "os.makedirs('out/deep')",
        "for mode in 'wa':",
        "    with open('out/deep/log', mode, newline='') as file: print(mode, file=file)",
        "with open('out/deep/log', 'r+b') as file: file.seek(6); file.write(b'!')",
        "shutil.copy('out/deep/log', 'out/copy'); os.rename('out/deep', 'out/moved')",
        "seen += [open('out/copy').read(), os.path.getsize('out/moved/log')]",
        "seen += [sorted(path.as_posix() for path in Path('out').rglob('*')), glob.glob('*.py')]",
        "for action in (lambda: open('none'), lambda: open('a.py', 'x'), lambda: os.rmdir('out')):",
        "    try: action()",
        "    except OSError as error: seen.append(type(error).__name__)",
        "with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile(dir=name) as file:",
        "    file.write(b'abc'); file.seek(1); seen.append(file.read().decode())",
        "shutil.rmtree('out'); print(file=open(os.devnull, 'w'))",
        "return seen, sorted(os.listdir())",
    )
    data = {"data/表.txt": "表".encode("cp932")}
    assert value_of(source, data) == value_of(source, data, trusted=True)


def test_a_missing_package_is_not_graded_unless_it_is_unused_or_trusted(
    grade, doubling, lab, tmp_path
):
    using = "import iniconfig\n" + RIGHT.replace("return", "return iniconfig and")
    files = {
        "uses.py": using,
        "unused.py": "import numpy as np\n" + RIGHT,
        "typo.py": using.replace("iniconfig", "colections"),
        "absent.py": using.replace("iniconfig", "no_such_package"),
    }
    rows = grade(doubling, files)
    scores = {"uses": None, "unused": 100, "typo": 0, "absent": None}
    assert {name: row["score"] for name, row in rows.items()} == scores
    assert rows["uses"]["status"] == "not-graded"
    assert "needs iniconfig" in rows["uses"]["review"][0]
    assert "--trusted" in lab("grade", doubling, tmp_path / "class" / "uses.py").err
    rows = grade(doubling, files, "--trusted")
    assert {name: row["score"] for name, row in rows.items()} == {**scores, "uses": 100}


def test_a_file_or_package_that_may_be_missing_is_not_the_students_mistake(grade, doubling, lab):
    guarded = "try:\n    import numpy as np\nexcept ImportError:\n    {}\n"
    using = "def double(n):\n    return np.add(n, n)\n"
    not_graded = {
        "helper": "from util import add\n" + using.replace("np.", ""),
        "prefixed": "import mymath\n" + using.replace("np.add(n, n)", "mymath.prod([n, 2])"),
        "alike": "import maths as np\n" + using,
        "warns": guarded.format("print('Install numpy.')") + using,
        "none": guarded.format("np = None") + using,
        "star": guarded.format("pass").replace("import numpy as np", "from numpy import *")
        + using.replace("np.", ""),
        "elsewhere": guarded.format("pass").replace(
            "import numpy as np", "from mine import double"
        ),
        "exits": guarded.format("raise SystemExit") + using,
    }
    wrong = {
        "typo": "import maths\n" + using.replace("np.add(n, n)", "maths.prod([n, 2])"),
        "replaced": guarded.format("import operator as np") + using.replace("n, n", "n, 0"),
        "unused": guarded.format("pass") + RIGHT.replace("2", "3"),
    }
    rows = grade(doubling, {f"{name}.py": text for name, text in (not_graded | wrong).items()})
    expected = dict.fromkeys(not_graded) | dict.fromkeys(wrong, 0)
    assert {name: row["score"] for name, row in rows.items()} == expected
    assert "\nnot-graded\n" in lab("grade", doubling, doubling.parent / "class" / "helper.py").out


@pytest.mark.parametrize("name", ["task", "starter"])
def test_a_model_answer_runs_in_the_sandbox_unless_it_is_trusted(lab, tmp_path, name):
    (tmp_path / "solution.py").write_text(
        "import iniconfig\ndef f():\n    return iniconfig.__name__"
    )
    (tmp_path / "cases.txt").write_text("f()\n")
    refused = lab(name, tmp_path)
    assert (refused.status, "--trusted" in refused.err) == (2, True)
    assert lab(name, tmp_path, "--trusted").status == 0


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        ("while True: pass", Reply("timeout", 2)),
        ("os._exit(7)", Reply("crash", 7)),
        ("print('x' * 10**7)", Reply("output-limit")),
    ],
)
def test_trusted_work_is_stopped_too(reply_to, work, expected):
    assert reply_to(function(work), call_seconds=2, trusted=True) == expected
