from typing import List


def at(values: List[int], number: int) -> int:
    # the pseudocode's values[number]
    return values[number - 1]


def smallest(values: List[int], first: int) -> int:
    best: int = first
    for j in range(first + 1, len(values) + 1):
        if at(values, j) < at(values, best):
            best = j
    return best


def sort(values: List[int]) -> None:
    for i in range(1, len(values)):
        k: int = smallest(values, i)
        if k != i:
            held: int = at(values, i)
            values[i - 1] = at(values, k)
            values[k - 1] = held
            print(values)


if __name__ == "__main__":
    sample = [3, 1, 2]
    assert smallest(sample, 1) == 2
    sort(sample)
    assert sample == [1, 2, 3]
