# ○整数型: smallest(整数型の配列: a, 整数型: first)
def smallest(a, first):
    # 整数型: j, best ← first
    best = first
    # for (j を first ＋ 1 から aの要素数 まで 1 ずつ増やす)
    for j in range(first + 1, len(a) + 1, 1):
        # if (a[j] ＜ a[best])
        if a[j - 1] < a[best - 1]:
            # best ← j
            best = j
    # return best
    return best

# ○sort(整数型の配列: a)
def sort(a):
    # for (i を 1 から aの要素数 － 1 まで 1 ずつ増やす)
    for i in range(1, len(a) - 1 + 1, 1):
        # k ← smallest(a, i)
        k = smallest(a, i)
        # if (k ≠ i)
        if k != i:
            # held ← a[i]
            held = a[i - 1]
            # a[i] ← a[k]
            a[i - 1] = a[k - 1]
            # a[k] ← held
            a[k - 1] = held
            # a を出力する
            print(a)
