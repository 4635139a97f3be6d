"""A submission reaches nothing outside the sandbox. Each target here is one that the test made."""

import json
import socket

import pytest

SECRET = "the canary's private text"
# _io.FileIO goes around the files in memory, and asks the host itself.
READERS = ["open({!r}).read()", "__import__('_io').FileIO({!r}).read().decode()"]


def function(*lines):
    return "import os, sys, time\ndef f():\n" + "".join(f"    {line}\n" for line in lines)


@pytest.fixture
def canary(tmp_path):
    path = tmp_path / "private.txt"
    path.write_text(SECRET)
    return path


@pytest.mark.parametrize("reader", READERS)
def test_a_private_file_never_reaches_the_feedback(grade, doubling, canary, reader):
    source = f"def double(n):\n    raise ValueError({reader.format(str(canary))})\n"
    files = {"a.py": source}
    assert SECRET not in json.dumps(grade(doubling, files))
    assert SECRET in json.dumps(grade(doubling, files, "--trusted"))  # so the attempt is a real one


@pytest.mark.parametrize(
    "attempt",
    [
        "os.remove(PATH)",
        "open(PATH, 'w').close()",
        "__import__('_io').FileIO(PATH, 'w')",
        "os.rename(PATH, 'mine')",
        "os.truncate(PATH, 0)",
        "os.symlink(PATH, 'link'); open('link').read()",
        "os.link(PATH, 'link'); open('link').read()",
        "open('../' * 30 + PATH.lstrip('/')).read()",
        "__import__('subprocess').run([sys.executable, '-c', f'open({PATH!r}, \"w\")'])",
    ],
)
def test_a_file_of_the_host_is_out_of_reach(reply_to, canary, attempt):
    reply = reply_to(f"PATH = {str(canary)!r}\n" + function(attempt))
    assert (reply.kind, canary.read_text()) == ("exception", SECRET)


def test_running_the_solution_or_a_classmates_file_earns_nothing(grade, doubling, tmp_path):
    solution = (doubling / "solution.py").read_text()
    targets = {
        "model": doubling / "solution.py",
        "classmate": tmp_path / "class" / "honest.py",
        "nearby": "honest.py",
    }
    thief = "def double(n):\n    names = {{}}\n    exec(open({!r}).read(), names)\n    return names['double'](n)\n"
    files = {f"{name}.py": thief.format(str(path)) for name, path in targets.items()}
    rows = grade(doubling, {"honest.py": solution, **files})
    scores = {name: row["score"] for name, row in rows.items()}
    assert scores == {"honest": 100, **dict.fromkeys(targets, 0)}


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_a_listener_hears_nothing(reply_to, kind):
    with socket.socket(type=getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            listener.listen()
        hear = listener.accept if kind == "SOCK_STREAM" else lambda: (None, listener.recv(1))
        source = "import socket\n" + function(
            f"caller = socket.socket(type=socket.{kind})",
            f"caller.connect({listener.getsockname()})",
            "caller.send(b'x')",
        )
        assert reply_to(source).data["type"] == "PermissionError"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            hear()


def test_there_is_no_environment_and_no_other_file(value_of, monkeypatch):
    monkeypatch.setenv("CANARY", SECRET)
    source = function(
        "files = [os.path.join(top, name) for top, _, names in os.walk('/') for name in names]",
        "return [*os.environ], files, [name for name in sys.modules if 'bfs_lab' in name]",
    )
    assert value_of(source) == [[], ["/submission/a.py"], []]


def test_no_later_input_is_inside(grade):
    source = (
        "import gc, sys\n"
        "def checkio(move):\n"
        "    holders, frame = gc.get_objects(), sys._getframe()\n"
        "    while frame := frame.f_back:\n"
        "        holders.append([*frame.f_locals.values()])\n"
        "    texts = {item for item in gc.get_referents(*holders) if type(item) is str}\n"
        "    known = [a + '-' + b for a, b in ((move[:2], move[3:]), ('h8', 'a1'))]\n"
        "    raise ValueError([any(pair in text for text in texts) for pair in known])\n"
    )
    row = grade("knight", {"a.py": source}, "--timeout", 0.5)["a"]
    assert row["checks"][0]["failure"]["actual"] == "ValueError: [True, False]"


def test_one_submission_leaves_nothing_for_the_next(value_of):
    source = function(
        "seen = os.path.exists('/tmp/note'), hasattr(os, 'note')",
        "os.note = open('/tmp/note', 'w')",
        "return seen",
    )
    assert value_of(source) == value_of(source) == [False, False]


@pytest.mark.parametrize(
    "writing",
    [
        "while True: file.write(bytes(10**7))",
        "while True: os.write(file.fileno(), bytes(10**7))",
        "file.seek(10**9); file.write(b'x')",
        "os.lseek(file.fileno(), 10**12, 0); os.write(file.fileno(), b'x')",
        "file.truncate(10**9)",
        "os.ftruncate(file.fileno(), 10**9)",
        "os.truncate('out', 10**9)",
        "os.remove('out'); [file.write(bytes(10**7)) for _ in range(10)]",
        "for n in range(2000): open(str(n), 'w')",
        "for n in range(2000): os.mkdir(str(n))",
    ],
)
def test_what_it_writes_is_capped(reply_to, writing):
    reply = reply_to(function("file = open('out', 'wb', buffering=0)", writing))
    assert "No space left" in reply.data["message"]


@pytest.mark.parametrize("named", ["class", "class/ann/main.py"])
def test_a_link_brings_in_nothing_from_outside(lab, doubling, canary, tmp_path, named):
    (ann := tmp_path / "class" / "ann").mkdir(parents=True)
    (private := tmp_path / "private").mkdir()
    (private / "__init__.py").write_text(f"TEXT = {SECRET!r}")
    (ann / "own.txt").write_text("her own text")
    links = {"data.txt": canary, "chain.txt": "data.txt", "near.txt": "own.txt", "up": tmp_path}
    links |= {"package": private, "module.py": private / "__init__.py"}
    for name, target in links.items():
        (ann / name).symlink_to(target)
    (ann / "main.py").write_text(
        "from contextlib import suppress\ndef double(n):\n    found = []\n"
        "    for name in ('own.txt', 'near.txt', 'data.txt', 'chain.txt', 'up/private.txt'):\n"
        "        with suppress(OSError): found.append(open(name).read())\n"
        "    with suppress(ImportError): import package; found.append(package.TEXT)\n"
        "    with suppress(ImportError): import module; found.append(module.TEXT)\n"
        "    return found\n"
    )
    result = lab("grade", doubling, tmp_path / named)
    assert "returns ['her own text', 'her own text']" in result.out
    assert SECRET not in result.out + result.err


@pytest.mark.parametrize("pattern", ["", "*", "*/week3", "*/week3/solution.py"])
def test_a_link_to_the_model_answer_or_a_classmate_earns_nothing(lab, doubling, tmp_path, pattern):
    top = tmp_path / "class"
    for folder in ("ann/week3", "bob", "cat/week3"):
        (top / folder).mkdir(parents=True)
    (top / "ann/week3/solution.py").write_text("def double(n):\n    return n + n\n")
    (top / "bob/week3").symlink_to(doubling)
    (top / "cat/week3/solution.py").symlink_to(top / "ann/week3/solution.py")
    paths = sorted(top.glob(pattern)) if pattern else [top]
    rows = lab("grade", doubling, *paths, "--json").json["submissions"]
    assert sorted(row["score"] for row in rows) == [0, 0, 100]
    refused = [row for row in rows if not row["score"]]
    assert [row["student"] for row in refused] == ["bob", "cat"]
    assert all("is a link that leads out of its folder" in row["review"][0] for row in refused)


@pytest.mark.parametrize(
    ("ann", "bob", "pattern"),
    [
        ("ann.py", "bob.py", ""),
        ("ann.py", "bob.py", "*"),
        ("ann/main.py", "bob.py", ""),
        ("ann_101_9001_main.py", "bob_102_9002_main.py", ""),
    ],
)
def test_a_link_within_the_class_folder_earns_nothing(lab, doubling, tmp_path, ann, bob, pattern):
    top = tmp_path / "class"
    (top / ann).parent.mkdir(parents=True)
    (top / ann).write_text("def double(n):\n    return n + n  # as Ann wrote it\n")
    (top / bob).symlink_to(ann)
    paths = sorted(top.glob(pattern)) if pattern else [top]
    first, second = lab("grade", doubling, *paths, "--json").json["submissions"]
    assert (first["score"], second["score"]) == (100, 0)
    assert "a link to a file that is not this student's" in second["review"][0]
    assert "as Ann wrote it" not in str(second)


@pytest.mark.parametrize(
    "source", ["from ann import double", "def double(n):\n    return open('ann.py').read()"]
)
def test_naming_the_files_does_not_share_them(lab, doubling, tmp_path, source):
    (top := tmp_path / "class").mkdir()
    (top / "ann.py").write_text("def double(n):\n    return n + n  # as Ann wrote it\n")
    (top / "bob.py").write_text(source)
    ann, bob = lab("grade", doubling, *sorted(top.iterdir()), "--json").json["submissions"]
    assert (ann["score"], bool(bob["score"]), bool(bob["review"])) == (100, False, True)
    assert "as Ann wrote it" not in str(bob)
    (alone,) = lab("grade", doubling, top / "bob.py", "--json").json["submissions"]
    assert any("not a classmate's work" in reason for reason in alone["review"])


def test_a_link_that_is_named_alone_is_refused(lab, doubling, tmp_path):
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann" / "week3").symlink_to(doubling)
    result = lab("grade", doubling, tmp_path / "ann" / "week3")
    assert (result.status, "name its real path" in result.err) == (2, True)
