"""R's .rds and .rda files: a data frame, or a corpus of quanteda.

rdata parses them, and runs nothing. Its converter is not used, since it pads every text to the
length of the longest, and knows neither dates nor haven's value labels.
"""

import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers._base import limits
from helpers._base.errors import InputError, listed
from helpers._base.unpacking import explaining_damage, open_bytes
from helpers._tables.formats.labelled import with_labels
from helpers._tables.rows import column_keys

# What stands before a text in ASCII, in UTF-8, and NA. Each takes 400 bytes once parsed.
_TEXT_MARKS = (b"\0\4\0\x09", b"\0\0\x80\x09", b"\0\x09\xff\xff\xff\xff")


class _Object(NamedTuple):
    values: Any
    attributes: dict[str, "_Object"]

    def get(self, attribute: str) -> Any:
        return self.attributes[attribute].values if attribute in self.attributes else []


def r_frame(path: Path, names: Sequence[str]) -> pd.DataFrame:
    """The file's only table, or the only one that has these columns."""
    from rdata.parser import parse_data

    with open_bytes(path) as stream:
        data = stream.read(limits.MAX_R_BYTES + 1)
    if len(data) > limits.MAX_R_BYTES or sum(map(data.count, _TEXT_MARKS)) > limits.MAX_R_TEXTS:
        raise InputError(
            f"{path.name} unpacks to more than {limits.MAX_R_BYTES:,} bytes or has more than "
            f"{limits.MAX_R_TEXTS:,} cells of text, which is the limit. Save its table with "
            "write.csv(), which may have any size."
        )
    problem = f"{path.name} is damaged, or holds something of R's that we cannot read"
    advice = "Save the table with write.csv()."
    with (
        explaining_damage(problem, advice, AssertionError, LookupError, TypeError, MemoryError),
        warnings.catch_warnings(action="ignore"),  # about the file's ending
    ):
        parsed = parse_data(data)
        tables = dict(_tables(_plain(parsed.object, parsed.extra.encoding or "utf-8"), path.stem))
    fitting = [name for name in tables if column_keys(names) <= column_keys(tables[name])]
    if len(fitting := fitting or list(tables)) != 1:
        found = f"several tables ({listed(fitting)})" if tables else "no data frame"
        raise InputError(f"{path.name} holds {found}. Save one data frame with saveRDS().")
    return tables[fitting[0]]


def _plain(node: Any, encoding: str) -> _Object:
    """Vectors and lists as Python's. Functions, environments and the like have no values."""
    from rdata.conversion import convert_char

    kind = node.info.type.name
    values: Any
    if kind == "LIST":  # a pairlist, as of a workspace's objects
        members = _members(node, encoding)
        return _Object(list(members.values()), {"names": _Object(list(members), {})})
    if kind == "STR":
        values = [convert_char(each, default_encoding=encoding) for each in node.value]
    elif kind == "VEC":
        values = [_plain(each, encoding) for each in node.value]
    elif kind in ("LGL", "INT", "REAL"):
        values = node.value
    else:
        return _Object([], {})
    return _Object(values, _members(node.attributes, encoding))


def _members(pair: Any, encoding: str) -> dict[str, _Object]:
    members = {}
    while pair is not None and pair.info.type.name == "LIST":
        if pair.tag is not None:
            symbol = pair.tag.referenced_object or pair.tag
            members[symbol.value.value.decode(encoding)] = _plain(pair.value[0], encoding)
        pair = pair.value[1]
    return members


def _tables(item: _Object, name: str) -> Iterator[tuple[str, pd.DataFrame]]:
    """The data frames at any depth of lists, with their names."""
    if "data.frame" in item.get("class"):
        yield name, _frame(item)
    elif "docvars" in item.attributes and "corpus" in item.get("class"):  # quanteda 2 and later
        about = _frame(item.attributes["docvars"]).drop(columns=["docid_", "segid_"])
        yield name, about.assign(text=item.values)
    elif isinstance(item.values, list):
        for inner, member in zip(item.get("names"), item.values, strict=False):
            if isinstance(member, _Object):
                yield from _tables(member, inner)


def _frame(table: _Object) -> pd.DataFrame:
    named = zip(table.get("names"), table.values, strict=True)
    # A column may be a matrix or a table of its own, which no cell can hold.
    flat = {name: it for name, it in named if not {"dim", "row.names"} & it.attributes.keys()}
    frame = pd.DataFrame({name: _column(column) for name, column in flat.items()})
    if isinstance(row_names := table.get("row.names"), list) and row_names:  # and not just numbers
        frame.insert(0, "", row_names)
    return frame


def _column(column: _Object) -> pd.Series:
    kinds, values = column.get("class"), column.values
    if isinstance(values, list):
        cells = [it.values if isinstance(it, _Object) else it for it in values]
        series = pd.Series(cells, dtype=object)
    else:
        series = pd.Series(np.ma.masked_array(values).tolist(), dtype=object)
    if "factor" in kinds:
        return series.map(dict(enumerate(column.get("levels"), 1)))
    if "Date" in kinds or "POSIXct" in kinds:
        times = pd.to_datetime(series.astype(float) * (86_400 if "Date" in kinds else 1), unit="s")
        zone = next(iter(column.get("tzone")), "") or "UTC"
        return times.dt.tz_localize("UTC").dt.tz_convert(zone).dt.tz_localize(None)
    if "integer64" in kinds:  # bit64 keeps long ids in the bytes of doubles
        ids = pd.Series(values.view(np.int64), dtype=object)
        return ids.mask(ids == np.iinfo(np.int64).min)
    if labels := column.attributes.get("labels"):
        series = series.mask(series.isin(list(column.get("na_values"))))
        if len(span := column.get("na_range")):
            series = series.mask(series.astype(float).between(*span))
        return with_labels(series, dict(zip(labels.values, labels.get("names"), strict=False)))
    return series
