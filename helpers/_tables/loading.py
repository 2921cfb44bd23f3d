"""Word lists, pairs and tables, by name or by path."""

import json
import os
from itertools import takewhile
from pathlib import Path

import pandas as pd

from helpers import catalog
from helpers._base.errors import InputError, unknown_name
from helpers._base.paths import DATA
from helpers._tables.numbers import as_numbers, share_of_numbers
from helpers._tables.rows import column_key
from helpers._tables.tables import Source, find_column, read_table
from helpers._tables.text_files import open_text
from helpers._tables.word_lists import WORD_HEADERS, read_pairs, read_words
from helpers.catalog import downloads
from helpers.results import Table, result_table

Place = str | os.PathLike[str]

_FOLDERS = (DATA, DATA / "words", DATA / "tables")
_FACTS = "# Facts: "


def load_words(source: Place, column: str | None = None, *, encoding: str = "utf-8") -> list[str]:
    """The words of a shipped list or of a file, each once. `column` picks one of several."""
    return read_words(locate(source), column, encoding)


def load_pairs(source: Place, *, encoding: str = "utf-8") -> list[tuple[str, str]]:
    """The pairs of a shipped list or of a file with one pair on each line."""
    return read_pairs(locate(source), encoding)


def load_table(
    source: Place, *, decimal: str | None = None, encoding: str = "utf-8"
) -> pd.DataFrame:
    """A shipped table or a file. Columns of numbers become numbers; all else stays text."""
    path = locate(source)
    table = _named(read_table(path, (), encoding), path)
    for name, cells in table.items():
        if column_key(name) not in WORD_HEADERS and share_of_numbers(cells) == 1:
            table[name] = as_numbers(cells, path.name, decimal)
    table = table.reset_index(drop=True)
    return _with_caption(table, path) if path.parent == DATA / "tables" else table


def _with_caption(table: pd.DataFrame, path: Path) -> Table:
    """A shipped result, with the facts that `rebuild` wrote above it."""
    with open_text(path) as stream:
        comments = list(takewhile(lambda line: line.startswith("# "), stream))
    stated = [line.removeprefix(_FACTS) for line in comments if line.startswith(_FACTS)]
    facts = json.loads(stated[0]) if stated else {}
    if "ends" in facts:  # JSON has no tuples
        facts["ends"] = tuple(facts["ends"])
    return result_table(table, facts.pop("model", None), facts.pop("notes", ()), **facts)


def _named(table: pd.DataFrame, source: Source) -> pd.DataFrame:
    """Name the columns that lack a header. R and pandas write row names so, and they are words."""
    table = table.loc[:, (table.columns != "") | (table != "").any().to_numpy()]
    names = [name or f"column {place}" for place, name in enumerate(table, 1)]
    if names[:1] == ["column 1"] and "word" not in map(column_key, names):
        names[0] = "word" if share_of_numbers(table.iloc[:, 0]) < 1 else names[0]
    for name in names:
        find_column(names, name, source)  # refuses a name that stands twice
    return table.set_axis(names, axis="columns")


def locate(source: Place) -> Path:
    """The file that a name or a path stands for. A name always means the shipped file."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"Expected a name or a file's path in quotes, not {type(source).__name__}."
        )
    shipped = {path.stem: path for folder in _FOLDERS for path in sorted(folder.glob("*.csv"))}
    if source in shipped:
        return shipped[str(source)]
    if source in catalog.names("table"):
        return downloads.fetch(str(source))[0]
    path = Path(source).expanduser()
    if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        return path
    if path.suffix or len(path.parts) > 1:
        raise InputError(f"There is no file {path}. Paths start from {Path.cwd()}.")
    raise unknown_name("list or table", str(source), [*shipped, *catalog.names("table")])
