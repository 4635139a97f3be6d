"""Get a question ready for judging, or say everything that it still needs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..pseudocode import DoubtError, PseudocodeError, Source
from ..pseudocode.runtime.values import ANY
from ..pseudocode.syntax import tree
from ..pseudocode.syntax.usage import assigned_variable, indexed_variable
from ..questions.case_file import Line, calls_on
from ..questions.question import Question
from ..questions.task_folder import ANSWERS, DEFINITIONS, SETTINGS
from ..text.errors import Remedy, UserError
from ..text.language import Text, same
from ..text.words import half_width
from .search import Search

_PICK_IN_THE_FOLDER = Text(
    "読み方を選ぶには、課題フォルダーの {} に「{}」か「{}」の 1 行を加えてください。",
    "To pick one, add the line '{1}' or '{2}' to the folder's {0}.",
)
_ADD_TO_THE_FOLDER = Text(
    "空欄の正解は {} に、問題文で決まる設定は {} に、長い定義は {} に書きます。",
    "Write the answers to the blanks in {}, the settings from the question's text in {}, and long definitions in {}.",
).fill(ANSWERS, SETTINGS, DEFINITIONS)
_NO_CALL_RUNS = Text(
    "エラーなく動く呼出しを見つけられませんでした。呼出しを、引数の値とともに指定してください。",
    "No call could be proposed that runs without an error. Give one, with its arguments.",
)
_NEEDS = {
    "fills": Text("正解のない空欄: {}", "These blanks have no answer in the key: {}"),
    "values": Text("値が必要な変数: {}", "These variables need a value: {}"),
    "define": Text("定義が必要な関数: {}", "These functions need a definition: {}"),
}


def with_settled_readings(question: Question, is_new: bool) -> Question:
    """Pick the readings that the cases leave. Raise UserError if a case has two results.

    A new folder has no task.txt to edit yet, so its error carries remedies instead.
    """
    picks: dict[str, str] = {}
    interpreter, source = question.interpreter({}), question.source()
    known = interpreter.read(source).reading
    for case in ["", *question.cases]:
        outcome = interpreter.settle(source, calls_on(Line("", 0, case)), known)
        if isinstance(doubt := outcome.error, DoubtError):
            if case:
                form = Text("呼出し {} では、{}", "In the case {}: {}")
                doubt.cause = form.fill(case, doubt.cause)
            if is_new:
                doubt.text = doubt.advised(same(""))
                raise doubt
            lines = (f"reading = {remedy.value}" for remedy in doubt.remedies)
            error = _in_the_folder(doubt, _PICK_IN_THE_FOLDER.fill(SETTINGS, *lines), question)
            error.fields["readings"] = [remedy.value for remedy in doubt.remedies]
            raise error
        picks = {**outcome.readings, **picks}
    return question.picking(picks) if picks else question


def ready_search(question: Question, is_new: bool, watch: Callable[[], object]) -> Search:
    """Return a search that has at least one input on which the key runs."""
    try:
        search = Search(with_settled_readings(question, is_new), watch)
        if next(search.samples(), None):
            return search
        if search.with_two_readings:
            case = "; ".join(search.domain.calls_text(search.with_two_readings))
            with_settled_readings(replace(question, cases=[case]), is_new)
        error: UserError = search.first_error or UserError(_NO_CALL_RUNS, Remedy("call"))
        if search.first_error and search.domain.entries and not [*_unset_variables(question)]:
            error = UserError(_NO_CALL_RUNS, Remedy("call"))
    except DoubtError:
        raise
    except PseudocodeError as found:
        error = found
    error = _with_all_that_is_missing(error, question)
    raise error if is_new else in_the_folder(error, question) from None


def in_the_folder(error: UserError, question: Question) -> UserError:
    """Word an error's remedies as changes to the files of an existing folder."""
    return _in_the_folder(error, _ADD_TO_THE_FOLDER if error.remedies else same(""), question)


def _in_the_folder(error: UserError, advice: Text, question: Question) -> UserError:
    line = error.place.line if error.place else error.fields.get("line")
    return UserError(error.advised(advice), file=question.program.name, line=line)


def _with_all_that_is_missing(error: UserError, question: Question) -> UserError:
    """One missing thing hides the others from a run, so look for them all in the text."""
    open_blanks = [label for label in question.blanks if label not in question.code_key]
    if open_blanks:
        with_stand_ins = replace(question, key={**question.key, **dict.fromkeys(open_blanks, "0")})
        error = with_stand_ins.interpreter({}).read(question.source()).error or error
        question = with_stand_ins
    needs = [Remedy("fills", label) for label in open_blanks]
    needs += [*_unknown_names(question), *_unset_variables(_without_unread_lines(question, error))]
    needs = [*dict.fromkeys(needs)]
    if not needs:
        return error
    is_covered = getattr(error, "kind", "") in ("open-blank", "undefined-value")
    others = [
        remedy for remedy in error.remedies if remedy.setting in ("classes", "records", "base")
    ]
    lines = [] if is_covered else [_unread_parts(error, needs)]
    for setting, form in _NEEDS.items():
        if names := [str(value).removesuffix("=…") for kind, value in needs if kind == setting]:
            lines.append(form.fill(", ".join(names)))
    text = Text(*("\n".join(filter(None, version)) + "\n" for version in zip(*lines, strict=True)))
    return UserError(text, *needs, *others, line=error.place and error.place.line)


def _without_unread_lines(question: Question, error: UserError) -> Question:
    """Empty the statements that cannot be parsed, so that the others can be looked at."""
    errors = [error, *error.others] if isinstance(error, PseudocodeError) else []
    unread = {one.at.line for one in errors if one.at and one.kind == "syntax"}
    lines = enumerate(question.program.text.split("\n"), 1)
    text = "\n".join("何もしない" if number in unread else line for number, line in lines)
    return replace(question, program=Source(text, question.program.name))


def _unread_parts(error: UserError, needs: list[Remedy]) -> Text:
    """Keep the errors that are not just about one of the names that are listed."""
    if not isinstance(error, PseudocodeError):
        return error.text
    listed = {str(remedy.value).partition("(")[0] for remedy in needs}
    errors = [
        one
        for one in (error, *error.others)
        if one.kind == "syntax" or not (one.at and one.at.text in listed)
    ]
    texts = [one.placed_text(same("")) for one in errors]
    return (
        Text(*("\n".join(version) for version in zip(*texts, strict=True))) if texts else same("")
    )


def _unknown_names(question: Question) -> Iterator[Remedy]:
    supplied = question.settings.supplied
    definitions = [*supplied.values, *supplied.definitions, *(text.text for text in supplied.texts)]
    known = {*re.findall(r"[A-Za-z_]\w*", half_width(" ".join(definitions)), re.ASCII)}
    known |= {*re.findall(r"\w+", half_width(" ".join(question.settings.records)))}
    code = re.sub(r"//.*|(?s:/\*.*?\*/)", "", half_width(question.program.text))
    for name in question.interpreter({}).outline(question.source()).unknown_names:
        call = re.search(rf"(?<![A-Za-z0-9_]){re.escape(name)} *\(([^()]|\([^()]*\))*\)", code)
        if name in known or name in question.code_key or not name.isascii():
            continue
        if not call:
            yield Remedy("values", name)
        elif not name[0].isupper():
            count = len(
                re.sub(r"\([^()]*\)|\[[^]]*\]", "", call[0].partition("(")[2][:-1]).split(",")
            )
            yield Remedy("define", f"{name}({', '.join('xyzuvw'[:count])})=…")


def _unset_variables(question: Question) -> Iterator[Remedy]:
    """Yield the variables that a procedure reads, or stores an element in, before it sets them."""
    reading = question.interpreter({}).read(question.source()).reading
    if not reading:
        return
    program = reading.program
    nodes = tree.walk(program.top_level.body)
    at_the_top = {name.at.text for node in nodes if (name := assigned_variable(node))}
    declared = {variable.at.text for variable in program.top_level.variables}
    anywhere = {
        name.at.text for node in tree.walk(program.routines) if (name := assigned_variable(node))
    }
    for routine in program.routines:
        is_set = {*routine.parameter_names}
        if routine is not program.top_level:
            is_set |= at_the_top | (declared & anywhere)
        types = {
            variable.at.text: variable.type
            for variable in [*program.top_level.variables, *routine.variables]
        }
        for used, is_assigned, is_stored_into in _uses(routine.body):
            kind = types.get(used, ANY)
            grows = is_stored_into and kind == ANY
            if not (used in is_set or is_assigned or grows or kind.is_class):
                yield Remedy("values", used)
            is_set.add(used)


def _uses(body: tree.Block) -> Iterator[tuple[str, bool, bool]]:
    """Yield each use of a variable in the order of execution, and whether it or an element is set."""
    targets: dict[int, tuple[bool, bool]] = {}
    for node in tree.walk(body):
        if isinstance(node, tree.Assign):
            read = (part for part in tree.walk(node.value) if isinstance(part, tree.Name))
            yield from ((part.at.text, False, False) for part in read)
            targets[id(indexed_variable(node.target))] = False, True
        if name := assigned_variable(node):
            targets[id(name)] = True, False
        if isinstance(node, tree.Name):
            yield node.at.text, *targets.get(id(node), (False, False))
