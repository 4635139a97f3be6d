"""Whole questions in many wordings and layouts. Where there is an answer, it is the second choice."""


def question(prose, program, *choices, after=""):
    rows = "\n".join(f"{label} {text}" for label, text in zip("アイウエ", choices, strict=False))
    return f"{prose}\n〔プログラム〕\n{program}\n{after}\n解答群\n{rows}\n"


SUM = """整数型: i, s ← 0
for (i を 1 から 4 まで 1 ずつ増やす)
  s ← s ＋ i
endfor"""
PRINT = SUM + "\ns を出力する"
SWAP = "整数型: x ← 1, y ← 2\nx ← x ＋ y\ny ← x － y"
FACT = """○整数型: fact(整数型: n)
  if (n ≦ 1)
    return 1
  endif
  return n × fact(n － 1)"""
GCD = """○整数型: gcd(整数型: a, 整数型: b)
  整数型: r
  while (b ≠ 0)
    r ← a mod b
    a ← b
    b ← r
  endwhile
  return a"""
BUBBLE = """整数型の配列: data ← {5, 3, 4, 1}
整数型: i, j, tmp
for (i を 1 から 3 まで 1 ずつ増やす)
  for (j を 1 から 4 － i まで 1 ずつ増やす)
    if (data[j] ＞ data[j ＋ 1])
      tmp ← data[j]
      data[j] ← data[j ＋ 1]
      data[j ＋ 1] ← tmp
    endif
  endfor
endfor"""
TWICE = "○整数型: twice(整数型: n)\n  return ［　　］"
PAIR = "○整数型: mix(整数型: a, 整数型: b)\n  return ［　　］"
ONE = "配列の要素番号は 1 から始まる。"
STATES = ("{3, 4, 1, 5}", "{3, 1, 4, 5}", "{1, 3, 4, 5}")
BINARY = """○整数型: search(整数型の配列: a, 整数型: x)
  整数型: lo ← 1, hi ← aの要素数, m
  while (lo ≦ hi)
    m ← (lo ＋ hi) ÷ 2 の商
    if (a[m] ＝ x)
      return m
    elseif (a[m] ＜ x)
      lo ← m ＋ 1
    else
      hi ← m － 1
    endif
  endwhile
  return －1"""
SORT = "○sort(整数型の配列: data)\n" + BUBBLE.split("\n", 1)[1]
SHOW = "○show(整数型: n)\n  整数型: i\n  for (i を 1 から n まで 1 ずつ増やす)\n    (i × 2) を出力する\n  endfor"
HALF = "○整数型: h(整数型: x)\n  return x ÷ 2"

DECIDED = [
    question(
        "h(－7) の戻り値はどれか。ここで，整数の除算は 0 に向かって切り捨てる。", HALF, "－4", "－3"
    ),
    question("h(－7) の戻り値はどれか。除算は負の無限大方向に切り捨てる。", HALF, "－3", "－4"),
    question(
        "次の記述中の ［　　］ に入れる正しい答えを，解答群の中から選べ。\nプログラムを実行すると，変数 s の値は ［　　］ となる。",
        SUM,
        "6",
        "10",
    ),
    question("次のプログラムを実行した。出力される値はどれか。", PRINT, "6", "10"),
    question("次のプログラムを実行すると何が表示されますか。", PRINT, "6", "10"),
    question(
        "次のプログラムの処理が終了したとき，変数 x と変数 y の値の組合せとして，適切なものはどれか。",
        SWAP,
        "x = 3, y = 2",
        "x = 3, y = 1",
    ),
    question(
        "このプログラムを実行したとき、最後に出力される s の値はいくつですか。", PRINT, "6", "10"
    ),
    question("出力される s の値として正しいものはどれか。", PRINT, "6", "10"),
    question("ループを抜けた後の s の値はどれか。", SUM, "6", "10"),
    question("for 文が終了した時点の変数 s の値を求めなさい。", SUM, "6", "10"),
    question("【問題】次のプログラムを実行した場合の出力を、ア〜エから1つ選べ。", PRINT, "6", "10"),
    question("Q1. 次の擬似言語の実行結果として、正しいものを1つ選びなさい。", PRINT, "6", "10"),
    question("プログラムを実行したとき，s の値は最終的にいくつになるか。", SUM, "6", "10"),
    question(
        "次の関数 fact を，引数 n に 4 を与えて実行したときの戻り値はどれか。", FACT, "12", "24"
    ),
    question("関数 fact(n) について，fact(4) の返す値はどれか。", FACT, "12", "24"),
    question(
        "次のように定義された関数 fact がある。fact(4) を計算した結果はいくつか。", FACT, "12", "24"
    ),
    question("関数 fact の引数に 4 を指定して呼び出すと，いくつが返されるか。", FACT, "12", "24"),
    question("fact(4) を求めよ。", FACT, "12", "24"),
    question("fact(3) ＋ fact(2) の値はどれか。", FACT, "6", "8"),
    question("fact(fact(3)) の値はどれか。", FACT, "6", "720"),
    question(
        "fact(4) を計算するとき，関数 fact は全部で何回呼び出されるか。ただし，最初の呼出しも 1 回と数える。",
        FACT,
        "3",
        "4",
    ),
    question(
        "fact(4) の実行中に fact が呼び出される回数（最初の呼出しを含む）はどれか。", FACT, "3", "4"
    ),
    question(
        "fact(4) を呼び出してから処理が終了するまでに，fact は何回呼び出されるか。", FACT, "3", "4"
    ),
    question(
        ONE + "search({1,3,5,7,9}, 9) を呼び出したとき，while 文の繰返し回数はどれか。",
        BINARY,
        "2",
        "3",
    ),
    question(
        ONE + "配列 a が {1,3,5,7,9}，x が 9 のとき，関数 search の戻り値はどれか。",
        BINARY,
        "2",
        "5",
    ),
    question(
        ONE + "配列 {1,3,5,7,9} と 9 を引数として関数 search を呼び出したときの戻り値はどれか。",
        BINARY,
        "2",
        "5",
    ),
    question(
        ONE + "search({1,3,5,7,9}, 9) を呼び出したとき，変数 m の値はどのように変化するか。",
        BINARY,
        "3→5",
        "3→4→5",
    ),
    question(
        ONE
        + "sort({5,3,4,1}) を呼び出したとき，外側の for 文の 1 回目の繰返しが終了した時点の配列 data の内容はどれか。",
        SORT,
        *STATES[1::-1],
    ),
    question(
        ONE + "手続 sort に配列 {5,3,4,1} を渡したとき，交換が行われる回数はどれか。",
        SORT,
        "4",
        "5",
    ),
    question(
        ONE + "sort({5,3,4,1}) を実行した後の配列 data の内容はどれか。",
        SORT,
        "{5,4,3,1}",
        "{1,3,4,5}",
    ),
    question(
        ONE + "プログラムを実行したとき，data[j] と data[j＋1] の比較は何回行われるか。",
        BUBBLE,
        "5",
        "6",
    ),
    question(ONE + "tmp ← data[j] は何回実行されるか。", BUBBLE, "6", "5"),
    question("「s ← s ＋ i」が実行される回数はどれか。", SUM, "5", "4"),
    question(
        "show(3) を呼び出したとき，出力される値を順に並べたものはどれか。",
        SHOW,
        "1, 2, 3",
        "2, 4, 6",
    ),
    question(
        "手続 show を show(3) として呼び出すと，どのように出力されるか。",
        SHOW,
        "1, 2, 3",
        "2, 4, 6",
    ),
    question("例えば，5 を渡すと 10 を返す。", TWICE, "n ＋ 2", "n × 2"),
    question("例えば，twice(5) の場合，戻り値は 10 である。", TWICE, "n ＋ 2", "n × 2"),
    question("引数を 2 倍して返す（例：5 → 10）。", TWICE, "n ＋ 2", "n × 2"),
    question(
        "関数 twice は引数を 2 倍して返す関数であり，例えば twice(5) は 10 となる。",
        TWICE,
        "n ＋ 2",
        "n × 2",
    ),
    question("n＝5 の場合は 10 が返されます。", TWICE, "n ＋ 2", "n × 2"),
    question(
        "twice(5) の戻り値が 10 になるように，空欄に入れる式を選べ。", TWICE, "n ＋ 2", "n × 2"
    ),
    question(
        "次のプログラムを実行すると 10 と出力された。空欄に入る式はどれか。",
        PRINT.replace("s ＋ i", "［　　］"),
        "s ＋ 1",
        "s ＋ i",
    ),
    question(
        ONE + "配列 v = [4, 7, 2] に対して次のプログラムを実行したときの出力はどれか。",
        "(v[1] ＋ v[3]) を出力する",
        "11",
        "6",
    ),
    question(
        "変数 x の初期値を 3，変数 y の初期値を 5 とする。実行後の z はどれか。",
        "整数型: x, y, z\nz ← x × y",
        "8",
        "15",
    ),
    question("x に 3 を入力したとき，出力はどれか。", "整数型: x\n(x × 2) を出力する", "8", "6"),
    question(
        "次のプログラムを実行したときの出力はどれか。なお，mod は剰余を求める演算子である。",
        "(7 mod 4) を出力する",
        "1",
        "3",
    ),
    question(
        "次のプログラムの実行が終了したとき，変数 s に格納されている値はどれか。", SUM, "6", "10"
    ),
    question("処理終了後の s の値として，適切なものはどれか。", SUM, "6", "10"),
    question("以下の擬似言語を実行すると、最終的に s はいくつになりますか？", SUM, "6", "10"),
    question("このプログラムの出力結果として正しいものを選びなさい。", PRINT, "6", "10"),
    question("次のプログラムを実行したとき，画面に表示される数値を答えなさい。", PRINT, "6", "10"),
    question("何が出力されるか。", PRINT, "6", "10"),
    question("次のプログラムの実行結果はどれか。", PRINT, "6", "10"),
    question("実行後の x と y の値の組合せはどれか。", SWAP, "x＝3, y＝2", "x＝3, y＝1"),
    question("プログラム終了時の変数 x，y の値は，それぞれ幾つか。", SWAP, "1, 3", "3, 1"),
    question("関数 fact に引数 4 を渡したときに返される値はどれか。", FACT, "12", "24"),
    question("fact(4) の値は幾らか。", FACT, "12", "24"),
    question("n ＝ 4 のとき，関数 fact が返す値を求めよ。", FACT, "12", "24"),
    question("関数 gcd を a ＝ 12，b ＝ 18 で呼び出した結果はどれか。", GCD, "3", "6"),
    question(
        "fact(4) を実行すると，fact は最初の呼出しを含めて何回呼び出されるか。", FACT, "3回", "4回"
    ),
    question(
        "gcd(18, 12) を呼び出したとき，while 文の中の処理は何回繰り返されるか。", GCD, "1", "2", "3"
    ),
    question("gcd(18, 12) を実行したときのループの繰返し回数はどれか。", GCD, "1 回", "2 回"),
    question(ONE + "このプログラムで，要素の交換は何回行われるか。", BUBBLE, "4", "5", "6"),
    question(ONE + "整列が完了するまでの配列の要素どうしの比較回数はどれか。", BUBBLE, "5", "6"),
    question(
        ONE + "外側のループが 2 回終了した時点での配列 data の内容はどれか。", BUBBLE, *STATES
    ),
    question(ONE + "i ＝ 2 の繰返しが終わった直後の data の状態はどれか。", BUBBLE, *STATES),
    question(ONE + "実行後，data[2] の値は［　　］になる。", BUBBLE, "1", "3"),
    question("3 回目の繰返しを終えたとき，s の値は何か。", SUM, "3", "6", "10"),
    question("空欄に入る式はどれか。\n例: 5 → 10", TWICE, "n ＋ 2", "n × 2"),
    question("例えば，引数が 2 なら 4 を，3 なら 6 を返す。", TWICE, "n ＋ 2", "n × 2"),
    question(
        'n が 6 のときは "110" を返す。',
        "○文字列型: b(整数型: n)\n  return ［　　］",
        '"011"',
        '"110"',
    ),
    question("実行例：twice(2) → 4、twice(5) → 10", TWICE, "n ＋ 2", "n × 2"),
    question("例えば twice(7) は 14 を返します。", TWICE, "n ＋ 2", "n × 2"),
    question("入力: 5\n出力: 10", TWICE, "n ＋ 2", "n × 2"),
    question(
        "| a | b | 戻り値 |\n|---|---|---|\n| 2 | 2 | 4 |\n| 2 | 3 | 6 |", PAIR, "a ＋ b", "a × b"
    ),
    question("a が 2，b が 3 の場合，戻り値は 6 となる。", PAIR, "a ＋ b", "a × b"),
    question(
        ONE + "配列 v には {4, 7, 2} が格納されている。出力される値はどれか。",
        "(v[1] ＋ v[3]) を出力する",
        "11",
        "6",
    ),
    question("x ＝ 3，y ＝ 5 のとき，実行後の z の値はどれか。", "整数型: z ← x × y", "8", "15"),
    question(
        "関数 max(a, b) は a と b の和を返す。出力される値はどれか。",
        "整数型: z ← max(2, 3)\nz を出力する",
        "3",
        "5",
    ),
    question("演算子 % は剰余を表す。z の最終的な値はどれか。", "整数型: z ← 7 % 4", "1", "3"),
    "次の手順で合計を求める。\n① s を 0 にする。\n② i を 1 から 4 まで足す。\n③ s を出力する。\n"
    + "出力される値はどれか。\n"
    + PRINT
    + "\n① 6\n② 10\n",
    "次の手順で合計を求める。\n(1) s を 0 にする。\n(2) i を足す。\n出力される値はどれか。\n"
    + PRINT
    + "\nア 6　イ 10\n",
    "次のプログラムでは，\ns ← s ＋ i\nによって合計を求めている。出力される値はどれか。\n\n"
    + PRINT
    + "\n\nア 6\nイ 10\n",
    question("手続 fact を fact(3) として呼び出す。fact が呼ばれる回数を答えよ。", FACT, "2", "3"),
    question(
        "fact(4) の再帰呼出しの回数はどれか。ただし，最初の呼出しは含めない。", FACT, "4", "3"
    ),
    question(
        ONE + "1 回目のパスが終わったとき，配列 data はどうなっているか。", BUBBLE, *STATES[1::-1]
    ),
    question(ONE + "2 回目の交換の直後の data はどれか。", BUBBLE, "{3, 5, 4, 1}", "{3, 4, 5, 1}"),
    question(ONE + "内側のループは全部で何回実行されるか。", BUBBLE, "3", "6"),
    question("gcd(18, 12) を呼び出すと，while 文の条件式は何回評価されるか。", GCD, "2", "3"),
    question(
        "gcd(18, 12) を呼び出す。このとき，1 回目の繰返しの後の a と b の値はどれか。",
        GCD,
        "18, 12",
        "12, 6",
    ),
    question("例:\n2 → 4\n5 → 10", TWICE, "n ＋ 2", "n × 2"),
    question("例1: (2, 2) → 4\n例2: (2, 3) → 6", PAIR, "a ＋ b", "a × b"),
    question("n\t2\t5\n戻り値\t4\t10", TWICE, "n ＋ 2", "n × 2"),
    question("引数 戻り値\n2 4\n5 10", TWICE, "n ＋ 2", "n × 2"),
    question("| 呼出し | 結果 |\n| twice(5) | 10 |", TWICE, "n ＋ 2", "n × 2"),
    question("・twice(2) = 4\n・twice(5) = 10", TWICE, "n ＋ 2", "n × 2"),
    question(
        ONE + "\n要素番号\t1\t2\nv\t4\t2\n出力される値はどれか。",
        "(v[1] ＋ v[2]) を出力する",
        "3",
        "6",
    ),
    question("x ▽ y は x × 2 ＋ y を表す。z の値はどれか。", "整数型: z ← 3 ▽ 4", "11", "10"),
    question("関数 sq は，引数 x の 2 乗を返す。z の値はどれか。", "整数型: z ← sq(3)", "6", "9"),
    question("abs(x) は x の絶対値を返す。z の値はどれか。", "整数型: z ← abs(－3)", "－3", "3"),
    question(
        "n が 3 のとき，出力される値はどれか。", "整数型: n\nn ← n × 2\nn を出力する", "3", "6"
    ),
    question("変数 s に入る値はどれか。", SUM, "6", "10"),
    question(
        "このプログラムを実行した結果はどれか。",
        '○main()\n  "a" を出力する',
        "何も出力されない",
        "a",
    ),
    SUM + "\n実行後の s の値はどれか。\nア 6\nイ 10\n正解 イ\n解説\nア 3 回で止めた値\nイ 正しい\n",
    SUM + "\n\n問: 上のプログラムを実行し終えたあとの s の中身は？\nア. 6\nイ. 10\n",
]

SEARCH = """整数型の配列: a ← {1, 3, 5, 7}
整数型: i ← 1
while (i ≦ 4)
  if (a[i] ＝ 5)
    繰返し処理を終了する
  endif
  i ← i ＋ 1
endwhile"""
SELF_SWAP = """整数型の配列: a ← {1, 2, 3}
整数型: i
for (i を 1 から 2 まで 1 ずつ増やす)
  a[i] と a[2] を入れ替える
endfor"""

# Each of these has two readings, or words that are not understood.
UNDECIDED = [
    question("i が 2 のとき，処理後の s の値はどれか。", SUM, "10", "3"),
    question("gcd(18, 12) で，a の値はどれか。", GCD, "6", "18"),
    question("fact(4) を呼び出したとき，fact(2) は何回呼び出されるか。", FACT, "4", "1"),
    question("fact(4) を呼び出したとき，再帰呼出しは何回行われるか。", FACT, "3", "4"),
    question(ONE + "比較は何回行われるか。", SEARCH, "3", "6"),
    question(ONE + "交換の回数はどれか。", SELF_SWAP, "1", "2"),
    question(ONE + "ループは何回繰り返されるか。", BUBBLE, "3", "6", "9"),
    question(ONE + "内側のループは何回繰り返されるか。", BUBBLE, "2", "6"),
    question("gcd(18, 12) を呼び出すと，while 文は何回実行されるか。", GCD, "2", "3"),
    question(ONE + "2 回目の繰返しが終わったときの data はどれか。", BUBBLE, *STATES),
    question("2 回目の繰返しが終わったときの i の値はどれか。", SUM, "2", "3"),
    question("9 回目の繰返しが終わったときの s の値はどれか。", SUM, "10", "45"),
    question("i が 2 のとき，s の値はどれか。", SUM, "3", "10"),
    question("ループの開始前の s の値はどれか。", SUM, "0", "10"),
    question("実行後の s の値の 2 倍はどれか。", SUM, "10", "20"),
    question("n が 3 以上のときは 6 を返す。", TWICE, "6", "n"),
    question("n が 3 のときは 6 を返さない。", TWICE, "6", "n"),
    question(
        "関数 max は二つの引数をよしなに混ぜる。z の値はどれか。", "整数型: z ← max(2, 3)", "3", "5"
    ),
    question("x ▽ y は x － y を表す。z の値はどれか。", "整数型: z ← 2 × 3 ▽ 1", "4", "5"),
    question(
        ONE
        + "sort({5,3,4,1}) を実行したとき，i が 1 のときの内側のループが終了した直後の data はどれか。",
        SORT,
        *STATES[1::-1],
    ),
]
