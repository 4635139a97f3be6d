"""What every command and package promises."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bfs_lab.cli.main import COMMANDS as COMMAND_NAMES

from .processes import ROOT, environment, python

LITERAL = {"exam_ap_r7", "hexagram_port", "knight_checkio"}
COMMANDS = [
    ["exam_ap_r7", "--start", "12/43"],
    ["hexagram_port", "--draw", "--goal", "1110111222222"],
    ["knight_checkio", "--submission"],
    ["bfs_lab", "census", "sliding", "2x2", "--lang", "ja"],
]


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
@pytest.mark.parametrize("encoding", ["cp932", "cp1252", "ascii"])
def test_a_bare_clone_survives_any_console(arguments, encoding):
    done = python("-S", "-m", *arguments, PYTHONIOENCODING=encoding)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.decode(encoding)


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_a_closed_pipe_is_quiet(arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-m", *arguments]
    with subprocess.Popen(command, cwd=ROOT, env=environment(), **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_a_full_disk_is_named(arguments):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", *arguments]
        done = subprocess.run(
            command, cwd=ROOT, env=environment(), stdout=full, stderr=subprocess.PIPE
        )
    (message,) = done.stderr.decode().splitlines()
    assert (done.returncode, "No space left" in message) == (2, True)


@pytest.mark.parametrize(
    ("package", "work"),
    [
        *((name, f"{name}.__main__._run") for name in sorted(LITERAL)),
        ("bfs_lab", "bfs_lab.cli.main._dispatch"),
    ],
)
def test_ctrl_c_is_quiet(command, monkeypatch, package, work):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(work, interrupt)
    assert command(package).status == 130


def in_shell(line, cwd=ROOT):
    line = line.replace("python", sys.executable, 1)
    variables = environment(PYTHONPATH=str(ROOT))
    return subprocess.run(
        ["sh", "-c", line], cwd=cwd, env=variables, capture_output=True, text=True
    )


@pytest.mark.skipif(os.name == "nt", reason="needs sh")
@pytest.mark.parametrize("closing", [">&-", "2>&-", "<&-", ">&- 2>&- <&-"])
@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_a_closed_stream_is_quiet(arguments, closing):
    done = in_shell(f"python -m {' '.join(arguments)} {closing}")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(os.name == "nt", reason="needs sh")
@pytest.mark.parametrize(
    "arguments", ["run -", "check --file -", "quiz", "solve sliding --batch -"]
)
def test_reading_a_closed_stdin_is_named(arguments):
    done = in_shell(f"python -m bfs_lab {arguments} <&-")
    assert (done.returncode, done.stderr.count("\n"), "stdin is closed" in done.stderr) == (
        2,
        1,
        True,
    )


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("check b=peek()", 1),
        ("check b=peek() --json", 1),
        ("check b=poll()", 0),
        ("solve knight z --json", 2),
    ],
)
def test_a_closed_pipe_leaves_the_status(arguments, status, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "bfs_lab", *arguments.split()]
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=environment(PYTHONUNBUFFERED=unbuffered),
        stdout=writer,
        stderr=writer,
    )
    os.close(writer)
    assert done.returncode == status


@pytest.mark.parametrize("arguments", [*COMMANDS, ["bfs_lab", "starter", "exam"]], ids=" ".join)
def test_a_students_file_in_the_current_folder_is_not_run(tmp_path, arguments):
    for name in (
        "queue",
        "random",
        "argparse",
        "json",
        "string",
        "typing",
        "dataclasses",
        "gettext",
    ):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the student ran')")
    done = python("-m", *arguments, cwd=tmp_path, PYTHONPATH=str(ROOT))
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("encoding", ["cp932", "cp1252", "ascii"])
@pytest.mark.parametrize("lang", ["ja", "en"])
def test_a_redirected_starter_is_python_on_any_console(lab, encoding, lang):
    done = python("-m", "bfs_lab", "starter", "exam", "--lang", lang, PYTHONIOENCODING=encoding)
    compile(done.stdout, "exam.py", "exec")
    assert (
        done.stdout.decode().splitlines() == lab("starter", "exam", "--lang", lang).out.splitlines()
    )


# Python's -S option hides the installed libraries, as in a bare clone.
@pytest.mark.parametrize(
    "arguments",
    [
        "grade knight knight_checkio/solution.py",
        "task docs/tasks/binary-search",
        "starter knight",
        "check --responses form.csv",
        "check --task docs/tasks/binary-search --responses form.csv",
    ],
)
def test_a_teachers_command_in_a_bare_clone_says_what_to_install(arguments):
    done = python("-S", "-m", "bfs_lab", *arguments.split())
    (message,) = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout, "`pip install .`" in message) == (2, b"", True)


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"{name} --help" for name in COMMAND_NAMES),
        "check b=poll()",
        "explain",
        "tree",
        "trace knight",
        "solve knight b1-d5",
        "run docs/tasks/selection-sort/program.txt --call sort({2,1})",
        "translate docs/tasks/selection-sort/program.txt",
    ],
)
def test_help_and_the_candidates_commands_work_in_a_bare_clone(arguments):
    done = python("-S", "-m", "bfs_lab", *arguments.split())
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


def test_importing_the_library_does_not_load_the_grader():
    done = python("-c", "import sys, bfs_lab.api; print('bfs_lab.grader' in sys.modules)")
    assert done.stdout.strip() == b"False"
