"""Make task folders from the questions with blanks that lie beside the sources."""

import json
import re
from pathlib import Path

from bfs_lab.questions.task_folder import ANSWERS, CASES, DEFINITIONS, PROGRAM, SETTINGS

HEIGHT = """function height(t)
  if (t ＝ NULL)
    return 0
  endif
  return 1 ＋ max(height(t.left), height(t.right))
endfunction
"""
LONG_NUMBERS = """○Big: digits(整数型の配列: values)
  return Big(valuesの要素数, values)
○Elem: new_elem(k, v1, v2)
  return Elem(k, v1, v2, digits({0, 0}))
○Big: scaled(Big: p, 整数型: moved, 整数型: count)
  整数型の配列: values ← {count個の0}
  for (j を 1 から count まで 1 ずつ増やす)
    if (j ＞ moved and j － moved ≦ p.N)
      values[j] ← p.values[j － moved]
    endif
  endfor
  return digits(values)
○Big: combined(Big: p, Big: q, 整数型: sign)
  Big: r ← scaled(p, 0, max(p.N, q.N))
  for (j を 1 から q.N まで 1 ずつ増やす)
    r.values[j] ← r.values[j] ＋ sign × q.values[j]
  endfor
  return r
○整数型: carry(Big: p)
  整数型: total ← 0
  for (j を 1 から p.N まで 1 ずつ増やす)
    total ← total ＋ p.values[j] × pow(10, j － 1)
  endfor
  return total
○整数型: depth(整数型: n)
  if (n ≦ 1)
    return 1
  endif
  return 1 ＋ depth(n ÷ 2)
pow(m, k) = m の k 乗
left(p, k) = scaled(p, k － p.N, k)
right(p, k) = scaled(p, 0, k)
shift(p, k) = scaled(p, k, p.N ＋ k)
add(p, q) = combined(p, q, 1)
sub(p, q) = combined(p, q, －1)
lradd(p, k) = add(left(p, k), right(p, k))
"""
MAZE = """○load()
  maze ← grid
○showPaths()
  for (u を 0 から sol_num － 1 まで 1 ずつ増やす)
    paths[u] を出力する
  endfor
"""


def _given(name, question, example):
    """Return the settings, the definitions and the cases with which a paper runs unedited."""
    table = re.search(r"\{\{.*\}\}", example)
    if name.endswith("avl"):
        return [], HEIGHT, "insertB(insertB(insertB(insertB(NULL, 6), 3), 9), 1)"
    if name.endswith("dijkstra"):
        values = f"edge = {table[0]}", "N = edgeの行数", "INF = 999", "GOAL = 5"
        values += "dist = {N個のINF}", "done = {N個の0}"
        return [f"set = {value}" for value in values], "", "distance()"
    if name.endswith("karatsuba"):
        settings = ["record = Big(N, values)", "record = Elem(N, val1, val2, result)"]
        values = "x = {4, 3, 2, 1}", "y = {8, 7, 6, 5}", "val1 = digits(x)", "val2 = digits(y)"
        values += "t_depth = depth(val1.N)", "layer_top = {}", "elements = {}"
        settings += [
            "define = mod(m, k) = m を k で割った余り",
            "division = integer",
            "allowed = xの要素数 ＝ yの要素数",
        ]
        return settings + [f"set = {value}" for value in values], LONG_NUMBERS, ""
    if name.endswith("maze"):
        load, place = re.findall(r"(?m)^  (\S.*設定する)$", question)
        show = re.search(r"(?m)^ +(paths\[\].*)$", question)[1]
        values = f"grid = {table[0]}", "maze = {}", "OK = 0", "VISITED = 2", "stack_top = 0"
        values += "start_x = 1", "start_y = 1", "goal_x = 5", "goal_y = 5", "sol_num = 0"
        values += "stack_visit = {30個の{0, 0}}", "paths = {9個の{20個の{0, 0}}}"
        settings = [f"set = {value}" for value in values]
        settings += [f"define = {load} = load()", f"define = {place} = 何もしない"]
        return [*settings, f"define = {show} = showPaths()"], MAZE, "main()"
    return [], "", example


def folder_as_pasted(paper, folder):
    """Write a folder whose program is the whole question, with no edit."""
    question, example = ((paper / name).read_text("utf-8") for name in ("question.txt", CASES))
    settings, definitions, cases = _given(paper.name, question, example)
    files = {PROGRAM: question, SETTINGS: "\n".join(settings), CASES: cases}
    return _write(paper, folder, files | ({DEFINITIONS: definitions} if definitions else {}))


def folder_as_edited(paper, folder):
    """Write a folder from the program that was edited until it ran, which has no statement."""
    options = paper / "options.txt"
    words = options.read_text("utf-8").splitlines() if options.exists() else []
    settings = [
        f"{flag[2:]} = {value}" for flag, value in zip(words[::2], words[1::2], strict=True)
    ]
    files = {SETTINGS: "\n".join(settings), CASES: (paper / CASES).read_text("utf-8")}
    return _write(paper, folder, {PROGRAM: (paper / "runnable.txt").read_text("utf-8"), **files})


def _write(paper, folder, files):
    Path(folder).mkdir(parents=True)
    for name, text in {ANSWERS: (paper / ANSWERS).read_text("utf-8"), **files}.items():
        Path(folder, name).write_text(text, "utf-8")
    return folder


def tried_answers(paper):
    return json.loads((paper / "tried.json").read_text("utf-8"))
