"""Columns that would give a wrong trend if they were taken as they stand."""

import re

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed
from helpers._text.cell_types import unclear_order
from helpers._text.dates import read_dates

_NAMED_YEAR = re.compile(r"year(?!s)|jahr(?!e)|année|annee|(?<![a-z])(yy|yr)(?![a-z])", re.I)
_NINES = [sign * (10**digits - 1) for digits in range(2, 7) for sign in (1, -1)]
# Where databases, Excel and Unix start to count.
_FIRST_DAYS = np.array(["0001-01-01", "1899-12-30", "1900-01-01", "1970-01-01"], "datetime64[us]")
_LAST_YEAR = 2200


def refuse_stand_ins(column: pd.Series, documents: pd.Series | None = None) -> None:
    """Two cells of 9999 for "unknown" outweigh thousands of real years."""
    values = column.dropna().drop_duplicates()
    odd = _odd_dates(values) if values.dtype.kind == "M" else _odd_numbers(values)
    if odd.any() and not odd.all():
        shown = values[odd].astype("str").str.replace(r"\.0$| 00:00:00$", "", regex=True)
        holders = [] if documents is None else documents[column.isin(values[odd])].unique()
        places = f" (in {listed(list(holders), 6)})" if len(holders) else ""
        raise InputError(
            f"{column.name} holds {listed(list(shown), 6)}{places}, far from its other values. "
            'If that stands for "unknown", empty those cells. Otherwise correct them.'
        )


def _odd_numbers(values: pd.Series) -> pd.Series:
    beside_years = (values.abs() < 100) | (values.abs() > _LAST_YEAR) | values.isin(_NINES)
    years = values[~beside_years]
    if _NAMED_YEAR.search(str(values.name)):
        are_years = len(years) > 0 and years.min() >= 1000
    else:  # an income, too, may be 1900
        are_years = len(years) > 2 * beside_years.sum() and years.between(1750, 2050).all()
    if are_years:
        return beside_years
    return _far(values, values.isin(_NINES), 3) & (len(values) > 3)


def _odd_dates(values: pd.Series) -> pd.Series:
    years = values.dt.year
    alone = _far(years, values.isin(_FIRST_DAYS), 1) & (years.nunique() < len(values))
    return alone | (years > _LAST_YEAR)


def _far(values: pd.Series, suspect: pd.Series, times: int) -> pd.Series:
    """The suspects that lie further from the other values than `times` their range, and 10."""
    low, high = values[~suspect].min(), values[~suspect].max()
    reach = max(times * (high - low), 10)
    return suspect & ((values < low - reach) | (values > high + reach))


def refuse_two_digit_years(column: pd.Series, as_time: bool) -> None:
    """Across the turn of a century, 99 would come after 10."""
    if not (as_time or _NAMED_YEAR.search(str(column.name))):
        return
    years = np.sort(column.dropna().unique())
    if len(years) < 3 or not np.isin(years, range(100)).all():
        return
    if np.diff(years).max() > max(40, years[0] + 100 - years[-1]):
        raise InputError(
            f"{column.name} seems to hold years of two digits, and {years[0]:02.0f} would count as "
            f"earlier than {years[-1]:.0f}. Write each year with four digits, as in 1995."
        )


def refuse_unread_dates(names: pd.Series) -> None:
    """Say why a column that is mostly dates stayed text."""
    dates = read_dates(names[:2000].astype("str"))
    if dates.ambiguous and read_dates(names.astype("str")).ambiguous:
        raise InputError(f"{names.name} is not read as dates: {unclear_order(dates.ambiguous)}")
    if dates.values.count() > len(dates.unread) and (unread := read_dates(names).unread):
        raise InputError(
            f"{names.name} holds dates, but also {listed(list(map(repr, unread)), 4)}. Empty those "
            "cells, or write them as year-month-day: 1887-07-31."
        )
