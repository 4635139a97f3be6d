"""A released name, now the library's."""

from ..api.exam_start import read_start as read_start
