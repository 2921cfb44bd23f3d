"""CSV and TSV.

The csv module reads them, since pandas gives no line numbers, needs the header's place in advance,
and takes a row with a cell too many for one with an index.
"""

import csv
import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from statistics import mode
from typing import TextIO

from helpers._base import limits
from helpers._base.errors import InputError
from helpers._base.unpacking import inner_suffix
from helpers._tables.rows import HEAD_ROWS, Line, Row, column_keys, trimmed
from helpers._tables.text_files import open_text, table_lines

_SEPARATORS = "\t;|,"
# A source line, which Excel may have put in quotes, or Excel's own hint at the separator.
_COMMENT = re.compile(r'"?(#( |[,;\t]*$)|sep=)')


def delimited_rows(path: Path, names: Sequence[str], encoding: str) -> Generator[Row, None, None]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_TABLE_LINE_CHARACTERS))
    with open_text(path, encoding) as stream:
        head, lines = _below_comments(stream, path)
        separator = _separator(head, names, inner_suffix(path) in (".tsv", ".tab"))
        reader = csv.reader(
            lines,
            delimiter=separator,
            quotechar='"' if separator != "\t" or _has_quoting(path, encoding) else None,
            skipinitialspace=True,
            strict=True,
        )
        start = 1
        try:
            for row, cells in enumerate(reader, 1):
                if start != row:
                    start = Line(start)
                    start.row = row
                if trimmed(cells):
                    yield start, cells
                start = reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"{path.name}, line {start:,}: a quotation mark opens a cell and does not end it "
                f'({error}). Put the whole cell in quotes, and write each " inside it as "".'
            ) from None


def _below_comments(stream: TextIO, path: Path) -> tuple[list[str], Iterator[str]]:
    """The first lines, and all lines. Comments at the top are blanked, so that lines count on."""
    lines = table_lines(stream, path)
    head: list[str] = []
    for line in lines:
        if line.strip(_SEPARATORS + " \n") and not _COMMENT.match(line):
            opening = [line, *islice(lines, HEAD_ROWS)]
            # UTF-16 and binary files can pass for UTF-8.
            if "\0" in line or any(each[0] == "\0" for each in opening[1:2]):
                raise UnicodeError
            return opening, chain(head, opening, lines)
        head.append("\n")
    return [], lines


def _separator(head: list[str], names: Sequence[str], is_tsv: bool) -> str:
    """The one in the header. Further down, free text would mislead."""
    keys = column_keys(names)
    lines = [line[:2000].rstrip("\n") for line in head]
    if is_tsv and any("\t" in line for line in lines):
        return "\t"
    named = (line for line in lines if keys & column_keys(re.split(r'[\t;|,"]', line)))
    guessed = chain(
        # In a title, a space follows the comma.
        (line for line in lines if re.search(r"\t|[;|,][^ ]", line)),
        (line for line in reversed(lines) if re.search(r"[;|,]", line)),
    )
    unquoted = re.sub(r'"[^"]*"', "", next(named if is_tsv else chain(named, guessed), ""))
    return next(
        (separator for separator in _SEPARATORS if separator in unquoted), "\t" if is_tsv else ","
    )


def _has_quoting(path: Path, encoding: str) -> bool:
    """TSV has no quoting, but pandas, R and Excel write it, and then without a fault."""
    with open_text(path, encoding) as stream:
        head, lines = _below_comments(stream, path)
        tabs = mode([line.count("\t") for line in head if "\t" in line] or [0])
        row: list[str] = []
        stray = False
        try:
            for _ in csv.reader(
                _noted(lines, row), "excel-tab", skipinitialspace=True, strict=True
            ):
                if len(row) > 1:
                    # A cell that runs over lines which are rows themselves lies between two strays.
                    whole = sum(line.count("\t") == tabs and line[0] != "\t" for line in row)
                    if not tabs or 2 * whole <= len(row):
                        return True
                    stray = True
                row.clear()
        except csv.Error:
            return False
    return not stray


def _noted(lines: Iterable[str], seen: list[str]) -> Iterator[str]:
    for line in lines:
        seen.append(line)
        yield line
