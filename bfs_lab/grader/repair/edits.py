"""Describe small edits to a file's text, and the kinds of slip that an edit can fix."""

import ast
from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...text.language import Text

# The keys are stored in results. An exercise may reword a kind in its KnownSlips.
KINDS = {
    "shallow-copy": Text(
        "複製したつもりのリストを共有しています（浅いコピー）",
        "a list is shared where it should be copied (a shallow copy)",
    ),
    "c-operator": Text(
        "C の ++ や -- は、Python では値を変えません", "C's ++ and -- change nothing in Python"
    ),
    "bound": Text("範囲や大小の判定がずれています", "a bound or a comparison is off by one"),
    "off-by-one": Text("値が 1 ずれています", "a value is off by one"),
    "condition": Text("条件が違います", "a condition is wrong"),
    "operator": Text("演算子が違います", "an operator is wrong"),
    "value": Text("数や表の値が違います", "a number or a table's entry is wrong"),
    "literal-size": Text("大きさを決まった数で書いています", "a size is written as a fixed number"),
    "exit": Text(
        "break、continue、return の使い分けが違います",
        "the wrong one of break, continue and return is used",
    ),
    "no-return": Text("結果を return していません", "the result is not returned"),
    "import": Text("この名前を import していません", "this name is never imported"),
    "queue-order": Text(
        "キューの先頭を取り出していません（深さ優先になるか、同じ状態が残ります）",
        "the oldest state is not removed from the queue (so the search is depth-first, or the same state stays there)",
    ),
    "name": Text("変数やメンバーを取り違えています", "the wrong variable or member is used"),
    "no-call": Text(
        "関数名の後ろの () が抜けていて、呼び出されていません",
        "a function is named but not called: its () is missing",
    ),
    "edge": Text("範囲の片側の端を調べていません", "one end of a range is never tested"),
    "removed": Text(
        "今の Python にはない関数を使っています", "this function no longer exists in Python"
    ),
    "spelling": Text("名前のつづりが違います", "a name is misspelt"),
    "scope": Text(
        "大域変数に代入するには global が必要です", "assigning to a global needs `global`"
    ),
    "dropped-line": Text("この辺りに必要な 1 行が抜けています", "a line is missing here"),
    "stray-line": Text("余分な行があります", "a line does not belong here"),
    "changed-line": Text(
        "この行が元のプログラムと違います", "this line differs from the source program"
    ),
    "order": Text("文の順序が違います", "statements are in the wrong order"),
    "indentation": Text("字下げの深さが違います", "a line is indented to the wrong depth"),
    "empty-input": Text("空の入力を考えていません", "an empty input is not handled"),
    "message": Text("メッセージの内容が違います", "a message says the wrong thing"),
    "goal-start": Text(
        "使えない初期値を作り直していません", "an unusable starting value is not replaced"
    ),
    "full-width": Text("全角の空白や記号が混じっています", "there is a full-width space or symbol"),
    "syntax": Text("Python の文法に合っていません", "this is not valid Python 3 syntax"),
}


class Edit(NamedTuple):
    file: str
    line: int  # the line number to report to the student
    kind: str
    start: int  # the text from character `start` up to `end` is replaced by `new`
    end: int
    new: str


WeightedEdit = tuple[float, Edit]  # an edit with a higher weight is tried sooner


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


class EditableFile:
    """A file's text, with methods that locate syntax nodes in it and make edits."""

    def __init__(self, file: str, text: str) -> None:
        self.file, self.text = file, text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines)]

    def line_start(self, line: int) -> int:
        return self._starts[min(line, len(self._starts)) - 1]

    def span(self, node: ast.AST) -> tuple[int, int]:
        first, last = (
            (getattr(node, f"{end}lineno"), getattr(node, f"{end}col_offset"))
            for end in ("", "end_")
        )
        return self._offset(*first), self._offset(*last)

    def _offset(self, line: int, utf8_column: int) -> int:
        before = self.lines[line - 1].encode("utf-8", "replace")[:utf8_column]
        return self._starts[line - 1] + len(before.decode("utf-8", "ignore"))

    def of(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def line_of(self, place: int) -> int:
        return bisect(self._starts, place)

    def lines_of(self, node: ast.stmt) -> list[str]:
        return self.lines[node.lineno - 1 : node.end_lineno]

    def stands_alone(self, node: ast.stmt) -> bool:
        """Check whether a statement is the first thing on its line."""
        return node.lineno <= len(self.lines) and len(self.indent(node)) == node.col_offset

    def joined(self, edits: list[Edit]) -> Edit:
        """Combine edits into one. They must not overlap."""
        first, *_ = edits = sorted(edits, key=lambda edit: edit.start)
        gaps = [self.text[a.end : b.start] for a, b in pairwise(edits)]
        new = "".join(edit.new + gap for edit, gap in zip(edits, [*gaps, ""], strict=True))
        return first._replace(end=edits[-1].end, new=new)

    def indent(self, node: ast.stmt) -> str:
        return indent_of(self.lines[node.lineno - 1])

    def replacing(self, node: ast.AST, kind: str, new: str) -> Edit:
        return Edit(self.file, getattr(node, "lineno", 0), kind, *self.span(node), new)

    def replacing_lines(
        self, first: int, last: int, kind: str, lines: list[str], line: int = 0
    ) -> Edit:
        """Make an edit that replaces lines. If `last` is `first` - 1, it inserts before `first`."""
        start, end = self.line_start(first), self.line_start(last + 1)
        opening = "\n" if start > len(self.text) else ""  # the file has no final newline
        new = opening + "".join(f"{text}\n" for text in lines)
        return Edit(self.file, line or first, kind, start, end, new)

    def with_edit(self, edit: Edit) -> str:
        return self.text[: edit.start] + edit.new + self.text[edit.end :]

    def with_edits(self, edits: Sequence[Edit]) -> str:
        """Apply edits of whole lines, which are in order and do not overlap."""
        text = self.text if self.text.endswith("\n") else self.text + "\n"
        for edit in reversed(edits):
            text = text[: edit.start] + edit.new.lstrip("\n") + text[edit.end :]
        return text

    def before_and_after(self, edit: Edit) -> tuple[str, str]:
        """Return the whole lines that an edit touches, before and after it is applied."""
        start = self.text.rfind("\n", 0, edit.start) + 1
        is_whole = (
            start >= edit.start
            and edit.new[-1:] in "\n"
            and self.text[edit.end - 1 : edit.end] in "\n"
        )
        rest = "" if is_whole else self.text[edit.end :].partition("\n")[0]
        before = self.text[start : edit.start]
        return (self.text[start : edit.end] + rest).rstrip(), (before + edit.new + rest).rstrip()
