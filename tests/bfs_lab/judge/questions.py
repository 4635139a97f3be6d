"""Small questions of our own, and a way to put one in a task folder."""

from bfs_lab import api

LONGEST_RUN = """関数 longest は，配列 a の中で同じ値が続く最大の長さを返す。a の要素数は 1 以上である。
〔プログラム〕
○整数型: longest(整数型の配列: a)
  整数型: i, run ← 1, best ← 1
  for (i を 2 から aの要素数 まで 1 ずつ増やす)
    if (【ア】)
      run ← 【イ】
    else
      【ウ】
    endif
    if (run ＞ best)
      best ← run
    endif
  endfor
  return best
"""
LONGEST_RUN_KEY = "ア a[i] ＝ a[i － 1]\nイ run ＋ 1\nウ run ← 1\n"

RING = """大域: 整数型の配列: slots ← {0, 0, 0}
大域: 整数型: head ← 1, count ← 0
○論理型: put(整数型: x)
  if (count ＝ 3)
    return false
  endif
  slots[【ア】] ← x
  count ← count ＋ 1
  return true
○整数型: take()
  整数型: x
  if (count ＝ 0)
    return －1
  endif
  x ← slots[head]
  head ← 【イ】
  count ← count － 1
  return x
"""
RING_KEY = "ア (head ＋ count － 1) mod 3 ＋ 1\nイ head mod 3 ＋ 1\n"

TREE = """○Node: add(Node: t, 整数型: k)
  if (t が 未定義)
    return Node(k, 未定義の値, 未定義の値)
  elseif (【ア】)
    t.left ← add(t.left, k)
  else
    t.right ← add(t.right, k)
  endif
  return t
○整数型: depth(Node: t)
  if (t が 未定義)
    return 0
  endif
  return 1 ＋ 【イ】
"""
TREE_KEY = "ア k ＜ t.key\nイ max(depth(t.left), depth(t.right))\n"

LIST = """○整数型: last(Cell: p)
  while (【ア】)
    p ← p.next
  endwhile
  return p.val
"""

SCRIPT = """次のプログラムは，配列 stock のうち，limit を下回る要素の個数を出力する。各要素は 0 以上である。
〔プログラム〕
整数型の配列: stock ← {9, 2, 7}
整数型: limit ← 5
整数型: i, few ← 0
for (i を 1 から stockの要素数 まで 1 ずつ増やす)
  if (【ア】)
    few ← few ＋ 1
  endif
endfor
few を出力する
"""


def folder_of(tmp_path, program, key, cases="", settings="", **others):
    folder = tmp_path / "task"
    folder.mkdir()
    files = {"program.txt": program, "answers.txt": key, "cases.txt": cases, "task.txt": settings}
    for name, text in (files | others).items():
        (folder / name).write_text(text, "utf-8")
    return folder


def judged(folder, label, answer):
    """Return the JSON of one answer's verdict."""
    return api.check({label: answer}, task=folder).data("en")["answers"][label]
