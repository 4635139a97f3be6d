import pytest

from exam_ap_r7 import Array, BoardState, List, Queue, createGoal


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        (BoardState, {"board", "space", "prev"}),
        (Queue, {"add", "isEmpty", "poll", "peek"}),
        (List, {"add", "isEmpty", "peek"}),
    ],
)
def test_public_names_are_the_papers(kind, names):
    assert {name for name in dir(kind()) if not name.startswith("_")} == names


@pytest.mark.parametrize("member", ["board", "space", "prev"])
def test_members_start_undefined(member):
    with pytest.raises(AttributeError, match=member):
        getattr(BoardState(), member)


def test_a_child_has_copies_and_points_to_its_parent():
    parent = BoardState()
    parent.board, parent.space = createGoal(2), Array(2, 2)
    child = BoardState(parent)
    assert (child.board, child.space, child.prev) == (parent.board, parent.space, parent)
    child.board[1][1] = child.space[1] = 9
    assert (parent.board, parent.space) == (createGoal(2), Array(2, 2))


def test_queue_is_first_in_first_out():
    queue, first, second = Queue(), BoardState(), BoardState()
    queue.add(first)
    queue.add(second)
    assert (queue.peek(), len(queue), list(queue)) == (first, 2, [first, second])
    assert next(reversed(queue)) is second
    assert (queue.poll(), queue.isEmpty()) == (first, False)
    assert (queue.poll(), queue.isEmpty()) == (second, True)
    with pytest.raises(IndexError):
        queue.poll()


def test_list_keeps_its_order():
    boards = List()
    assert boards.isEmpty()
    boards.add(createGoal(2))
    boards.add(createGoal(3))
    assert (boards.isEmpty(), boards.peek(), len(boards)) == (False, createGoal(2), 2)
    assert list(boards) == [createGoal(2), createGoal(3)]
    assert next(reversed(boards)) == createGoal(3)


def test_list_remembers_a_board_as_it_was_when_added():
    boards, board = List(), createGoal(2)
    boards.add(board)
    board[1][1] = 9
    assert (createGoal(2) in boards, board in boards) == (True, False)
    assert boards.peek() is board
