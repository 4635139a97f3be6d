def smallest(a, first):
    best = first
    j = first + 1
    while j <= len(a):
        if a[j-1] < a[best-1]:
            best = j
        j = j + 1
    return best


def sort(a):
    i = 1
    while i <= len(a) - 1:
        k = smallest(a, i)
        if k != i:
            held = a[i-1]
            a[i-1] = a[k-1]
            a[k-1] = held
            print(a)
        i = i + 1  # これを忘れると止まらない
