"""Find reasons why the teacher should look at a submission before returning its marks."""

import re
from collections.abc import Iterator
from importlib.util import find_spec

from ...text.errors import Notice, Remedy
from ...text.language import Text
from ..alignment.structure import BY_CHANCE
from ..sandbox.guest.task_folder_harness import is_translated
from ..sandbox.limits import Reply
from .faults import explain, may_come_from_word_size
from .imports import is_known_package, missing_module, missing_package, tried_packages
from .marking import Attempt

# If a finished call took this fraction of the time limit, a time-out may mean slow, not endless.
_SLOW_FRACTION = 0.1
_WORKS_IN_PARALLEL = re.compile(
    r"(?m)^[^#\n]*\bimport\b[^#\n]*\b(threading|_thread|multiprocessing|concurrent)\b"
    r"|^\s*from +(threading|_thread|multiprocessing|concurrent)\b"
)
_NEEDS_PARALLEL_WORK = Text(
    "スレッドかプロセスを使っており、合格しなかったため、採点していません。サンドボックスでは同時に動かせないので、プログラムは正しいかもしれません。",
    "This was not graded, because it uses threads or processes and did not pass. They cannot run side by side in the sandbox, so the program may be right.",
)
# Errors that a right program may raise here, and not on the student's computer.
_LACKED_BY_THE_SANDBOX = re.compile(
    r"""unable[ ]to[ ]open[ ]database                  # sqlite3.connect("a.db"), shelve.open("a")
    | wasi[ ]does[ ]not[ ]support                      # subprocess.run("cls")
    | ^ZoneInfoNotFoundError                           # ZoneInfo("Asia/Tokyo")
    | determine[ ]home[ ]directory | No[ ]username     # Path.home(), getpass.getuser()
    | ^KeyError:[ ]'(HOME|PATH|USER|USERNAME|USERPROFILE)'  # os.environ["HOME"]
    | module[ ]'(os|signal|time|shutil)'[ ]has[ ]no[ ]attribute[ ]  # signal.alarm(1)
      '(get(login|uid|ppid)|fork|kill|pipe|alarm|setitimer|SIG[A-Z]+|tzset|disk_usage)'""",
    re.VERBOSE,
)
_NEEDS_A_REAL_COMPUTER = Text(
    "サンドボックスにない機能を使っているため、採点していません（{}）。プログラムは正しいかもしれません。",
    "This was not graded, because it uses something that the sandbox lacks ({}). The program may be right.",
)


def reasons_to_review(
    attempt: Attempt, has_slip: bool, has_known_cause: bool, is_deep: bool
) -> Iterator[Text]:
    """`is_deep` says that the program was stopped in a deep recursion."""
    run = attempt.run
    if run.skipped and (attempt.failed or not attempt.program.cells):
        yield Text(
            "制限に達して止まった文を、飛ばして採点しました（{}）。",
            "A statement was stopped at a limit, and was skipped ({}).",
        ).fill(attempt.program.place(attempt.code.main, run.skipped[0]) or run.skipped[0])
    if attempt.runner.task.entry and is_translated(attempt.program.files[attempt.code.main]):
        yield Text(
            "bfs-lab translate の見出しで始まっています。リストはその見出しのとおりに渡しました。",
            "The file begins with the header that bfs-lab translate writes, so lists were passed in the form that the header describes.",
        )
    task = attempt.runner.task
    if has_slip and task.entry and task.repair_penalty == 100 and not attempt.score:
        yield Text(
            "0 点ですが、小さな修正で合格します。",
            "The score is 0, but a small repair makes the program pass.",
        )
    errors = _errors_that_cost_marks(attempt)
    if not attempt.limits.trusted and any(map(may_come_from_word_size, errors)):
        yield Text(
            "サンドボックスが 32 ビットであるために起きた可能性のあるエラーで、減点されています。プログラムは正しいかもしれないので、読んで点を決めてください。",
            "Marks were lost to an error that may come only from the sandbox being 32-bit. The program may be right, so read it and decide its mark.",
        )
    # An edit may do without a data file, but the student may only have forgotten to hand it in.
    lacks_a_file = any(error.data["type"] == "FileNotFoundError" for error in errors)
    if attempt.status == "passed" or (has_known_cause and not lacks_a_file):
        return
    failed_groups = {result.check.group for result in attempt.failed}
    groups = [replies for group, replies in run.replies.items() if group in failed_groups]
    if (
        run.meter.ran_out
        or is_deep
        or any(_is_near_a_limit(attempt, replies) for replies in [*groups, [run.loading]])
    ):
        yield Text(
            "制限に達して止まりました。遅いだけかもしれないので、制限を緩めて採点し直すと確かめられます。",
            "The program was stopped at a limit. It may only be slow or need more memory, so grade it again with a higher limit to find out.",
        )
    correctness_replies = [
        run.replies.get(result.check.group, [])
        for result in attempt.failed
        if result.check.category == "correctness"
    ]
    causes = (
        _why_not_callable(attempt, reply)
        for replies in correctness_replies
        for reply in replies[:5]
    )
    if cause := next(filter(None, causes), None):
        yield Text(
            "採点プログラムから呼び出せませんでした（{}）。",
            "The grader could not call the program ({}).",
        ).fill(cause)


def _is_near_a_limit(attempt: Attempt, replies: list[Reply]) -> bool:
    is_slow = attempt.run.meter.longest_call > _SLOW_FRACTION * attempt.limits.call_seconds
    if replies[-1].kind == "timeout":
        # If no call finished, we cannot know whether the program is slow or endless.
        return is_slow or len(replies) == 1
    return replies[-1].kind in ("memory", "output-limit")


def _why_not_callable(attempt: Attempt, reply: Reply) -> Text | None:
    """Return the cause of a failure that comes from how we call the program, not from its logic."""
    is_empty = len(attempt.code.functions) < 2 and (
        attempt.alignment is None or attempt.alignment.share < BY_CHANCE
    )
    if reply.kind == "missing" and not is_empty:
        return Text("{} が見つかりません", "no {} was found").fill(reply.data)
    if reply.kind != "exception":
        return None
    kind, message = reply.data["type"], reply.data["message"]
    if reply.data["line"] is None or kind in ("EOFError", "FileNotFoundError"):
        return Text("{}: {}", "{}: {}").fill(kind, message)
    return None


def _errors_that_cost_marks(attempt: Attempt) -> list[Reply]:
    """List the exceptions of the failed checks, then those of loading if any check failed."""
    run, groups = attempt.run, dict.fromkeys(result.check.group for result in attempt.failed)
    replies = [reply for group in groups for reply in run.replies.get(group, ())]
    if groups:
        setup_errors = run.loading.data if isinstance(run.loading.data, list) else []
        replies += [run.loading, *(Reply("exception", error) for error in setup_errors)]
    return [reply for reply in replies if reply.kind == "exception"]


def _needed_package(attempt: Attempt) -> str | None:
    """Name a package or a file that may be why the work failed, because it is not here."""
    failed_groups = [result.check.group for result in attempt.failed]
    replies = [reply for group in failed_groups for reply in attempt.run.replies.get(group, ())]
    by_module = {missing_module(reply): reply for reply in replies}
    packages = [missing_package(reply, attempt.code) for reply in by_module.values()]
    if any(result.failed_case for result in attempt.failed):
        lacks_a_function = any(reply.kind == "missing" for reply in replies)
        tried = tried_packages(attempt.code, attempt.program.files, lacks_a_function)
        packages += [name for name in tried if not (attempt.limits.trusted and find_spec(name))]
    return next(filter(None, packages), None)


def _why_the_sandbox_may_be_at_fault(attempt: Attempt) -> Text | None:
    if any(map(_WORKS_IN_PARALLEL.search, attempt.program.files.values())):
        return _NEEDS_PARALLEL_WORK
    for error in _errors_that_cost_marks(attempt):
        what = explain(error, attempt.program, attempt.limits)[0]
        if _LACKED_BY_THE_SANDBOX.search(what.en):
            return _NEEDS_A_REAL_COMPUTER.fill(what)
    return None


def why_not_graded(attempt: Attempt) -> Text | None:
    """Return the reason if the work lost marks in a call that needed what the sandbox lacks."""
    if not (package := _needed_package(attempt)):
        reason = None if attempt.limits.trusted else _why_the_sandbox_may_be_at_fault(attempt)
        return reason and Notice.of(reason, Remedy("trusted"))
    if not is_known_package(package):  # it may be the model answer, or a classmate's file
        return Text(
            "{0} が必要なため、採点していません。{0}.py は提出されておらず、既知のパッケージでもありません。",
            "This was not graded, because it needs {0}. The file {0}.py was not handed in, and it is not a known package.",
        ).fill(package)
    if attempt.limits.trusted:
        return Text(
            "採点に使った Python に {} がないため、採点していません。これが入っている Python でなら、採点し直せます。",
            "This was not graded, because it needs {}, which is not installed. It can be graded again with a Python that has it.",
        ).fill(package)
    reason = Text(
        "サンドボックスにも提出物にもない {} が必要なため、採点していません。教員がコードを読んで信頼できれば、サンドボックスの外（trusted）で採点し直せます。その場合は保護がなくなり、提出物が教員のファイルやネットワークを自由に使えます。",
        "This was not graded, because it needs {}, which is neither in the sandbox nor among its files. A teacher who has read the work can grade it again as trusted, outside the sandbox. That removes the protection: the work can then use the teacher's files and the network.",
    )
    return Notice.of(reason.fill(package), Remedy("trusted"))
