def smallest(a, first):
    """first番目以降で最小の要素が何番目かを返す"""
    n = len(a)
    best = first
    for j in range(first + 1, n + 1):
        if a[j - 1] < a[best - 1]:
            best = j
    return best


def sort(a):
    """aを昇順に並べ替える（入れ替えるたびに表示）"""
    n = len(a)
    for i in range(1, n):
        k = smallest(a, i)
        if k != i:
            held = a[i - 1]
            a[i - 1] = a[k - 1]
            a[k - 1] = held
            print(a)


if __name__ == '__main__':
    test = [4, 2, 7, 1, 3]
    print('並べ替え前', test)
    sort(test)
    print('並べ替え後', test)
