"""The limit and the progress line that solve and census put on a search."""

from ..solver.search import Watch
from ..text.errors import LimitError
from ..text.language import Text
from .arguments import Parser
from .console import Console


def add_max_states(parser: Parser, default: int) -> None:
    meaning = Text("調べる盤面数の上限", "the most boards to look at")
    parser.add("--max-states", meaning, type=parser.count(1), default=default, metavar="N")


def watch_states(console: Console, most: int) -> Watch:
    def watch(states: int) -> None:
        console.progress(Text("探索中: {:,} 盤面", "searching: {:,} boards").fill(states))
        if states > most:
            message = Text(
                "盤面が上限の {:,} 個を超えたので止めました。--max-states で変えられます。",
                "Stopped at the limit of {:,} boards. --max-states changes it.",
            )
            raise LimitError(message.fill(most))

    return watch
