"""Rows as every reader of tables hands them on: each cell is text."""

import datetime
import re
from collections.abc import Iterable

import numpy as np

Row = tuple[int, list[str]]  # its first line in the file, and its cells up to the last filled one

HEAD_ROWS = 40  # a header is looked for among so many


class Line(int):
    """A line's number, where cells with line breaks have put it past a spreadsheet's `row`."""

    row: int


def column_key(name: object) -> str:
    """What must agree for two column names to be the same.

    >>> column_key(" Created  UTC") == column_key("created_utc")
    True
    """
    return re.sub(r"[\s_-]+", "", str(name)).casefold()


def column_keys(names: Iterable[object]) -> set[str]:
    return set(map(column_key, names))


def trimmed(cells: list[str]) -> list[str]:
    while cells and (not cells[-1] or cells[-1].isspace()):
        cells.pop()
    return cells


def cell_text(value: object) -> str:
    """A value as it was typed. A spreadsheet turns the word "true" into a truth value.

    >>> [cell_text(value) for value in (None, True, 1984.0, 0.5, datetime.datetime(1887, 7, 1))]
    ['', 'true', '1984', '0.5', '1887-07-01']
    """
    if isinstance(value, str):
        # An export that cut an emoji in half leaves a surrogate, which nothing can write.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, list | tuple | np.ndarray):
        return "\n".join(cell_text(item) for item in value if not isinstance(item, dict))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    return str(value)
