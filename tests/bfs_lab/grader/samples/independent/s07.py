def smallest(a, first):
    best = first - 1
    for j in range(first, len(a)):
        if a[j] < a[best]:
            best = j
    return best + 1

def sort(a):
    for i in range(len(a) - 1):
        k = smallest(a, i + 1) - 1
        if k != i:
            held = a[i]
            a[i] = a[k]
            a[k] = held
            print(a)
