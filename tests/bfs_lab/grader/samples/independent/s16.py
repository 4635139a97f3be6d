def smallest(a, first):
    best = first
    for j in range(first, len(a)):
        if a[j] < a[best-1]:
            best = j+1
    return best

def sort(a):
    for i in range(len(a)-1):
        k = smallest(a, i+1)
        if k != i+1:
            held = a[i]
            a[i] = a[k-1]
            a[k-1] = held
            print(a)
