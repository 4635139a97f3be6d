"""Exercise: selection sort."""


def smallest(lst, begin):
    """
    Find where the smallest value is.

    Args:
        lst: list of integers
        begin: position to start from (1 = first element)
    Returns:
        position of the smallest value (1 = first element)
    """
    size = len(lst)
    lowest = begin
    current = begin + 1
    while current <= size:
        if lst[current - 1] < lst[lowest - 1]:
            lowest = current
        current += 1
    return lowest


def sort(lst):
    """
    Put lst in ascending order and show each swap.
    """
    size = len(lst)
    step = 1
    while step < size:
        found = smallest(lst, step)
        if found != step:
            lst[step - 1], lst[found - 1] = lst[found - 1], lst[step - 1]
            print(lst)
        step += 1


def main():
    sort([29, 10, 14, 37, 13])


if __name__ == "__main__":
    main()
