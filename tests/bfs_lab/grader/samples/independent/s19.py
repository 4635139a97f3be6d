def smallest(a, first):
    best = first                             # best ← first
    for j in range(first + 1, len(a) + 1):   # rangeは最後を含まないので+1
        if a[j - 1] < a[best - 1]:           # a[j] ＜ a[best]
            best = j
    return best


def sort(a):
    for i in range(1, len(a)):               # 1 から 要素数－1 まで
        k = smallest(a, i)
        if not k == i:                       # k ≠ i
            w = a[i - 1]
            a[i - 1] = a[k - 1]
            a[k - 1] = w
            print(a)                         # a を出力する


# 動作確認
data1 = [30, 10, 50, 20, 40]
sort(data1)
data2 = [1, 2, 3]
sort(data2)  # 何も表示されないはず
