import pytest

from .referee import replay_hexagram, replay_knight, replay_sliding


@pytest.mark.parametrize(
    "replay",
    [
        lambda: replay_sliding([(0, 2, 3, 1), (1, 2, 3, 0)], (0, 2, 3, 1), 2),
        lambda: replay_sliding([(1, 0, 2, 3), (1, 2, 0, 3), (1, 2, 3, 0)], (1, 0, 2, 3), 2),
        lambda: replay_sliding([(2, 1, 3, 0), (1, 2, 3, 0)], (2, 1, 3, 0), 2),
        lambda: replay_sliding([(1, 2, 0, 3)], (1, 2, 0, 3), 2),
        lambda: replay_hexagram(p := ["0111111222222", "1011111222222"], *p),
        lambda: replay_knight(["a1", "b2"], "a1", "b2"),
        lambda: replay_knight(["h1", "i3", "h5"], "h1", "h5"),
    ],
)
def test_illegal_paths_are_refused(replay):
    with pytest.raises(AssertionError):
        replay()
