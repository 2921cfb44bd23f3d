"""`corpus.paragraphs`: what a source says about each paragraph, gathered into one table."""

import re
from array import array
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from helpers._base.errors import InputError, listed, unknown_name, warn
from helpers._tables.rows import column_key
from helpers._text.cell_types import as_text, categories, mostly_distinct, typed, without_missing
from helpers._text.printed import PAGE_TURN, Paragraph

LABELS = ["document", "group", "chapter", "page"]
# What exports put where they do not know the writer. Reddit gives one name to all who have left.
PLACEHOLDERS = {
    *("[deleted]", "[removed]", "[unknown]", "anonymous", "anon", "anon.", "anonym", "unknown"),
    *("unbekannt", "n.n.", "n. n.", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "?"),
}
_LATER_PAGES = f"{PAGE_TURN}.*"
_ROWS_AT_ONCE = 8_000


def collect(paragraphs: Iterable[Paragraph], into: list[pd.DataFrame]) -> Iterator[Paragraph]:
    """Pass paragraphs on, and leave in `into` tables of text with a row for each of them."""
    rows: list[Mapping[str, str]] = []
    labels: list[tuple] = []
    row_of = array("i")
    for paragraph in paragraphs:
        if len(labels) == _ROWS_AT_ONCE:
            into.append(_table(labels, rows, row_of))
            rows, labels, row_of = [], [], array("i")
        if not rows or paragraph.columns is not rows[-1]:
            rows.append(paragraph.columns)
        labels.append(paragraph[1:5])
        row_of.append(len(rows) - 1)
        yield paragraph
    if labels:
        into.append(_table(labels, rows, row_of))


def _table(labels: list[tuple], rows: list[Mapping[str, str]], row_of: array) -> pd.DataFrame:
    """The labels get numbers for names, so that none can clash with a column of the source."""
    own = pa.array([row if isinstance(row, dict) else dict(row) for row in rows])
    places = np.asarray(row_of)
    # The first row gives the order, which older versions of Arrow make alphabetical.
    names = dict.fromkeys([*rows[0], *(field.name for field in own.type)])
    columns = {name: _compact(own.field(name), places) for name in names}
    standard = (pa.array(cells, pa.string()) for cells in zip(*labels, strict=True))
    each = np.arange(len(labels))
    return pd.DataFrame({at: _compact(cells, each) for at, cells in enumerate(standard)} | columns)


def _compact(cells: pa.Array, places: np.ndarray) -> Any:
    """Categories, lest a long cell be copied for each paragraph of its row, or else plain text."""
    coded = cells.cast(pa.string()).dictionary_encode()
    if mostly_distinct(len(coded.dictionary), len(places)):
        return pd.array(cells.take(places), "str")
    codes = coded.indices.fill_null(-1).to_numpy()[places]
    return pd.Categorical.from_codes(codes, pd.Index(pd.array(coded.dictionary, "str")))


def stacked(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """Tables of text below each other. A column that one of them lacks is empty there."""
    empty, columns = pd.Categorical(pd.array([None], "str")), {}
    for name in dict.fromkeys(name for table in tables for name in table):
        parts = [each[name] if name in each else empty.repeat(len(each)) for each in tables]
        if all(part.dtype == "category" for part in parts):
            columns[name] = pd.Series(pd.api.types.union_categoricals(parts))
        else:
            texts = [pd.Series(part).astype("str") for part in parts]
            columns[name] = pd.concat(texts, ignore_index=True)
    return pd.DataFrame(columns)


def finish(
    gathered: pd.DataFrame, has_words: np.ndarray, chosen: Mapping[str, str | None]
) -> dict[str, Any]:
    """A corpus' `paragraphs`, `pages`, `origins` and `passed_over`. `chosen` names columns."""
    labels = {label: gathered.pop(at) for at, label in enumerate(LABELS)}
    origins = pd.factorize(labels["document"])[0]
    # A column that is called "group" gives the groups, unless the user names another.
    namesakes = {column_key(name): name for name in gathered if column_key(name) in LABELS}
    sources = {label: chosen.get(label) or namesakes.get(label) for label in LABELS}
    sources = {label: _column_for(label, name, gathered) for label, name in sources.items() if name}
    for label, name in sources.items():
        cells = categories(gathered[name])
        cells = without_placeholders(cells) if label == "document" else without_missing(cells)
        labels[label] = cells.astype("str").fillna(labels[label].astype("str"))
    gathered = gathered.drop(
        columns=[name for name in namesakes.values() if name in sources.values()]
    )
    pages = labels["page"].astype("category")
    labels["page"] = pages.astype("str").str.replace(_LATER_PAGES, "", regex=True)
    table = pd.DataFrame({label: categories(labels[label], label == "group") for label in LABELS})
    if lost := list(table.group.cat.categories.difference(table.group[has_words].dropna())):
        warn(f"These groups have no words, and are left out: {listed(lost)}.")
    others = {
        f"source_{name}" if column_key(name) in (*LABELS, "paragraph") else name: typed(cells)
        for name, cells in gathered[has_words].items()
    }
    return {
        "paragraphs": tidy(pd.concat([table[has_words], pd.DataFrame(others)], axis=1)),
        "pages": pages[has_words].reset_index(drop=True),
        "origins": origins[has_words].astype(np.int32),
        "passed_over": int(origins.max(initial=-1)) + 1 - len(np.unique(origins[has_words])),
    }


def _column_for(label: str, name: str, table: pd.DataFrame) -> str:
    if table.columns.empty:
        raise InputError(
            f"{label}= names a column, and these texts have none. Each file is a document and "
            "each subfolder a group; metadata= adds columns from a table."
        )
    return find_column(table, name)


def tidy(table: pd.DataFrame) -> pd.DataFrame:
    """Rows numbered from 0, with the categories that occur in the order in which they do."""
    table = table.reset_index(drop=True)
    for name, cells in table.select_dtypes("category").items():
        if not cells.cat.ordered:
            codes = cells.cat.codes.to_numpy()
            table[name] = cells.cat.set_categories(
                cells.cat.categories[pd.unique(codes[codes >= 0])]
            )
    return table


def find_column(table: pd.DataFrame, name: object) -> str:
    """A column's own spelling, whatever the case and spacing, and from its plural."""
    if isinstance(name, str) and name in table:
        return name
    key = column_key(name)
    for spelling in (str, "{}s".format, plural):
        for column in table:
            if column_key(spelling(column)) == key:
                return column
    raise unknown_name("column", name, table)


def plural(name: str) -> str:
    """
    >>> [plural(name) for name in ("party", "speech", "screen_name", "speaker_id", "news")]
    ['parties', 'speeches', 'screen names', 'speakers', 'news']
    """
    words = str(name).replace("_", " ").removesuffix(" id")
    if re.search("[^aeiou]y$", words):
        return f"{words[:-1]}ies"
    return f"{words}es" if re.search("(ss|x|ch|sh)$", words) else words.removesuffix("s") + "s"


def without_placeholders(names: pd.Series) -> pd.Series:
    known = names.cat.categories
    return names.cat.remove_categories(known[known.astype("str").str.lower().isin(PLACEHOLDERS)])


def matching(table: pd.DataFrame, wanted: Mapping[str, Any]) -> np.ndarray:
    """Which rows have, in each named column, the value, one of the list, or one in the slice."""
    chosen = np.ones(len(table), bool)
    for name, value in wanted.items():
        column = table[find_column(table, name)]
        chosen &= _within(column, value) if isinstance(value, slice) else _among(column, value)
    return chosen


def _among(column: pd.Series, wanted: Any) -> np.ndarray:
    names = categories(as_text(column))
    known = names.cat.categories
    values = as_text(pd.Series(list(wanted) if pd.api.types.is_list_like(wanted) else [wanted]))
    for value in values[~values.str.casefold().isin(known.str.casefold())]:
        raise unknown_name(str(column.name), value, known)
    return names.isin(known[known.str.casefold().isin(values.str.casefold())]).to_numpy()


def _within(column: pd.Series, span: slice) -> np.ndarray:
    try:
        if column.dtype.kind == "M":
            # As periods, 1950 and "1950-03" reach to their last moment.
            first = column.min() if span.start is None else pd.Period(str(span.start)).start_time
            last = column.max() if span.stop is None else pd.Period(str(span.stop)).end_time
        elif column.dtype.kind in "if":
            first = -np.inf if span.start is None else float(span.start)
            last = np.inf if span.stop is None else float(span.stop)
        else:
            raise TypeError
    except (TypeError, ValueError):
        raise InputError(
            f"A range needs numbers or dates, both at its ends and all through the column "
            f"{column.name!r}. Write slice(1900, 1950), or list the values."
        ) from None
    return column.between(first, last).to_numpy()
