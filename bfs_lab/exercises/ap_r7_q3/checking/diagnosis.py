"""Choose a hint that fits the mistake, from the answer's text or from running it."""

import re
from collections.abc import Iterator

from ....pseudocode.syntax.lexer import texts_of
from ....text.language import Text, listing, same, sentences
from ..figure7 import Figure7
from .answers import Answer, fix_punctuation
from .search_history import WATCHED, difference_on, official_runs

_FROM_ONE = Text(
    "この問題の配列の要素番号は、0 ではなく 1 から始まります。",
    "Arrays in this question start at 1, not at 0.",
)
_ROW_OR_COLUMN = Text(
    "行と列を取り違えています。space も direction の各要素も、1 番目が行、2 番目が列です（4 行目の注釈）。",
    "The row and the column are mixed up. In space and in each direction, element 1 is the row and element 2 is the column (see line 4).",
)
_BEFORE_OR_AFTER = Text(
    "state は駒を動かす前、new_state は動かした後の状態です（7、8 行目）。ここで扱いたいのはどちらでしょうか。",
    "state is the state before the move, and new_state is the state after it (lines 7 and 8). Which one do you need here?",
)
_WHOLE_STATE = Text(
    "BoardState は盤面配列のほかに、空白マスの位置と 1 手前の状態も持つ入れ物です。ここで渡すのは、入れ物と中身のどちらでしょうか。",
    "A BoardState holds a board array, the position of the empty cell and the previous state. Do you need the whole BoardState here, or only the array in it?",
)
# For each pattern and its replacement, the hint to give if that edit fixes the answer.
_EDITS = {
    (r"\[([12])\]\[i\]", r"[i][\1]"): Text(
        "二つの要素番号の順序が逆です。先に「何番目の向きか」を選び、次にその中の要素を選びます。",
        "The two indices are in the wrong order. First choose the direction, and then an element of it.",
    ),
    (r"\[0\]", "[1]"): _FROM_ONE,
    (r"\[0\]", "[2]"): _FROM_ONE,
    (r"\[i-1\]", "[i]"): _FROM_ONE,
    (r"\[1\]", "[2]"): _ROW_OR_COLUMN,
    (r"\[2\]", "[1]"): _ROW_OR_COLUMN,
    (r"^direction\[(?:i|[12])\]$", "direction[i][?]"): Text(
        "direction は配列の配列です。数を一つ取り出すには、向きと、その中の位置の二つの要素番号が要ります。",
        "direction is an array of arrays. To get one number you need two indices: one for the direction, and one for the element in it.",
    ),
    (r"direction\[[1-4]\]\[", "direction[i]["): Text(
        "これでは毎回同じ向きを調べます。22 行目の for で、向きごとに変わる変数はどれでしょうか。",
        "This tries the same direction every time. Which variable does the for loop on line 22 change?",
    ),
    (r"^-(?=direction)|^0-|\*-1$|×-1$", ""): Text(
        "符号が逆です。direction は駒ではなく空白マスが動く向きで、空欄の前にはすでに ＋ があります。",
        "The sign is reversed. direction says how the empty cell moves, not the tile, and there is already a + before the blank.",
    ),
    (r"(?<=,)(?:\w*state\.board|check_list)(?=\)$)", "goal_board"): Text(
        "二つ目の引数は、比べる相手です。目指す盤面は、12 行目でどの変数に入れましたか。",
        "The second argument is the board to compare with. Which variable receives the goal on line 12?",
    ),
    (r"(?<=\()goal_board", "new_state.board"): Text(
        "goal_board は目指す盤面のまま変わりません。ここで扱いたいのは、いま作ったばかりの盤面です。",
        "goal_board never changes. Here you need the board that has just been made.",
    ),
    (r"\bstate\b", "new_state"): _BEFORE_OR_AFTER,
    (r"\bnew_state\b", "state"): _BEFORE_OR_AFTER,
    (r"\bstart_state\b", "new_state"): Text(
        "start_state は探索の出発点のまま変わりません。いま作ったばかりの状態はどの変数にありますか。",
        "start_state never changes. Which variable holds the state that has just been made?",
    ),
    (r"state\b(?!\.)", "state.board"): _WHOLE_STATE,
    (r"state\.board\b", "state"): _WHOLE_STATE,
    (r"\.space\b", ".board"): Text(
        "space は空白マスの位置だけです。駒の並び全体を持つメンバ変数を、図4 で探しましょう。",
        "space holds only the position of the empty cell. Look in Figure 4 for the member that holds all the tiles.",
    ),
    (r"BoardState\((\w+)\)", r"\1"): Text(
        "BoardState(st) は、st を prev に持つ新しい状態を作ります。駒を動かさないまま 1 手増えてしまいます。",
        "BoardState(st) makes a new state whose prev is st. That adds a move in which no tile moves.",
    ),
    (r"\bcheck_list\b", "explore_queue"): Text(
        "check_list は増える一方で、空になることがありません。調べるたびに減っていくのは何でしょうか。",
        "check_list only grows, so it is never empty. Which variable gets shorter as boards are explored?",
    ),
    (r"\bpeek\b", "poll"): Text(
        "peek() は先頭を見るだけで、キューから除きません。図5 には似たメソッドがもう一つあります。",
        "peek() looks at the front of the queue but does not remove it. Figure 5 has another, similar method.",
    ),
    (r"^not\(?(.*?\))\)?$|^(.*)(?:=false|がfalse.*|では?ない)$", r"\1\2"): Text(
        "真偽が逆です。空欄の後ろに書かれている比較まで含めて、条件を読んでみましょう。",
        "True and false are reversed. Read the whole condition, including the comparison after the blank.",
    ),
    (r"checkSameBoard\((.*),check_list\)", r"checkGoal(\1,goal_board)"): Text(
        "checkSameBoard が調べるのは「前に現れた盤面か」で、それは 37 行目の仕事です。表2 を読み直しましょう。",
        "checkSameBoard checks whether a board has been seen before, which is line 37's job. Read Table 2 again.",
    ),
}
# For the pattern of each common misunderstanding, its hint.
_HABITS = {
    r"\b(?:len|length|size)\b": Text(
        "ほかの言語の書き方です。擬似言語では、22 行目のように「…の要素数」と書きます。",
        "That comes from another programming language. In this pseudocode, write …の要素数, as on line 22.",
    ),
    r"\b(?:Queue|List|BoardState)\b(?!\()": Text(
        "2～8 行目の宣言は「クラス名: 変数名」の順です。そのクラスのインスタンスを持つ変数を使います。",
        "The declarations on lines 2 to 8 have the form CLASS: VARIABLE. Use the variable that holds an instance of the class.",
    ),
    r"\b(?:pop|push|append|enqueue|dequeue|remove|get|put|offer)\(": Text(
        "使えるのは、図5 と図6 に載っているメソッドだけです。",
        "Only the methods listed in Figures 5 and 6 can be used.",
    ),
    r"\b[Nn]\b": Text(
        "N は本文の説明で使われている記号です。プログラムの中で一辺のマス数を持つ変数を探しましょう。",
        "N is used only in the question's text. Find the program's variable that holds the number of cells on each side.",
    ),
}


def hint_for_text(text: str, official: str) -> Text | None:
    """Explain the one or two edits that would fix the answer, or else a habit that it shows."""
    typed, wanted = _normalise(text), _normalise(official)
    targets = {wanted, re.sub(r"\[[12]\]$", "[?]", wanted)}
    once = [*_single_edits(typed)]
    for edited, hint in once:
        if edited in targets:
            return hint
    for edited, hint in once:
        for again, second in _single_edits(edited):
            if again in targets:
                return hint if second is hint else sentences(hint, second)
    return next(
        (hint for pattern, hint in _HABITS.items() if re.search(pattern, typed, re.ASCII)), None
    )


def _normalise(text: str) -> str:
    """Remove spaces and unify spellings: a[i, 1] becomes a[i][1], and が空 becomes .isEmpty()."""
    text = re.sub(r"\[(\w+),(\w+)\]", r"[\1][\2]", "".join(texts_of(fix_punctuation(text))))
    return re.sub("が空(?:である)?", ".isEmpty()", text)


def _single_edits(text: str) -> Iterator[tuple[str, Text]]:
    for (pattern, replacement), hint in _EDITS.items():
        for found in re.finditer(pattern, text, re.ASCII):
            yield text[: found.start()] + found.expand(replacement) + text[found.end() :], hint


def hint_for_sizes(answer: Answer) -> Text | None:
    """Give a hint if the answer works on every board of some sizes, but not on the others."""
    program, runs = Figure7({answer.label: answer}, WATCHED), official_runs()
    sizes = [
        size
        for size in sorted({len(run.start) for run in runs})
        if not any(difference_on(program, run) for run in runs if len(run.start) == size)
    ]
    hint = Text(
        "試した中で正しく動いたのは、{} の盤面だけでした。図7 は、一辺が何マスの盤面でも解けなければなりません。",
        "Among the boards we tried, your answer works for {} only. Figure 7 must solve boards of any size.",
    )
    return hint.fill(listing(same(f"{size}×{size}") for size in sizes)) if sizes else None
