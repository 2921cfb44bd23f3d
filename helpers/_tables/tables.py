"""Tables with a header, from a file or a DataFrame. Cells stay text: "null" and "NA" are words."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from statistics import median_high
from typing import TypeAlias

import pandas as pd

from helpers._base import limits
from helpers._base.errors import InputError, listed, unknown_name
from helpers._base.unpacking import first_bytes, inner_suffix
from helpers._tables.formats.delimited import delimited_rows
from helpers._tables.formats.excel import excel_rows
from helpers._tables.formats.json_files import json_records
from helpers._tables.formats.labelled import labelled_frame, variable_labels
from helpers._tables.formats.parquet import parquet_records
from helpers._tables.formats.r_files import r_frame
from helpers._tables.formats.records import text_rows
from helpers._tables.rows import HEAD_ROWS, Row, cell_text, column_key, column_keys, trimmed
from helpers._tables.surveys import survey_header, without_previews

Source: TypeAlias = Path | pd.DataFrame

_FORMATS = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "delimited"),
    **dict.fromkeys([".xlsx", ".xlsm"], "excel"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".parquet", ".pq"], "parquet"),
    **dict.fromkeys([".rds", ".rda", ".rdata"], "r"),
    **dict.fromkeys([".dta", ".sav", ".zsav"], "labelled"),
    **dict.fromkeys([".xls", ".xlsb", ".ods", ".numbers"], "unread"),
}
_DOCUMENTS = (".doc", ".docx", ".odt", ".pages", ".rtf", ".pdf")
_JSON_START = re.compile(rb'(\xef\xbb\xbf)?[\s\0]*(\[\s*)?\{\s*"[^"\n]*"\s*:')
_FRAME_CELLS = 100_000  # are turned into text at a time


class MissingColumnError(InputError):
    """A table lacks the column `name`."""

    name = ""


def name_of(source: Source) -> str:
    return source.name if isinstance(source, Path) else "The table"


def empty_file(path: Path) -> InputError:
    return InputError(f"{path.name} is empty. Check that it was saved, and is the right file.")


def is_table(path: Path) -> bool:
    """Whether a file holds rows, and not prose."""
    return _format(path) is not None


def _format(path: Path) -> str | None:
    """JSON and Parquet show in the content: Reddit's dumps and Spark's parts have no ending."""
    start = first_bytes(path)
    if start.startswith(b"PAR1\x15"):
        return "parquet"
    return "json" if _JSON_START.match(start) else _FORMATS.get(inner_suffix(path))


def stream_rows(
    source: Source, names: Sequence[str], encoding: str = "utf-8"
) -> Iterator[dict[str, str]]:
    """Each row with all of its columns. Those in `names` must exist, and are spelt as there.

    >>> posts = pd.DataFrame({"Body": ["null", None], "year": [1887, 1912]})
    >>> list(stream_rows(posts, ["body"]))
    [{'body': 'null', 'year': '1887'}, {'body': '', 'year': '1912'}]
    """
    return (row for _, row in numbered_rows(source, names, encoding))


def numbered_rows(
    source: Source, names: Sequence[str], encoding: str = "utf-8"
) -> Iterator[tuple[int, dict[str, str]]]:
    """With the number that a spreadsheet shows beside the row, or else its place from 1."""
    if isinstance(source, Path) and (kind := _format(source)) in ("json", "parquet"):
        yield from _keyed_rows(source, kind, names, names, encoding)
        return
    with closing(_rows(source, names, encoding)) as rows:
        header, _, body = _split_header(rows, names, source)
        places = {name: find_column(header, name, source) for name in names}
        for at, name in enumerate(header):
            if name and at not in places.values():
                places[f"{name} {at + 1}" if name in places else name] = at
        columns = list(places.items())
        for line, cells in body:
            yield getattr(line, "row", line), {name: cells[at] for name, at in columns}


def read_table(source: Source, names: Sequence[str] = (), encoding: str = "utf-8") -> pd.DataFrame:
    """A whole table as text without stray spaces, indexed by line. `names` help find the header."""
    return table_and_questions(source, names, encoding)[0]


def table_and_questions(
    source: Source, names: Sequence[str], encoding: str
) -> tuple[pd.DataFrame, list[str]]:
    """With each column's question, which a survey's export may give apart from its name."""
    header, questions, rows = _split_header(iter(all_rows(source, names, encoding)), names, source)
    if isinstance(source, Path) and _format(source) == "labelled":
        questions = variable_labels(source)
    body = list(_at_most(rows, source))
    stripped = [[cell.strip() for cell in cells] for _, cells in body]
    return pd.DataFrame(stripped, [int(line) for line, _ in body], header, dtype="str"), questions


def all_rows(source: Source, names: Sequence[str], encoding: str) -> list[Row]:
    with closing(_rows(source, names, encoding)) as rows:
        return list(_at_most(rows, source))


def _rows(source: Source, names: Sequence[str], encoding: str) -> Generator[Row, None, None]:
    """The rows that are not empty. Column names that stand on no line come first, as line 0."""
    if isinstance(source, pd.DataFrame):
        yield from _frame_rows(source)
    elif (kind := _format(source)) == "unread" or inner_suffix(source) in _DOCUMENTS:
        raise InputError(
            f"{source.name}: {inner_suffix(source)} files are not read as tables or lists. Save it "
            "as .csv or .xlsx, or a list as plain text in UTF-8."
        )
    elif kind == "excel":
        yield from excel_rows(source, names)
    elif kind in ("r", "labelled"):
        yield from _frame_rows(r_frame(source, names) if kind == "r" else labelled_frame(source))
    elif kind in ("json", "parquet"):
        keyed = partial(_keyed_rows, source, kind, names, (), encoding)
        # The header takes a pass of its own.
        keys = _at_most(((line, list(row)) for line, row in keyed()), source)
        header = list(dict.fromkeys(key for _, row in keys for key in row))
        yield 0, header
        yield from ((line, trimmed([row.get(key, "") for key in header])) for line, row in keyed())
    else:
        yield from delimited_rows(source, names, encoding)


def _keyed_rows(
    path: Path, kind: str, likely: Sequence[str], needed: Sequence[str], encoding: str
) -> Iterator[tuple[int, dict[str, str]]]:
    records = json_records(path, likely, encoding) if kind == "json" else parquet_records(path)
    with closing(records):
        yield from text_rows(records, needed, path.name, partial(_missing_column, path))


def _frame_rows(frame: pd.DataFrame) -> Iterator[Row]:
    if labels := [name for name in frame.index.names if name and name not in frame]:
        frame = frame.reset_index(labels)
    yield 0, [str(name) for name in frame.columns]
    step = max(_FRAME_CELLS // (frame.shape[1] + 1), 1000)
    for start in range(0, len(frame), step):
        part = frame.iloc[start : start + step]
        for number, values in enumerate(part.astype(object).where(part.notna(), None).values, 1):
            if any(cells := list(map(cell_text, values))):
                yield start + number, cells


def _at_most(rows: Iterator[Row], source: Source) -> Iterator[Row]:
    count = 0
    for row in rows:
        count += len(row[1])
        if count > limits.MAX_LIST_CELLS:
            raise InputError(
                f"{name_of(source)} has more than {limits.MAX_LIST_CELLS:,} cells, too many for a "
                "list of words or ratings. If it holds texts, open it with load_corpus."
            )
        yield row


def find_column(header: Sequence[object], name: str, source: Source) -> int:
    """The place of a column, whatever its letter case and spacing."""
    exact = [place for place, column in enumerate(header) if column == name]
    key = column_key(name)
    places = exact or [place for place, column in enumerate(header) if column_key(column) == key]
    if not places:
        raise _missing_column(source, name, header)
    if len(places) > 1:
        columns = listed([place + 1 for place in places])
        raise InputError(f"{name_of(source)}: columns {columns} are all {name!r}. Rename one.")
    return places[0]


def _missing_column(source: Source, name: str, header: Sequence[object]) -> MissingColumnError:
    problem = unknown_name("column", name, [str(column)[:40] for column in header if column != ""])
    error = MissingColumnError(f"{name_of(source)}: {problem}")
    error.name = name
    return error


def _split_header(
    rows: Iterator[Row], names: Sequence[str], source: Source
) -> tuple[list[str], list[str], Iterator[Row]]:
    """The header, below any title; its questions; and the rows under it, each as wide as it."""
    head, file = list(islice(rows, HEAD_ROWS)), name_of(source)
    if not head:
        raise empty_file(Path(file))
    if survey := survey_header(head, names):
        header, questions, start = survey
    else:
        place = _header_place(head, names) if head[0][0] else 0
        header = questions = [cell.strip() for cell in head[place][1]]
        start = place + 1
    body = _fitted(chain(head[start:], rows), header, file)
    return header, questions, without_previews(header, body, file)


def _header_place(head: list[Row], names: Sequence[str]) -> int:
    """The first row that has most of the names. A title is narrower than the table under it."""
    keys = column_keys(names)
    width = median_high(len(cells) for _, cells in head)
    merits = [(len(keys & column_keys(cells)), len(cells) >= width) for _, cells in head]
    place = merits.index(max(merits))
    # Below a header that lacks a name, as R writes it, stands a row of data and not a header.
    if place and not merits[place][0] and len(head[place - 1][1]) == width - 1 > 1:
        return place - any(re.fullmatch(r"-?[\d.,]+", cell) for cell in head[place][1])
    return place


def _fitted(rows: Iterator[Row], header: list[str], file: str) -> Iterator[Row]:
    width = len(header)
    for line, cells in rows:
        if len(cells) > width:
            raise InputError(
                f"{file}, line {line:,} has {len(cells)} cells, but the header names {width} "
                f"({listed([name[:40] for name in header])}). Give each column a name, and put "
                'quotes around a cell that holds the separator, as in "0,5".'
            )
        if len(cells) < width:
            cells = cells + [""] * (width - len(cells))
        yield line, cells
