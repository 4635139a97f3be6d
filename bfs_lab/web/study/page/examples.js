// Our own examples for the screen on which a question is pasted.
import { say } from "../../../trace/player/dom.js";

/** @returns {[string, Partial<import("./shapes.js").Work>][]} */
export function examples() {
  return [
    [say("空欄を埋める: 配列の最大値", "Fill in a blank: the largest element"), {
      call: "largest({3, 9, 4})",
      text: `○整数型: largest(整数型の配列: data)
  整数型: i, best ← data[1]
  for (i を 2 から dataの要素数 まで 1 ずつ増やす)
    if (［ ア ］)
      best ← data[i]
    endif
  endfor
  return best`,
    }],
    [say("選択問題: 各桁の和", "Multiple choice: the sum of the digits"), {
      text: `次のプログラム中の［　　］に入れる正しい答えを，解答群の中から選べ。
関数 digitSum は，正の整数 n の各桁の和を返す。例えば，digitSum(472) の戻り値は 13 である。

〔プログラム〕
○整数型: digitSum(整数型: n)
  整数型: sum ← 0
  while (n ＞ 0)
    sum ← sum ＋ ［　　］
    n ← n ÷ 10 の商
  endwhile
  return sum

解答群
ア n
イ n ÷ 10 の商
ウ n ÷ 10 の余り
エ n × 10`,
    }],
    [say("再帰: ハノイの塔", "Recursion: the towers of Hanoi"), {
      call: 'hanoi(3, "A", "C", "B")',
      text: `○hanoi(整数型: n, 文字列型: from, 文字列型: to, 文字列型: via)
  if (n ＞ 0)
    hanoi(n － 1, from, via, to)
    (from ＋ " → " ＋ to) を出力する
    hanoi(n － 1, via, to, from)
  endif`,
    }],
    [say("整列: 挿入ソート", "Sorting: insertion sort"), {
      call: "sort({5, 2, 8, 1})",
      text: `○整数型の配列: sort(整数型の配列: a)
  整数型: i, j, held
  for (i を 2 から aの要素数 まで 1 ずつ増やす)
    held ← a[i]
    j ← i
    while ((j ＞ 1) and (a[j － 1] ＞ held))
      a[j] ← a[j － 1]
      j ← j － 1
    endwhile
    a[j] ← held
  endfor
  return a`,
    }],
  ];
}
