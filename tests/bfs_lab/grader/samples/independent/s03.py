def smallest(a: list[int], first: int) -> int:
    """Return the 1-based position of the minimum, looking from `first` on."""
    best = first
    for j in range(first + 1, len(a) + 1):
        if a[j - 1] < a[best - 1]:
            best = j
    return best


def sort(a: list[int]) -> None:
    """Sort `a` in place, printing it after every swap."""
    for i in range(1, len(a)):
        k = smallest(a, i)
        if k != i:
            a[i - 1], a[k - 1] = a[k - 1], a[i - 1]
            print(a)


if __name__ == "__main__":
    sort([64, 25, 12, 22, 11])
