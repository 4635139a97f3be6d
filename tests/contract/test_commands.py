"""Each documented flag is accepted, and each command keeps its exit statuses and its JSON keys."""

import csv
import json
import shlex
import shutil
from pathlib import Path

import pytest

from .stored_files import STORED

FILES = {
    "answers.txt": "イ: poll()\n",
    "fills.txt": "ア: 2\n",
    "twice.txt": "○整数型: twice(整数型: n)\n  return n × ［ア］\n",
    "settings.txt": """○整数型: f(整数型: n)
  Line: line ← Line()
  Pair: pair ← Pair(half(n), N)
  line.add(pair.first ＋ pair.second)
  return line.poll() ＋ one()
""",
    "one.txt": "○整数型: one()\n  return 1\n",
    "goal.txt": "createGoal(2) を出力する\n",
    "fault.txt": "整数型の配列: a ← {7, 8}\na[0] を出力する\n",
    "endless.txt": "while (true)\nendwhile\n",
    "question.txt": """次のプログラム中の ［ a ］ に入れる正しい答えを，解答群の中から選べ。
twice(2) として呼び出すと，戻り値は 4 となる。

〔プログラム〕
○整数型: twice(整数型: n)
  return ［ a ］

解答群
ア  n × 2
イ  n × n
ウ  n ＋ 1
""",
    "boards.txt": "# Two boards\n123/456/708\n21/30\n",
    "double.py": "def double(n):\n    return 2 * n\n",
    "double/solution.py": "def double(n):\n    return 2 * n\n",
    "double/cases.txt": "double(1)\ndouble(3)\n",
    "class/ann.py": "def double(n):\n    return n + n\n",
    "class/bob.py": "def double(n):\n    return 2\n",
    "rubric.txt": "format = 2\ncases = 10\n",
    "roster.csv": "name\nann\nbob\ncy\n",
    "overrides.csv": "student,score,comment\nbob,1,Nearly\n",
    "form.csv": "name,イ\nann,poll()\nbob,peek()\n",
    "blanks.csv": "name,ア\nann,low <= high\n",
}
SETTINGS = (
    "--base 0 --division integer --class Line=queue --record 'Pair(first, second)' --set N=1"
    " --define 'half(n)=n ÷ 2'"
)
RECORDS = (
    "--roster roster.csv --overrides overrides.csv --results out.results --gradebook out.gradebook"
    " --column Week --csv out.csv --html out.html --junit out.xml --feedback out.feedback"
)
ANSWER = "verdict reason counterexample"
STEP = "step line changes gone note queue visited output stack depth"
RUN = "output return globals calls warnings"
CHOOSE = "answer survivors parting assumed conditions notes choices"
TASK = "task cases files mutants missed unreached"
CENSUS = "states depth layers farthest"

# Each row is a command, its exit status, and the keys of its JSON objects. The name "a.0" stands
# for data["a"][0]. A file whose name begins with "out." must be written.
EXAMPLES = [
    ("check --file answers.txt", 0, {"": "answers together", "answers.イ": ANSWER}),
    (
        "check イ=peek() エ=boardSize q1=867/254/931 --reveal",
        1,
        {
            "answers.イ": f"{ANSWER} hint official why",
            "answers.イ.counterexample": "board line official candidate kind code operands"
            " official_values candidate_values",
            "answers.イ.counterexample.operands.0": "name value board",
            "answers.エ": "suggestion",
            "answers.設問1.counterexample": "kind cells",
        },
    ),
    ("check ウ=direction[i][2] オ=direction[i][1]", 1, {"together": ANSWER}),
    (
        f"check --responses form.csv {RECORDS}",
        1,
        {
            "students.0": "student student_id score max_score answers review override",
            "commonest.0": "label text count students counterexample",
            "roster": "kind matched missing unknown ambiguous",
        },
    ),
    ("check --responses blanks.csv --task search --gradescope out.json", 0, {"": "students"}),
    ("explain イ", 0, {"": "commentary figure python reference"}),
    ("explain --figure", 0, {"": "figure reference"}),
    ("explain --python", 0, {"": "python"}),
    (
        "tree --start 123/495/786 --depth 1 --svg out.svg",
        0,
        {"nodes.0": "number board depth status children"},
    ),
    (
        "trace exam --start 12/43 --file answers.txt --steps 99 --csv out.csv --html out.html",
        0,
        {"": "cut result failure diverges_at", "steps.0": STEP, "steps.-1": "result"},
    ),
    ("trace exam --start 12/43 エ=3", 1, {"": "failure diverges_at"}),
    ("trace hexagram --start 1111110222222 --goal 1111101222222 --by board", 0, {"steps.0": STEP}),
    ("trace hexagram-max --start 1111110222222 --by line --steps 2", 0, {"steps.0": STEP}),
    ("trace knight b1-d5 --steps 2", 0, {"steps.0": STEP}),
    ("choose question.txt", 0, {"": CHOOSE, "choices.ア": "text verdict evidence"}),
    ("choose question.txt --test 'twice(3) = 6'", 0, {"": CHOOSE}),
    (f"choose question.txt --key ア --call twice(3) {SETTINGS} --with one.txt", 0, {"": CHOOSE}),
    ("run twice.txt --fill ア=2 --call twice(1) --call twice(2)", 0, {"": RUN}),
    ("run twice.txt --answers fills.txt --show", 0, {"": "shown"}),
    (f"run settings.txt --call f(4) {SETTINGS} --with one.txt", 0, {"": RUN}),
    ("run goal.txt --exam --start 12/43", 0, {"": RUN}),
    (
        "run one.txt --trace --steps 5 --csv out.csv --html out.html",
        0,
        {"": "line_counts", "trace.steps.0": STEP},
    ),
    ("run fault.txt", 1, {"": "error error_kind error_line"}),
    ("run twice.txt --call twice(1)", 2, {"": "error remedies"}),
    ("run endless.txt --max-steps 9 --max-depth 9 --max-array 9", 3, {"": "error remedies"}),
    ("translate twice.txt --fill ア=2 --call twice(1) --floats", 0, {"": "text warnings"}),
    ("translate twice.txt --answers fills.txt --output out.py", 0, {}),
    ("translate one.txt --output double.py", 2, {"": "error"}),
    ("translate one.txt --output double.py --force", 0, {}),
    (f"translate settings.txt {SETTINGS} --with one.txt", 0, {"": "text warnings"}),
    ("solve sliding 123/456/708 --goal 123/456/780 --max-states 999", 0, {"": "moves path"}),
    ("solve sliding 21/30", 0, {"": "moves path reason"}),
    ("solve sliding 867/254/301 --max-states 5", 3, {"": "error lower_bound"}),
    ("solve hexagram --start 1111110222222 --goal 1111101222222", 0, {"": "moves path"}),
    ("solve knight a1-b3 --board 3x4", 0, {"": "moves path"}),
    ("census sliding 2x2 --diameter", 0, {"": f"{CENSUS} diameter start goal classes searches"}),
    ("census hexagram --start 1111110111112", 0, {"": CENSUS}),
    ("census sliding 3x3 --max-states 10", 3, {"": "error"}),
    ("tables", 0, {"": "folder tables"}),
    ("tables build 2x2", 0, {"": "folder tables"}),
    ("tables clear", 0, {"": "folder tables"}),
    ("starter exam --output out.py", 0, {}),
    ("starter hexagram-max", 0, {}),
    ("starter search", 0, {}),
    ("starter hexagram --rubric", 0, {}),
    ("starter knight --output double.py", 2, {"": "error"}),
    ("starter knight --output double.py --force", 0, {}),
    ("task double", 0, {"": TASK}),
    ("task out.task --from double.py --call double(2)", 0, {"": TASK}),
    (f"task out.task --from settings.txt --call f(4) {SETTINGS} --define one()=1", 0, {"": TASK}),
    ("task out.task --from twice.txt --fill ア=2", 0, {"": TASK}),
    ("task out.task --from twice.txt --answers fills.txt", 0, {"": TASK}),
    (
        f"grade double class {RECORDS} --layout plain --rubric rubric.txt --jobs 1"
        " --call-timeout 5 --timeout 60 --memory 1024 --max-output 4",
        1,
        {
            "": "task submissions not_graded download copies roster task_check",
            "submissions.1": "student student_id file status score max_score correctness fidelity"
            " message checks review slip override alignment",
            "submissions.1.checks.0": "name category status score max_score passed cases failure"
            " stopped",
            "submissions.1.override": "score comment file graded_score work_changed",
            "roster": "kind matched missing unknown ambiguous",
            "download": "layout students files passed_over notes",
        },
    ),
    ("grade double class/ann.py --layout single --gradescope out.json", 0, {"": "submissions"}),
    *(
        (line, 2, {"": "error"})
        for line in [
            "check --file absent.txt",
            "explain ン",
            "tree --start 123",
            "trace knight z9-a1",
            "choose one.txt",
            "run absent.txt",
            "translate twice.txt",
            "solve knight b1",
            "census sliding three",
            "starter absent",
            "task absent",
            "grade knight absent.zip",
            "grade double class --csv roster.csv",
            "site out.html --pyodide absent.tgz",
        ]
    ),
]
COMMANDS = sorted({line.split()[0] for line, _, _ in EXAMPLES} | {"quiz", "serve"})


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(STORED / "8f43c09" / "class" / "binary-search", "search")
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")


@pytest.mark.parametrize(("line", "status", "objects"), EXAMPLES, ids=[row[0] for row in EXAMPLES])
def test_a_command_keeps_its_flags_its_status_and_its_keys(lab, line, status, objects):
    words = shlex.split(line)
    done = lab(*words, "--json", "--lang", "ja")
    assert done.status == status, done.err
    assert done.json["format"] == 1
    for name, keys in objects.items():
        data = done.json
        for part in name.split(".") if name else []:
            data = data[int(part) if isinstance(data, list) else part]
        assert set(keys.split()) <= data.keys(), name
    for word in words:
        if word.startswith("out."):
            assert Path(word).exists() == (status < 2), word


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_help_and_refuses_an_unknown_flag(lab, name):
    done = lab(name, "--help")
    assert done.status == 0
    assert all(word in done.out for word in ("--json", "--lang", f"bfs-lab {name}"))
    assert lab(name, "--no-such-flag").status == 2


def test_serve_offers_its_flags(lab):
    """The app's tests start the server with them."""
    assert {"--port", "--no-browser"} <= set(lab("serve", "--help").out.split())


def test_bad_input_is_told_on_stderr_in_the_chosen_language(lab):
    japanese, english = (lab("run", "absent.txt", "--lang", name) for name in ("ja", "en"))
    assert (japanese.out, english.out) == ("", "")
    assert all("absent.txt" in done.err for done in (japanese, english))
    assert (japanese.err.isascii(), english.err.isascii()) == (False, True)


def test_a_hyphen_reads_stdin(lab):
    assert lab("run", "-", "--json", stdin="(1 ＋ 1) を出力する").json["output"] == ["2"]


def test_a_quiz_takes_its_moves_and_reports_the_first_round(lab):
    data = lab("quiz", "--json", stdin="867/294/351\n?\nf\np\nt\n!\npoll()\ns\nq\n").json
    assert (data["score"], data["max_score"]) == (2, 9)
    assert {"answers", "missed"} <= data.keys()
    data = lab("quiz", "--practice", "--seed", 7, "--count", 2, "--json", stdin="q\n").json
    assert (data["seed"], data["max_score"]) == (7, 2)


def test_a_batch_prints_an_object_for_each_board(lab):
    done = lab("solve", "sliding", "--batch", "boards.txt")
    rows = [json.loads(line) for line in done.out.splitlines()]
    assert [(row["line"], row["moves"]) for row in rows] == [(2, 1), (3, None)]
    assert done.status == 0


def test_the_csv_of_the_exam_renames_the_check_called_message(lab):
    lab("grade", "exam", "--results", STORED / "8f43c09/exam/results.json", "--csv", "marks.csv")
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {"no-solution-message", "credit", "review"} <= set(next(csv.reader(file)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "status", "printed"),
    [
        ("exam_ap_r7 --start 21/34", 0, "ゴールの盤面に至る駒の移動方法がありません"),
        ("exam_ap_r7 --size 2 --seed 1", 0, "開始時点の盤面"),
        ("exam_ap_r7 --start 867/254/391 --max-boards 5", 3, ""),
        ("exam_ap_r7 --start 12/34", 2, ""),
        ("hexagram_port --draw", 0, "総数 9235 個"),
        ("hexagram_port --start 1111110222222 --goal 1111101222222", 0, "総数"),
        ("hexagram_port max --start 1111110222222", 0, "最長手数"),
        ("hexagram_port max --goal 1111110222222", 2, ""),
        ("knight_checkio b1-d5 --path", 0, "2"),
        ("knight_checkio --submission --client", 0, "def checkio"),
        *(
            (f"knight_checkio a1-h8 --method {method}", 0, "6")
            for method in ("blog", "formula", "bitboard", "bidirectional")
        ),
        ("knight_checkio z9-a1", 2, ""),
    ],
)
def test_a_translation_keeps_its_flags(command, line, status, printed):
    done = command(*line.split())
    assert (done.status, printed in done.out) == (status, True)
