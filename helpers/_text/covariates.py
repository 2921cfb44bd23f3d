"""A column of a corpus as groups, as periods, or as a number."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from helpers._base.errors import InputError, listed, require_count
from helpers._text.corpus import Corpus
from helpers._text.misread import refuse_stand_ins, refuse_two_digit_years, refuse_unread_dates
from helpers._text.units import unit_named

_EPOCH, _DAY = pd.Timestamp("1970-01-01").as_unit("s"), pd.Timedelta(days=1).as_unit("s")
_MOST_DATES_AS_GROUPS = 12  # as the waves of a survey are


@dataclass(frozen=True, eq=False)
class Covariate:
    """A value for each paragraph: a number, a date in days, or the number of a group."""

    name: str
    values: np.ndarray  # NaN where it is missing
    levels: list[str] | None = None  # the groups' names
    ordered: bool = False  # whether the groups follow one another, as periods do
    dates: bool = False

    @classmethod
    def of(cls, corpus: Corpus, name: str) -> "Covariate":
        """Numbers and dates stay what they are, and text makes groups."""
        name = unit_named(corpus, name)
        if name == "paragraph":
            raise InputError(
                "A paragraph can be the unit, but not a group. Group by a column, such as "
                '"document". A call or a study file also takes unit="paragraph".'
            )
        column = corpus.paragraphs[name]
        if pd.api.types.is_datetime64_any_dtype(column):
            refuse_stand_ins(column.dt.tz_localize(None), corpus.paragraphs.document)
            days = (column.dt.tz_localize(None).dt.as_unit("s") - _EPOCH) / _DAY
            return cls(name, days.to_numpy(float, na_value=np.nan), dates=True)
        if pd.api.types.is_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column):
            numbers = column.to_numpy(float, na_value=np.nan)
            refuse_stand_ins(pd.Series(numbers, name=name), corpus.paragraphs.document)
            refuse_two_digit_years(pd.Series(numbers, name=name), as_time=False)
            return cls(name, np.where(np.isfinite(numbers), numbers, np.nan))
        codes, found = pd.factorize(column)
        levels = pd.Series(np.asarray(found).astype(str))
        if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered:
            ranks = column.cat.codes.where(column.notna()).to_numpy(float)
            return cls(name, ranks, list(map(str, column.cat.categories)), ordered=True)
        if levels.str.fullmatch(r"\d\d").all():  # a leading zero has kept them text
            refuse_two_digit_years(levels.astype(float).rename(name), as_time=False)
        if len(levels) > _MOST_DATES_AS_GROUPS:
            refuse_unread_dates(levels.rename(name))
        # Names such as 1840–69 or 1990s are periods, and are put in order of time.
        years = pd.to_numeric(levels.str.extract(r"^(\d{3,4})(?!\d)")[0])
        ordered = bool(years.notna().all())
        order = np.lexsort((levels.to_numpy(str), years)) if ordered else np.arange(len(levels))
        return cls(name, np.r_[np.argsort(order), np.nan][codes], list(levels[order]), ordered)

    def as_groups(self, period: int | None = None) -> "Covariate":
        """A group for each value, or for each `period` of so many years."""
        if period is None and self.levels is not None:
            return self
        if period is None:
            codes, found = pd.factorize(self.values, sort=True)
            levels = [self.text(value) for value in found]
        else:
            require_count(period, "period")
            years = self.as_number().values
            if self.dates:
                years = pd.DatetimeIndex(self.shown(years)).year.to_numpy(float)
            codes, found = pd.factorize(years // period * period, sort=True)
            first, last = np.nanmin(years) // 1, np.nanmax(years) // 1
            spans = ((max(start, first), min(start + period - 1, last)) for start in found)
            levels = ["–".join(dict.fromkeys(f"{end:.0f}" for end in span)) for span in spans]
        return Covariate(self.name, np.where(codes < 0, np.nan, codes), levels, ordered=True)

    def as_number(self) -> "Covariate":
        """Groups will do if their names are numbers, as with a folder for each year."""
        values = self.values
        if self.levels is not None:
            if words := self.words:
                refuse_unread_dates(pd.Series(self.levels, name=self.name))
                raise InputError(
                    f"{self.name} must hold numbers or dates, and holds {listed(words, 4)}. "
                    "Correct or empty those cells, or choose another column."
                )
            numbers = np.r_[np.array(self.levels, float), np.nan]
            values = numbers[np.nan_to_num(values, nan=-1).astype(int)]
            refuse_stand_ins(pd.Series(values, name=self.name))
        if not self.dates:
            refuse_two_digit_years(pd.Series(values, name=self.name), as_time=True)
        return self if self.levels is None else replace(self, values=values, levels=None)

    @cached_property
    def key(self) -> tuple[str, int]:
        """Equal for covariates that divide the paragraphs alike, however often they are made."""
        return self.name, hash(self.values.tobytes())

    @property
    def words(self) -> list[str]:
        """The groups whose names are not numbers."""
        levels = pd.Series(self.levels, dtype="str")
        return [repr(name) for name in levels[pd.to_numeric(levels, errors="coerce").isna()]]

    def value(self, typed: Any) -> float:
        """A number or a date that a user typed, on the scale of `values`."""
        try:
            return (pd.Timestamp(str(typed)) - _EPOCH) / _DAY if self.dates else float(typed)
        except (TypeError, ValueError):
            kind = 'dates, such as "1950-01-31"' if self.dates else "numbers"
            raise InputError(f"{self.name} holds {kind}, and {typed!r} is not one.") from None

    def shown(self, values: np.ndarray) -> Any:
        """Numbers or dates, for a table."""
        if self.dates:
            return pd.to_datetime(np.round(values * 86_400), unit="s")
        return values.astype(int) if (values % 1 == 0).all() else values

    def text(self, value: float) -> str:
        if self.levels is not None:
            return self.levels[int(value)]
        if self.dates:
            return str(self.shown(np.array([value]))[0]).removesuffix(" 00:00:00")
        return f"{value:.10g}"


def groups_of(corpus: Corpus, by: str | None, period: int | None) -> Covariate | None:
    if by is None and period is not None:
        raise InputError('period= needs a column of years or dates, as in by="year".')
    return None if by is None else Covariate.of(corpus, by).as_groups(period)
