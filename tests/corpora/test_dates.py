"""Dates as they are typed and exported, and columns that would give a wrong trend."""

import pandas as pd
import pytest

import helpers
from helpers import InputError
from helpers._text.cell_types import typed
from helpers._text.covariates import Covariate


def column(cells, name="when"):
    return typed(pd.Series(cells, name=name, dtype="str"))


@pytest.mark.parametrize(
    "cells, first",
    [
        (["03.1995", "11.2000"], "1995-03-01"),
        (["3.2", "11.1995"], "2000-03-01"),
        (["3/1995", "11/2000"], "1995-03-01"),
        (["19950115", "20001231"], "1995-01-15"),
        (["199503", "200012"], "1995-03-01"),
        (["02/03/95", "15/01/05"], "1995-03-02"),
        (["02.03.55", "NA"], "1955-03-02"),
        (["03/02/1995 3:45:12 PM", "01/15/1995 12:05:00 AM"], "1995-03-02 15:45:12"),
        (["1/15/95, 12:05\u202fAM"], "1995-01-15 00:05"),
        (["March 1995", "Sept. 2001", "2002-01-05"], "1995-03-01"),
        (["13-Jan-2020", "1-May-20"], "2020-01-13"),
        (["Jan-95", "May-05"], "1995-01-01"),
        (["Montag, 6. März 1995", "1er août 2001"], "1995-03-06"),
        (["Mo, 02.03.2020, 10:00 Uhr"], "2020-03-02 10:00"),
        (["March 3rd, 2021 Wednesday"], "2021-03-03"),
        (["2021/03/01 3:45:12 PM GMT+1"], "2021-03-01 14:45:12"),
        (["2021/03/01 3:45:12 nachm. MEZ"], "2021-03-01 15:45:12"),
        (["2021/03/01 3:45:12 PM EST"], "2021-03-01 15:45:12"),
        (["3/1/21 15:45:12", "3/14/21 9:00:00"], "2021-03-01 15:45:12"),
        (["Mon, 15 Jan 2001 10:00:00 -0130"], "2001-01-15 11:30"),
    ],
)
def test_spellings_of_a_date(cells, first):
    dates = column(cells)
    assert dates[0] == pd.Timestamp(first) and dates.count() == len(cells) - cells.count("NA")


@pytest.mark.parametrize("seconds", ["790128000", "790128000000", "34714"])
def test_counted_time_is_a_date_where_the_header_says_so(seconds):
    assert column([seconds], "StartDate")[0] == pd.Timestamp("1995-01-15")
    assert column([seconds], "candidate")[0] == int(seconds)


@pytest.mark.parametrize(
    "cells, values",
    [
        (["3.1415", "2.7183"], [3.1415, 2.7183]),
        (["1.2", "3.2"], [1.2, 3.2]),
        (["19950115", "19951315"], [19950115, 19951315]),
        (["5%", "12,5 %"], [5, 12.5]),
        (["$3", "-$1,200.50"], [3, -1200.5]),
        (["$3", "€4"], ["$3", "€4"]),
        (["2001-02", "2002-03"], ["2001-02", "2002-03"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
        (["May", "June"], ["May", "June"]),
        (["Left", "NA", "N/A", "None"], ["Left", None, None, "None"]),
        (["NY", "NA", "TX"], ["NY", None, "TX"]),
        (["ZA", "NA", "N/A"], ["ZA", "NA", None]),
    ],
)
def test_what_is_no_date(cells, values):
    assert [None if pd.isna(value) else value for value in column(cells)] == values


def covariate(name, cells):
    corpus = helpers.load_corpus(pd.DataFrame({"text": "town", name: cells}), language="en")
    return Covariate.of(corpus, name)


YEARS = list(range(1995, 2005))


@pytest.mark.filterwarnings("ignore:.*stays text")
@pytest.mark.parametrize(
    "name, cells, message",
    [
        *(
            (name, [*YEARS, code, code], rf"holds {code} \(in row 11, row 12\).*unknown")
            for name in ("year", "published")
            for code in (0, 99, 9999, -9)
        ),
        ("age", [20, 31, 45, 60, 999], r"holds 999 \(in row 5\)"),
        ("sent", ["2001-02-03", "2001-03-04", "9999-12-31"], "holds 9999-12-31"),
        ("sent", ["2001-02-03", "2001-03-04", "1970-01-01"], "holds 1970-01-01"),
        ("wave", [f"{year % 100:02}" for year in YEARS], "four digits"),
        ("wave", [year % 100 for year in YEARS], "four digits"),
        ("sent", ["03/04/1995", "05/06/1995"], "the day or the month could come first"),
        ("sent", ["3 May 1995", "4 May 1995", "31/02/1995"], "dates, but also '31/02/1995'"),
    ],
)
def test_a_time_that_would_mislead_is_refused(name, cells, message):
    with pytest.raises(InputError, match=message):
        covariate(name, cells).as_groups(period=5)


@pytest.mark.parametrize(
    "name, cells",
    [
        ("year", [-458, 98, 1600, 1926]),
        ("year", [1, 2, 3, 4]),
        ("income", [0, 900, 1900, 2000, 2400, 5000, 9999]),
        ("age", [18, 40, 70, 99]),
    ],
)
def test_real_numbers_pass(name, cells):
    assert covariate(name, cells).as_number().values.tolist() == cells


def test_dates_make_periods_and_na_makes_no_group():
    months = covariate("month", ["03.1995", "11.1999", "01.2004"])
    assert months.as_groups(5).levels == ["1995–1999", "2000–2004"]
    table = pd.DataFrame({"text": "town", "party": ["Left", "NA", "Right"]})
    groups = helpers.load_corpus(table, group="party", language="en").paragraphs.group
    assert list(groups.cat.categories) == ["Left", "Right"]
