"""A trace as one self-contained HTML page."""

import json
from html import escape
from string import Template

from ...text.language import Text
from ...text.safe import printable
from ..trace import NO_NOTE, Trace

_WORDS = {
    "first": Text("最初へ", "First step"),
    "back": Text("戻る", "Back"),
    "forward": Text("進む", "Forward"),
    "play": Text("再生", "Play"),
    "pause": Text("停止", "Pause"),
    "next_poll": Text("次の取出し", "Next poll"),
    "speed": Text("速さ", "Speed"),
    "step": Text("ステップ", "Step"),
    "line": Text("行", "Line"),
    "code": Text("プログラム", "Code"),
    "variables": Text("変数", "Variables"),
    "board": Text("盤面", "Board"),
    "queue": Text("キュー（左が先頭）", "Queue (front on the left)"),
    "visited": Text("探索済み", "Visited"),
    "tree": Text("探索木", "Search tree"),
    "current": Text("探索中", "being expanded"),
    "waiting": Text("キューの中", "in the queue"),
    "done": Text("展開済み", "expanded"),
    "terminal": Text("終端", "terminal"),
    "goal": Text("ゴール", "goal"),
    "keys": Text(
        "← → で 1 ステップ、N で次の取出し、スペースで再生", "← → step, N next poll, Space play"
    ),
}


def trace_page(trace: Trace, lang: str, advice: Text = NO_NOTE) -> str:
    """`advice` says how to see more of a trace that was cut."""
    parts = {name: escape(text.say(lang)) for name, text in _WORDS.items()}
    parts |= {
        "lang": lang,
        "title": escape(printable(trace.title.say(lang))),
        "picture": trace.picture,
    }
    parts |= {"style": _asset("page.css"), "script": _asset("pictures.js") + _asset("player.js")}
    # With every < escaped, no text in the data can end its <script>.
    data = json.dumps(_data(trace, lang, advice), ensure_ascii=False, separators=(",", ":"))
    parts["data"] = data.replace("<", "\\u003c")
    return Template(_asset("page.html")).substitute(parts)


def _asset(name: str) -> str:
    from importlib.resources import files  # slow to import, and most runs write no page

    return files(__name__).joinpath(name).read_text("utf-8")


def _data(trace: Trace, lang: str, advice: Text) -> dict[str, object]:
    """Each text is stored once and referred to by number, which keeps a long trace small."""
    numbers: dict[str, int] = {}

    def number(text: str) -> int:
        return numbers.setdefault(text, len(numbers))

    steps = [
        [
            *(step.line, number(step.note.say(lang)), number(step.scene.board), *step.scene[1:]),
            *(number(text) for change in step.changes.items() for text in change),
        ]
        for step in trace.steps
    ]
    nodes = [[n.parent, number(n.board), number(n.status), n.decided] for n in trace.nodes]
    return {
        "picture": trace.picture,
        "goal": trace.goal,
        "code": [[line, printable(text)] for line, text in trace.code.items()],
        "texts": [printable(text) for text in numbers],
        "steps": steps,
        "nodes": nodes,
        "queued": trace.queued,
        "polls": [step for step in trace.polls if step < len(steps)],
        "ending": printable(trace.ending(advice).say(lang)),
    }
