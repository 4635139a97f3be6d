from exam_ap_r7.figure7 import BLANKS


def test_full_marks(lab):
    result = lab("quiz", stdin="\n".join(["867294351", *BLANKS.values()]))
    assert result.status == 0
    assert "Score: 9 / 9 (9 right on the first try" in result.out
    assert "direction[i][1] が 【エ】 以下" in result.out


def test_skipped_blanks_stay_hidden(lab):
    result = lab("quiz", "--lang", "ja", stdin="s\n" * 9)
    assert [
        text
        for text in BLANKS.values()
        if text in result.out.replace("board_size × board_size", "")
    ] == []
    assert result.status == 1
    assert "得点: 0 / 9" in result.out


def test_retries_hints_and_quitting(lab):
    result = lab(
        "quiz", "--json", stdin="Ｓ\nskip\npeek()\n\n？\nイ：ｐｏｌｌ（）\nq\n".encode("cp932")
    )
    assert "never ends" in result.err
    assert result.json["score"] == 1
    assert result.json["answers"]["イ"] == {"right": True, "tries": 2, "hints": 1}


def test_the_end_of_input_still_gives_a_score(lab):
    assert "Score: 1 / 9" in lab("quiz", stdin="867294351\n").out
