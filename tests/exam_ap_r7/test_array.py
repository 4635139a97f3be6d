import pytest

from exam_ap_r7 import Array


def test_elements_are_numbered_from_one():
    array = Array(8, 6, 7)
    array[3] = 1
    assert (array[1], array[3], len(array), list(array)) == (8, 1, 3, [8, 6, 1])


@pytest.mark.parametrize("number", [0, -1, -3, -4, -5, 4])
def test_numbers_outside_the_array_raise(number):
    array = Array(8, 6, 7)
    with pytest.raises(IndexError, match=f"{number} は範囲外"):
        array[number]
    with pytest.raises(IndexError, match=f"{number} は範囲外"):
        array[number] = 1
    assert array == Array(8, 6, 7)


def test_reading_an_undefined_element_raises():
    with pytest.raises(ValueError, match="未定義"):
        Array(1, None)[2]


def test_an_array_prints_as_in_the_paper():
    assert repr(Array(Array(1, 0), Array(None, -1))) == "{{1, 0}, {未定義, -1}}"
