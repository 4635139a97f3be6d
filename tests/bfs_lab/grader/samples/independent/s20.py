# I use index from 0 inside, and number from 1 between the functions.

def idx(no):
    return no - 1

def smallest(a: list, first: int):
    best_no = first
    for no in range(first + 1, len(a) + 1):
        if a[idx(no)] < a[idx(best_no)]:
            best_no = no
    return best_no

def sort(a: list):
    last = len(a) - 1
    for i in range(1, last + 1):
        k = smallest(a, i)
        if i != k:
            # exchange two element
            a[idx(i)], a[idx(k)] = a[idx(k)], a[idx(i)]
            print(a)
