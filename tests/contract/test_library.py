"""The names, parameters and attributes that the docs show can still be used from Python."""

import inspect
from pathlib import Path

import pytest

from bfs_lab import api, solver
from bfs_lab.pseudocode.interpreter import Interpreter
from bfs_lab.pseudocode.library import Library

from .stored_files import STORED, enter_copy, read_json

SETTINGS = "base division values definitions classes records"
# Each function's positional parameters, in order, and then its keyword arguments.
PARAMETERS = {
    "check": ("answers", "reveal warn"),
    "quiz": ("", "practice seed count items"),
    "explain": ("labels", ""),
    "tree": ("start", "depth"),
    "trace": ("program start", "goal answers steps by watch"),
    "choose": ("text call", f"name tests key texts {SETTINGS} watch"),
    "run": (
        "text call",
        f"name fills texts {SETTINGS} show exam start trace steps max_steps max_depth max_array"
        " write returned watch",
    ),
    "outline": ("text", "name"),
    "translate": ("text call", f"name fills texts {SETTINGS} floats"),
    "solve": ("puzzle start", "goal board max_states watch"),
    "solve_batch": ("text", "name goal max_states watch"),
    "census": ("puzzle size", "start diameter max_states watch"),
    "tables": ("action size", "watch"),
    "starter": ("task", "rubric"),
    "task": ("folder program", f"is_python calls fills {SETTINGS}"),
    "grade": (
        "task paths",
        "layout rubric jobs call_timeout timeout memory max_output records watch",
    ),
    "check_responses": ("sheet", "name task records"),
    "File": ("name content", ""),
    "Records": ("", "roster results overrides seen"),
}
TWICE = "○整数型: twice(整数型: n)\n  return n × ［ a ］\n"
QUESTION = f"［ a ］ に入れる正しい答えを選べ。\n\n〔プログラム〕\n{TWICE}\n解答群\nア  2\nイ  3\n"
# A call of each function, and the attributes of its report.
REPORTS = {
    "check": (lambda: api.check({"イ": "poll()"}), "answers together score"),
    "quiz": (lambda: api.quiz(), "question judgement note score missed"),
    "explain": (lambda: api.explain(["イ"]), "sections figure python reference"),
    "tree": (lambda: api.tree("123/495/786", depth=1), "nodes"),
    "trace": (lambda: api.trace("knight", "b1-d5", steps=2), "trace"),
    "choose": (
        lambda: api.choose(QUESTION, tests=["twice(1) = 2"]),
        "answer choices survivors parting assumed conditions notes",
    ),
    "run": (
        lambda: api.run(TWICE, ["twice(1)", "twice(2)"], fills=[{"a": "3"}, "a: 2"]),
        "output value calls globals warnings shown error trace line_counts",
    ),
    "outline": (lambda: api.outline(QUESTION), "blanks procedures unknown_names calls has_choices"),
    "translate": (lambda: api.translate(TWICE, fills={"a": "2"}), "text warnings"),
    "solve": (lambda: api.solve("knight", "b1-d5"), "path moves reason"),
    "solve_batch": (lambda: next(iter(api.solve_batch("123/456/708"))), "line result"),
    "census": (
        lambda: api.census("sliding", "2x2", diameter=True),
        "layers farthest states depth diameter start goal",
    ),
    "tables": (lambda: api.tables("list"), "folder tables"),
    "starter": (lambda: api.starter("knight"), "text"),
    "task": (
        lambda: api.task("new", "def f(n):\n    return n\n", is_python=True, calls=["f(1)"]),
        "cases checked files",
    ),
    "check_responses": (
        lambda: api.check_responses("name,イ\nann,poll()\n"),
        "results mistakes register seen saved",
    ),
}


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_function_takes_its_documented_arguments(name):
    positional, keywords = (names.split() for names in PARAMETERS[name])
    signature = inspect.signature(getattr(api, name))
    assert list(signature.parameters)[: len(positional)] == positional
    signature.bind(*positional, **dict.fromkeys(keywords))


@pytest.mark.parametrize("name", REPORTS)
def test_a_report_has_its_documented_attributes(name, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call, attributes = REPORTS[name]
    report = call()
    assert [name for name in attributes.split() if not hasattr(report, name)] == []
    assert isinstance(report.status, int)
    assert report.data("ja").keys() == report.data("en").keys()
    with pytest.raises(AttributeError):
        setattr(report, attributes.split()[0], None)
    assert capsys.readouterr() == ("", "")


def test_a_report_holds_what_the_command_prints(lab):
    report = api.check({"イ": "peek()", "エ": "board_size"})
    done = lab("check", "イ=peek()", "エ=board_size", "--json")
    assert (report.status, report.score, report.data("en")) == (done.status, 1, done.json)
    assert api.solve("knight", "b1-d5").path == ["b1", "c3", "d5"]
    assert all("def checkio" in getattr(api.starter("knight").text, name) for name in ("ja", "en"))


def test_each_move_of_a_quiz_gives_the_next_state():
    first = api.quiz()
    quiz = first.answer("867/294/351").hint()
    assert (first.score, quiz.score, quiz.question.label) == (0, 1, "ア")
    assert quiz.give_up().skip().retry().question


def test_the_stored_keys_of_a_practice_name_the_same_items():
    records = read_json(STORED / "8f43c09" / "app" / "storage.json")["round"]["records"]
    quiz = api.quiz(items=[record["key"] for record in records])
    for answer in [
        "{{9, 2, 3}, {6, 7, 8}, {1, 5, 4}}",
        "change_num",
        "③ ④ ⑤ ⑦ ⑧ ⑨",
        "start_state.board",
        "⑤ ⑥",
    ]:
        quiz = quiz.answer(answer)
    assert quiz.score == len(records)


def test_a_class_is_graded_from_its_records(tmp_path, monkeypatch):
    enter_copy("8f43c09", tmp_path, monkeypatch, "class")
    names = {
        "roster": "roster.csv",
        "results": "results.json",
        "overrides": "overrides.csv",
        "seen": "overrides.csv.seen.json",
    }
    records = api.Records(**{key: api.File(n, Path(n).read_bytes()) for key, n in names.items()})
    report = api.grade("binary-search", [], records=records)
    for name in ("not_graded", "download", "copies", "seen"):
        assert hasattr(report, name)
    assert len(report.results) == len(read_json("report.en.json")["submissions"])
    assert "佐藤 花子,0024011,,8.55," in records.gradebook().text(report.register, "en")
    saved = api.Records(results=api.File("saved", report.saved()))
    again = api.grade("binary-search", [], records=saved)
    assert again.data("en")["submissions"] == report.data("en")["submissions"]


def test_an_error_has_its_status_its_place_and_its_remedies():
    program = "整数型の配列: a ← {7, 8}\na[0] を出力する"
    error = api.run(program).error
    assert (error.place.line, error.remedies) == (2, (api.Remedy("base", 0),))
    assert api.run(program, base=0).output == ["7"]
    with pytest.raises(api.UserError) as bad:
        api.solve("knight", "b1")
    with pytest.raises(api.LimitError) as limit:
        api.census("sliding", "3x3", max_states=10)
    assert (bad.value.status, limit.value.status) == (2, 3)
    assert bad.value.text.ja != bad.value.text.en
    assert isinstance(next(iter(api.solve_batch("123"))).result, api.UserError)
    assert issubclass(api.GradingInterrupted, KeyboardInterrupt)


def test_a_watcher_can_stop_long_work():
    def give_up(progress):
        raise TimeoutError(progress.text.en, progress.done, progress.total)

    with pytest.raises(TimeoutError):
        api.run("while (true)\nendwhile", watch=give_up)


def test_the_solver_takes_any_problem():
    class Ring:
        start, goal = 0, 3

        def neighbours(self, state):
            return [(state + 1) % 5, (state - 1) % 5]

    for search in (solver.bfs, solver.bidirectional_bfs):
        assert search(Ring(), watch=lambda states_seen: None) == [0, 4, 3]
    census = solver.census(Ring(), watch=lambda states_seen: None)
    assert (census.states, census.depth, list(census.layers)) == (5, 2, [1, 2, 2])
    assert (isinstance(census, solver.Census), set(census.farthest)) == (True, {2, 3})
    board = (1, 2, 3, 4, 5, 6, 7, 0, 8)
    assert len(solver.SlidingSolver().solve(solver.Sliding(board, 3))) == 2
    for problem, parameters in [
        (solver.Sliding, "start width goal"),
        (solver.Hexagram, "start goal"),
        (solver.Knight, "start goal width height"),
    ]:
        assert list(inspect.signature(problem).parameters) == parameters.split()


def test_the_translations_export_their_sources_names():
    from exam_ap_r7 import Array, createGoal, getSpace, read_board, solveNPuzzle
    from hexagram_port import slide_star

    assert getSpace(createGoal(3)) == Array(3, 3)
    assert callable(read_board)
    assert callable(solveNPuzzle)
    slide_star.init()
    assert slide_star.hash_value([2, 1, 2, 1, 1, 2, 0, 1, 1, 2, 2, 1, 2]) == 5862


def test_the_interpreter_takes_a_library_of_python_functions():
    library = Library()
    library.add_function("largest", lambda numbers: max(numbers))
    outcome = Interpreter(library).run("largest({3, 1}) を出力する")
    assert (outcome.output, outcome.error) == (["3"], None)
