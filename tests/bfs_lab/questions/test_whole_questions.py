"""`run` takes the whole question around a program."""

import pytest

QUESTION = """問3
配列の要素番号は0から始まる。関数 pick を pick({7, 8}, 1) として呼び出すと，戻り値は［　］である。

〔プログラム〕
○整数型: pick(整数型の配列: data, 整数型: i)
  return data[i]

解答群
ア 7　イ 8
"""


@pytest.mark.parametrize("text", [QUESTION, QUESTION.partition("解答群")[0]])
def test_the_prose_gives_the_base_and_the_call(lab, text):
    result = lab("run", "-", stdin=text)
    assert (result.status, result.out) == (0, "return: 8\n")
    assert "arrays start at 0" in result.err
    assert "the call is pick({7, 8}, 1)" in result.err


def test_flags_override_the_prose_and_lines_are_the_file_s(lab):
    assert lab("run", "-", "--base", "1", stdin=QUESTION).out == "return: 7\n"
    assert (
        lab("run", "-", "--call", "pick({}, 0)", "--json", stdin=QUESTION).json["error_line"] == 6
    )
