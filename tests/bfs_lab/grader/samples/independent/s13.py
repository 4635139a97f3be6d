def smallest(a, first):
    j = 0
    best = first
    for j in range(first + 1, len(a) + 1):
        if (a[j - 1] < a[best - 1]):
            best = j
        #endif
    #endfor
    return best

#a そのものを昇順に並べ替え、入れ替えるたびに a を出力する
def sort(a):
    i = 0
    k = 0
    held = 0
    for i in range(1, len(a)):
        k = smallest(a, i)
        if (k != i):
            held = a[i - 1]
            a[i - 1] = a[k - 1]
            a[k - 1] = held
            print(a)
        #endif
    #endfor
