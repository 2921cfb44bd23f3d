"""A column of dates, however they are spelt. Its cells together show if day or month is first."""

import re
from functools import cache
from typing import NamedTuple

import pandas as pd

_NO_DATE = ("na", "n/a", "#n/a", "nat", "null", "none", "-", "–", "n.d.")
_LANGUAGES = ("nl", "pt", "it", "es", "fr", "de", "en")
_FILLERS = ("st", "nd", "rd", "th", "er", "of", "at", "um", "de", "à", "den", "sonnabend")
_CLOCK = re.compile(
    r"t?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,]\d+)?)?"
    r"\s*(?P<half>[ap]\.? ?m\b\.?|vorm\.|nachm\.)?"
    r"\s*(?:z\b|gmt|utc|uhr|[a-z]{1,3}t\b|[a-z]{2,3}z\b)?"
    r"\s*(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?"
)
# Spellings, after `_plain`, that can be read in one way only.
_CLEAR = [
    *("%Y/%m/%d", "%Y-%m-%d", "%Y.%m.%d", "%d.%m.%Y", "%d.%m.%y", "%m.%Y", "%m/%Y", "%m-%Y"),
    *("%Y/%m", "%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y", "%b %Y", "%b-%y"),
]
_ORDERS = [
    ["%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y", "%d-%m-%y"],
    ["%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y"],
    ["%y-%m-%d"],
]
# Neither 1995, 3.5 nor the version 1.2.10.
_LIKE_A_DATE = (
    r"\d{4}-\d\d|\d+[/-]\d+[/-]\d\d|\d\d\.\d\d\.\d\d|\d+\. ?\d+\. ?\d{4}|^\d\d?[./-][12]\d{3}$"
    r"|^\d{4}[/.]\d\d?[/.]\d|^\d{4}/\d\d$|[A-Za-zéûä]{3}.*\d\d"
)
_LONGEST = 60


class Dates(NamedTuple):
    values: pd.Series  # NaT where a cell is empty or no date
    unread: list[str]
    ambiguous: str | None = None  # a cell that has two readings, where no other cell decides


def read_dates(cells: pd.Series) -> Dates:
    """
    >>> read_dates(pd.Series(["13-Jan-2020", "1/31/20 3:45 PM", "soon"])).unread
    ['soon']
    >>> read_dates(pd.Series(["03/04/1887"])).ambiguous
    '03/04/1887'
    """
    filled = cells[~cells.str.lower().isin(_NO_DATE)]
    likely = filled.str.contains(_LIKE_A_DATE) & (filled.str.len() < _LONGEST)
    if not likely.any() or _are_spans(filled):
        return Dates(pd.Series(pd.NaT, cells.index), list(filled))
    readings = [_parsed(filled.where(filled.str.match(r"\d{4}(?:-|$)")), "ISO8601")]
    if len(rest := filled[likely & readings[0].isna()]):
        readings = [readings[0].fillna(reading) for reading in _readings(rest)]
    best = max(readings, key=pd.Series.count)
    rivals = (best != other for other in readings if other.count() == len(filled))
    ambiguous = next((filled[differs].iloc[0] for differs in rivals if differs.any()), None)
    return Dates(best.reindex(cells.index), list(filled[best.isna()]), ambiguous)


def _are_spans(cells: pd.Series) -> bool:
    """Such as the school years 2001-02 and 2002-03."""
    if len(cells) < 2 or not cells.str.fullmatch(r"\d{4}[-/]\d\d").all():
        return False
    return bool(((cells.str[:4].astype(int) + 1) % 100 == cells.str[5:].astype(int)).all())


def _readings(cells: pd.Series) -> list[pd.Series]:
    """One for each order of day, month and year. Few days differ, so each is parsed once."""
    cells = cells.str.normalize("NFKC").str.lower()
    codes, distinct = pd.factorize(cells.str.replace(_CLOCK, " ", n=1, regex=True))
    days, clock = pd.Series(distinct).map(_plain), _time_of_day(cells)
    clear = _first_fit(days, _CLEAR)
    readings = (clear.fillna(_first_fit(days[clear.isna()], order)) for order in _ORDERS)
    return [reading.take(codes).set_axis(cells.index) + clock for reading in readings]


def _first_fit(days: pd.Series, layouts: list[str]) -> pd.Series:
    dates = pd.Series(pd.NaT, days.index, "datetime64[us]")
    for layout in layouts:
        found = _parsed(days[dates.isna()], layout)
        if "%y" in layout:  # a year of two digits is the latest that is not in the future
            future = found.dt.year > pd.Timestamp.now().year
            found = found.mask(future, found - pd.DateOffset(years=100))
        dates = dates.fillna(found)
    return dates


def _parsed(cells: pd.Series, layout: str) -> pd.Series:
    dates = pd.to_datetime(cells, format=layout, utc=True, errors="coerce")
    return dates.dt.tz_localize(None).dt.as_unit("us")


def _time_of_day(cells: pd.Series) -> pd.Series:
    """In UTC, where a cell gives its offset."""
    parts = cells.str.extract(_CLOCK)
    clock = parts.drop(columns=["half", "sign"]).astype(float).fillna(0)
    afternoon = parts.half.str.match("[pn]")
    hour = clock.hour.mask(parts.half.notna(), clock.hour % 12 + 12 * afternoon)
    offset = (clock.hours * 60 + clock.minutes) * (1 - 2 * (parts.sign == "-"))
    seconds = (hour * 60 + clock.minute - offset) * 60 + clock.second
    return pd.to_timedelta(seconds, unit="s").dt.as_unit("us")


def _plain(day: str) -> str:
    """
    >>> _plain("montag, 1. märz 1995"), _plain("1. 3. 1995,")
    ('1 Mar 1995', '1.3.1995')
    """
    day = day.strip(" ,.")
    if not re.search(r"[^\W\d]", day):
        return day.replace(". ", ".")
    words = [
        english_names().get(word, word)
        for word in re.findall(r"\d+(?:[./-]\d+){2}|\d+|[^\W\d]+", day)
    ]
    excels_month = re.fullmatch(r"\w+-\d\d", day)  # Jan-95
    return ("-" if excels_month else " ").join(filter(None, words))


@cache
def english_names() -> dict[str, str]:
    """The months of several languages in English, and what can be dropped as ""."""
    from babel.dates import get_day_names, get_month_names

    english = get_month_names("abbreviated", locale="en")
    names = dict.fromkeys(_FILLERS, "")
    for names_of in (get_day_names, get_month_names):
        for language in _LANGUAGES:
            for width in ("wide", "abbreviated"):
                for number, name in names_of(width, locale=language).items():
                    meaning = english[number] if names_of is get_month_names else ""
                    names[name.lower().rstrip(".")] = meaning
    return names | {"mrz": "Mar", "mär": "Mar", "jänner": "Jan"}
