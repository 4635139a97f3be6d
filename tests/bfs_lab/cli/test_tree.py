from xml.etree import ElementTree

import pytest

FIGURE_2 = """\
root 867/254/391
├─ ① 867/254/931
│  ├─ ④ 867/954/231
│  └─ ⑤ 867/254/391  terminal
├─ ② 867/294/351
│  ├─ ⑥ 867/254/391  terminal
│  ├─ ⑦ 867/924/351
│  ├─ ⑧ 897/264/351
│  └─ ⑨ 867/249/351
└─ ③ 867/254/319
   ├─ ⑩ 867/254/391  terminal
   └─ ⑪ 867/259/314
"""


def test_figure_2(lab):
    assert lab("tree").out == FIGURE_2


def test_the_goal_ends_the_tree(lab):
    nodes = lab("tree", "--start", "43/21", "--depth", 99, "--json").json["nodes"]
    assert (len(nodes), nodes[-1]["status"], nodes[-1]["depth"]) == (21, "goal", 6)


def test_numbers_past_the_circled_ones(lab):
    assert all(label in lab("tree", "--depth", 5).out for label in ("⑳", "㉑", "㊿", "(51)"))


def test_svg(lab, tmp_path):
    lab("tree", "--svg", tmp_path / "tree.svg", "--lang", "ja")
    texts = [element.text for element in ElementTree.parse(tmp_path / "tree.svg").iter()]
    assert (texts.count("終端"), texts.count("⑪"), texts.count("8")) == (3, 1, 12)


def test_limits(lab, monkeypatch):
    monkeypatch.setattr("bfs_lab.exercises.ap_r7_q3.tracing.search_tree.MAX_NODES", 20)
    assert "--depth 2 or less" in lab("tree", "--depth", 9).err
    assert lab("tree", "--start", " ".join(map(str, range(21 * 21)))).status == 3


@pytest.mark.parametrize("arguments", ["--start 12/34", "--depth -1", "--svg no/such/folder.svg"])
def test_bad_input(lab, arguments):
    assert lab("tree", *arguments.split()).status == 2
