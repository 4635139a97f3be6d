import time

import pytest

from bfs_lab.cli.main import COMMANDS
from bfs_lab.cli.output.console import Console
from bfs_lab.text.language import same


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize(("lang", "heading"), [("ja", "例:"), ("en", "examples:")])
def test_help_shows_an_example(lab, name, lang, heading):
    result = lab(name, "--help", "--lang", lang)
    assert result.status == 0
    assert f"{heading}\n  bfs-lab {name}" in result.out


def test_overview_and_version(lab):
    assert all(name in lab().out for name in COMMANDS)
    assert lab("--version").out.startswith("bfs-lab 0.")
    assert lab("slove").status == 2


def test_the_language_comes_from_the_locale_or_the_option(lab, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    assert "最短手数: 2" in lab("solve", "knight", "b1-d5").out
    assert "moves: 2" in lab("--lang", "EN", "solve", "knight", "b1-d5").out
    assert "moves: 2" in lab("ｓｏｌｖｅ", "ＫＮＩＧＨＴ", "b1-d5", "－－ｌａｎｇ＝ｅｎ").out
    assert "puzzle を指定してください" in lab("census").err.replace(", SIZE", "")
    assert "以下の整数にしてください" in lab("census", "hexagram", "--max-states", "x").err


def test_an_error_is_json_too(lab):
    assert "off the board" in lab("solve", "knight", "b1-z9", "--json").json["error"]


def test_control_characters_do_not_reach_the_terminal(lab):
    assert "\x1b" not in lab("solve", "knight", "a1-b3", "--\x1b[2J").err


def test_progress_shows_only_on_a_terminal_and_after_a_while(capsys, monkeypatch):
    console = Console("en", False)
    console.progress(same("early"))
    later = time.monotonic() + 5
    monkeypatch.setattr(time, "monotonic", lambda: later)
    console.progress(same("piped"))
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    console.progress(same("late"))
    console.clear_progress()
    assert capsys.readouterr().err == "late\r        \r"


def test_signs_fall_back_to_ascii_look_alikes(lab):
    lab()  # registers the error handler
    assert "├─ ① 終".encode("ascii", "bfs_lab.plain") == b"+- 1 \\u7d42"
