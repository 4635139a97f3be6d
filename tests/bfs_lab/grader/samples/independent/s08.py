# Selection sort homework

def swap(arr, p, q):
    # p and q count from 1
    temp = arr[p - 1]
    arr[p - 1] = arr[q - 1]
    arr[q - 1] = temp


def smallest(arr, start):
    min_pos = start
    for pos in range(start + 1, len(arr) + 1):
        if arr[pos - 1] < arr[min_pos - 1]:
            min_pos = pos
    return min_pos


def sort(arr):
    for pos in range(1, len(arr)):
        min_pos = smallest(arr, pos)
        if min_pos != pos:  # no swap if it's already there
            swap(arr, pos, min_pos)
            print(arr)
