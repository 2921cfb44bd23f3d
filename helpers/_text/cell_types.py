"""A column of text cells as numbers, dates or categories, whichever all of its cells are."""

import re

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, warn
from helpers._tables.numbers import as_numbers, share_of_numbers
from helpers._text.dates import read_dates

# A postcode's leading zero, or a tweet's nineteen digits, would not survive as a number.
_IDENTIFIER = r"0\d+|\d{16,}"
_UNIT = "^(?:(-?)[$€£¥] ?)|[ \xa0\u202f]?[%$€£¥]$"
# As R, Excel and people write that nothing is known. "None" and "null" may be answers.
_MISSING = ("NA", "na", "N/A", "n/a", "#N/A", "#NV", "n.a.", "N.A.", "<NA>", "NaN", "nan", "NULL")
_CONTINENTS = {"AF", "AN", "AS", "EU", "OC", "SA"}
_YEAR, _MONTH = r"(?:1[5-9]|20)\d\d", "(?:0[1-9]|1[0-2])"
# Dates that would pass for numbers. A spreadsheet makes 3.2 of 03.2000.
_DATES_IN_DIGITS = {
    rf"{_YEAR}{_MONTH}[0-3]\d": "%Y%m%d",
    rf"(?:19|20)\d\d{_MONTH}": "%Y%m",
    r"(?:0?[1-9]|1[0-2])\.(?:1[5-9]\d\d?|2|20\d\d?)": "%m.%Y",
}
_NAMED_TIME = {"created", "timestamp", "unix", "epoch", "utc", "date", "datum", "zeitstempel"}
# Under such a name: the digits, the unit and the origin of Unix time, and of a spreadsheet's days.
_COUNTED_TIME = [
    (r"[1-9]\d{8}|[1-3]\d{9}", "s", "unix"),
    (r"[1-9]\d{11}|[1-3]\d{12}", "ms", "unix"),
    (r"[2-5]\d{4}", "D", "1899-12-30"),
]
_CELLS_TO_TRY_FIRST = 20
# With more values a column holds names or codes, in which a capital may matter.
_MOST_CATEGORIES_TYPED_BY_HAND = 1000


def typed(cells: pd.Series) -> pd.Series:
    """
    >>> typed(pd.Series(["1887", "", "1912"])).tolist(), typed(pd.Series(["1887-07-01"])).dt.year[0]
    ([1887.0, nan, 1912.0], np.int32(1887))
    """
    codes, values = _distinct(cells)
    values = values.mask(is_missing(values))
    known = values.dropna()
    for convert in (_dates_in_digits, _numbers, _dates) if len(known) else ():
        if convert(known[:_CELLS_TO_TRY_FIRST], False) is None:
            continue
        if (converted := convert(known, True)) is not None and converted.notna().any():
            return converted.reindex(codes).set_axis(cells.index)
    if mostly_distinct(len(values), len(cells)):
        return values.reindex(codes).set_axis(cells.index)
    return without_missing(categories(cells, len(values) <= _MOST_CATEGORIES_TYPED_BY_HAND))


def is_missing(values: pd.Series | pd.Index) -> np.ndarray:
    """Among the codes of countries NA is Namibia, and among those of continents North America."""
    missing = np.asarray(values.isin(_MISSING))
    others = values[~missing]
    if missing.any() and len(others) and others.str.fullmatch("[A-Z]{2}").all():
        from babel import Locale

        if set(others) <= {*Locale("en").territories, "UK"} or set(others) <= _CONTINENTS:
            return missing & np.asarray(values != "NA")
    return missing


def without_missing(names: pd.Series) -> pd.Series:
    known = names.cat.categories
    return names.cat.remove_categories(known[is_missing(known)])


def mostly_distinct(values: int, cells: int) -> bool:
    """Such a column holds ids or addresses. As categories they would take many times the room."""
    return values > max(_MOST_CATEGORIES_TYPED_BY_HAND, cells // 4)


def _distinct(cells: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """Each cell's place among the values, or -1 if it is empty, and those without stray spaces."""
    codes, distinct = pd.factorize(cells)
    names = pd.Series(distinct.astype("str")).str.strip()
    places, values = pd.factorize(names.mask(names == ""))
    return np.append(places, -1)[codes], pd.Series(values, name=cells.name)


def categories(cells: pd.Series, any_case: bool = False) -> pd.Series:
    """In the order of the text. With `any_case`, "Women" and "women" are one, spelt as at first."""
    codes, names = _distinct(cells)
    if any_case and len(names):
        names = names.str.replace("[\\s\xa0]+", " ", regex=True).str.normalize("NFC")
        keys = names.str.normalize("NFKC").str.casefold().str.rstrip(".")
        places, merged = pd.factorize(names.groupby(keys.to_numpy()).transform("first"))
        codes, names = np.append(places, -1)[codes], merged
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(names.array)), cells.index)


def as_text(column: pd.Series) -> pd.Series:
    """Values as a reader would write them: 1887 and not 1887.0. No value gives ""."""
    text = column.astype("str").fillna("")
    return text.str.removesuffix(".0") if column.dtype.kind == "f" else text


def _numbers(values: pd.Series, whole_column: bool) -> pd.Series | None:
    units = values[values.str.contains(r"\d")].str.replace("[-+0-9., \xa0\u202f]", "", regex=True)
    if units.nunique() == 1 and len(units.iloc[0]) == 1:  # the same throughout, as in 5% or $3
        values = values.str.replace(_UNIT, r"\1", regex=True)
    if values.str.fullmatch(_IDENTIFIER).any() or share_of_numbers(values) < 1:
        return None
    if not whole_column:  # the first cells alone may leave it open which mark is the decimal one
        return values
    try:
        numbers = as_numbers(values, "").astype(float)
    except InputError:
        warn(
            f"The column {values.name!r} stays text: its points or commas could mark decimals or "
            "thousands. To use it as a number, write each without thousands marks: 1234.5."
        )
        return None
    whole = ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all()
    return numbers.astype(np.int64) if whole else numbers


def _dates_in_digits(values: pd.Series, whole_column: bool) -> pd.Series | None:
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+", str(values.name))
    for digits, unit, origin in _COUNTED_TIME if _NAMED_TIME & {*map(str.lower, words)} else ():
        if values.str.fullmatch(rf"(?:{digits})(?:\.\d+)?").all():
            times = pd.to_datetime(values.astype(float), unit=unit, origin=origin)
            return times.dt.round("s").dt.as_unit("us")
    for pattern, layout in _DATES_IN_DIGITS.items():
        fits = values.str.fullmatch(pattern)
        if fits.all() and (not whole_column or values.str.contains(r"\d{4}").any()):
            padded = (values + "000").str.replace(r"(\.\d{4})\d*", r"\1", regex=True)
            dates = pd.to_datetime(padded if "." in layout else values, "coerce", format=layout)
            return dates.dt.as_unit("us") if dates.notna().all() else None
    return None


def _dates(values: pd.Series, whole_column: bool) -> pd.Series | None:
    """None also where 03/04/1887 could be in March or in April, and no other cell tells."""
    dates = read_dates(values)
    if whole_column and dates.ambiguous:
        warn(f"The column {values.name!r} stays text: {unclear_order(dates.ambiguous)}")
        return None
    return None if dates.unread else dates.values


def unclear_order(cell: str) -> str:
    return (
        f"in {cell!r} the day or the month could come first, and no other cell tells. To use it "
        "as a date, write each as year-month-day: 1887-07-31."
    )
