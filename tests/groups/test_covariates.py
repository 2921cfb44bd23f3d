import re

import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import InputError, charts, groups
from helpers.results import caption_of

ENDS = ["local village", "global world"]


@pytest.fixture(scope="module")
def speeches(write):
    """The use of "share" goes with the year, and so does the party."""
    random = np.random.default_rng(0)
    rows = [
        {
            "year": 1800 + 3 * at,
            "date": f"{1800 + 3 * at}-03-01",
            "party": "Whig" if at + random.normal(0, 12) < 30 else "Tory",
            "term of office": at // 20,
            "country": "Ruritania",
            "era": "old" if at < 30 else "new",
            "age": "young" if at < 30 else "old",
            "votes": None if at == 7 else at % 7,
            "printed": "c. 1803" if at == 3 else str(1800 + at),
            "farm": at / 59,
            "uses": 8,
        }
        for at in range(60)
    ]
    return write(rows)


@pytest.fixture(scope="module")
def usage(speeches, base):
    return groups.usage(speeches, "share", base=base)


def test_effects_have_plain_names(usage, axis):
    table = usage.regress("party * year + C(`term of office`)", axis)
    assert table.effect.tolist() == [
        "party: Whig against Tory",
        "year: per 100",
        "term of office: 1 against 0",
        "term of office: 2 against 0",
        "party: Whig against Tory × year: per 100",
    ]
    assert ((table.p < 0.05) == (table.low * table.high > 0)).all()
    assert "The 5 p-values are not corrected" in " ".join(caption_of(table))


def test_dates_and_years_give_one_effect(usage, axis):
    year, date = (usage.regress(name, axis).iloc[0] for name in ("Year", "date"))
    assert date.effect == "date: per 100 years"
    assert date.estimate == pytest.approx(year.estimate, rel=1e-3)


def test_a_party_that_goes_with_a_year_planted_in_real_text_is_cleared(shared, english):
    """In made-up years, ever more uses get "local" beside them, and ever fewer "global"."""
    speeches = pd.read_csv(shared / "reference/context/congress-speeches.csv.gz")
    random = np.random.default_rng(0)
    later = random.random(len(speeches))
    speeches["year"] = 1900 + 100 * later
    speeches["party"] = np.where(later + random.normal(0, 0.2, len(later)) < 0.5, "A", "B")
    speeches["text"] = [
        re.sub(
            r"immigra\w+", lambda use, p=p: f"{use[0]} {random.choice(ENDS, p=[p, 1 - p])}", text
        )
        for text, p in zip(speeches.text, later, strict=True)
    ]
    corpus = helpers.load_corpus(speeches, language="en")
    usage = groups.usage(corpus, "immigra*", base=english, controls=0)
    for axis in (None, helpers.axis(english, "local-global")):
        assert usage.regress("party", axis).p[0] < 0.01
        party, year = usage.regress("party + year", axis).p
        assert party > 0.05 > year


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("prty", "Did you mean 'party'"),
        ("party + country", "country is always Ruritania"),
        ("era + age + party", "confounded.*: era: old against new; age: young against old. Leave"),
        ("printed", "also 'c. 1803'"),
        ("document", "Two groups must each"),
        ("party:year", r'Write "party \* year"'),
        ("party +", "cannot be read"),
        ("party year", "cannot be read"),
        ("party - 1", "cannot be read"),
        ("party + .", "cannot be read"),
        ("(party + year) ** 99", "cannot be read"),
        ("1", "more than the names"),
        ("", "A formula joins"),
        (["party"], "A formula joins"),
    ],
)
def test_a_formula_that_cannot_be_fitted_says_why(usage, formula, message):
    with pytest.raises(InputError, match=message):
        usage.regress(formula)


@pytest.mark.parametrize("formula", ["print(year)", "{print(1)}", "C(print(1))", "`print(1)`"])
def test_a_formula_runs_no_code(usage, formula, capsys):
    with pytest.raises(InputError):
        usage.regress(formula)
    assert not capsys.readouterr().out


def test_uses_without_a_value_are_left_out_and_counted(usage, axis):
    table = usage.regress("votes", axis)
    assert table.attrs["method"]["units"] == 59
    assert "Uses with no votes are left out: 8." in caption_of(table)


def test_a_covariate_may_vary_within_a_unit(speeches, base, axis):
    speeches = speeches.select(np.arange(len(speeches.paragraphs)))
    speeches.paragraphs["president"] = speeches.paragraphs.year // 15
    first, second = (groups.usage(speeches, "share", base=base, unit="president") for _ in "12")
    first.regress("party", axis)  # its means are then too coarse for the years
    tables = [usage.regress("year", axis) for usage in (first, second)]
    assert tables[0].estimate[0] == pytest.approx(tables[1].estimate[0], rel=1e-5)
    assert tables[0].low[0] > 0 and tables[0].attrs["over"][-1] == "12 presidents"


def test_a_curve_shows_the_dip_that_a_line_hides_and_where_text_is_thin(write, base, axis):
    years = [1700, *range(1800, 1900)]
    rows = [{"year": year, "farm": 0.1 if 1835 <= year < 1865 else 0.9} for year in years]
    usage = groups.usage(write(rows), "share", base=base)
    trend = usage.trend(axis)
    assert 1840 <= trend.year[trend.score[~trend.thin].idxmin()] <= 1860
    assert trend.thin[trend.year < 1780].all() and not trend.thin[trend.year > 1805].any()
    assert trend["count"].sum() == 404
    assert trend.net.tolist() == pytest.approx((trend.score - trend.control_score).tolist())
    assert usage.change(axis, between=(1810, 1850)).net_high[0] < 0
    assert np.ptp(np.diff(usage.trend(axis, bends=0).score) / np.diff(trend.year)) < 1e-9
    with pytest.raises(InputError, match="only from 1700 to 1899"):
        usage.change(axis, between=(1600, 1850))


def test_a_drift_of_all_words_is_not_a_net_change(base, axis):
    random = np.random.default_rng(0)
    farm, bank, others = np.split(np.array(base.words), [20, 40])
    paragraphs, years = [], np.repeat(range(1900, 1940), 30)
    for year in years:  # the topics' own words are too frequent to be controls
        topic = farm if random.random() < (year - 1900) / 39 else bank
        paragraphs.append(
            [[*random.choice(topic, 6), *random.choice(others, 6), *random.choice(topic, 6)]]
        )
    corpus = helpers.Corpus.from_sentences(paragraphs, documents=years, columns={"year": years})
    (row,) = groups.usage(corpus, "share", base=base).change(axis, bends=0).itertuples()
    assert row.low > 0 > row.net_low and row.net_high > 0


def test_a_trend_over_dates_is_in_dates(usage, axis):
    trend = usage.trend(axis, over="date")
    assert trend.date[0] == pd.Timestamp("1800-03-01")
    assert "Highest: 19" in charts.trend(trend).description
    assert usage.change(axis, "date", ("1810", "1950-06-01")).low[0] > 0
    with pytest.raises(InputError, match="must hold numbers or dates, and holds 'c. 1803'"):
        usage.trend(axis, over="printed")


@pytest.mark.parametrize("by", ["year", "date"])
def test_periods_are_in_order_of_time(speeches, base, axis, by):
    backward = speeches.select(np.arange(len(speeches.paragraphs))[::-1])
    scores = groups.usage(backward, "share", base=base, by=by, period=100).scores(axis)
    assert scores.group.tolist() == ["1800–1899", "1900–1977"]


def test_a_word_that_one_group_lacks_is_set_against_the_same_group(write, base):
    rows = [{"party": party, "farm": 1, "word": "share" * (party != "W")} for party in "DDDRRRRWW"]
    usage = groups.usage(write(rows), ["farm*", "share"], base=base, controls=0)
    effects = usage.regress("party").effect.str.removeprefix("party: ")
    assert effects.tolist() == ["D against R", "W against R", "D against R"]
