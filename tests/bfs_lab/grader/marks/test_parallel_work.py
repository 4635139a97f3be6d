"""Work that fails while it uses threads may be right, because the sandbox runs them in turn."""

from ..uploading import write_folder

WAITS_FOR_A_QUEUE = """import queue, threading
def f(n):
    inbox, results = queue.Queue(), []
    worker = threading.Thread(target=lambda: results.append(inbox.get()))
    worker.start()
    inbox.put(n)
    worker.join()
    return results[0]
"""


def test_work_that_needs_real_threads_is_not_graded(lab, tmp_path):
    files = {"t/solution.py": "def f(n):\n    return n\n", "t/cases.txt": "f(1)\n"}
    files |= {
        "c/ann.py": WAITS_FOR_A_QUEUE,
        "c/ben.py": "# No import threading.\nf = lambda n: 0\n",
    }
    write_folder(tmp_path, files)
    ann, ben = lab("grade", tmp_path / "t", tmp_path / "c", "--json").json["submissions"]
    assert (ann["status"], ben["status"]) == ("not-graded", "failed")
    assert "threads" in ann["review"][0]
