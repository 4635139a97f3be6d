from bfs_lab.exercises.ap_r7_q3.tracing.exam_trace import trace_exam
from bfs_lab.exercises.ap_r7_q3.tracing.search_tree import grow_tree

START = ((1, 2, 3), (9, 5, 6), (4, 7, 8))


def test_the_pages_tree_is_figure_2s():
    trace, tree = trace_exam(START, {}, 10_000), grow_tree(START, 99)
    assert [(node.board.split(), node.status) for node in trace.nodes] == [
        ([str(tile) for row in node.board for tile in row], node.status) for node in tree
    ]
    assert all(
        trace.nodes[child.number].parent == node.number for node in tree for child in node.children
    )
    assert trace.queued == [node.number for node in tree if node.status == "open"]
    decided = {(n.status, trace.steps[n.decided].line) for n in trace.nodes if n.status != "open"}
    assert decided == {("terminal", 37), ("goal", 34)}
