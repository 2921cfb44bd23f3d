import pytest

import helpers
from helpers import groups


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("12")


def test_the_line_is_flat(run):
    (line,) = run.line.itertuples()
    assert round(line.estimate, 3) == -0.004 and line.low < 0 < line.high
    assert line.effect == "year: per 100" and run.line.attrs["over"][-1] == "151 documents"


def test_the_curve_dips_in_the_1950s_and_so_do_the_controls(run):
    curve = run.curve.set_index("year")
    assert curve.score[(curve.index < 1940) | (curve.index > 1980)].abs().max() < 0.04
    assert abs(curve.score.idxmax() - 1915) <= 2 and abs(curve.score.idxmin() - 1955) <= 2
    assert set(curve.index[curve.high < 0] // 10) == {195, 196}
    assert 1950 <= curve.control_score.idxmin() < 1965
    width = curve.high - curve.low
    assert set(width.nlargest(2).index) == {1790, 2026}
    assert width.loc[1916:1960].min() > width.drop(width.loc[1916:1960].index).loc[1798:2018].max()


def test_the_long_run_change_in_the_caption(run):
    (whole,) = run.usage.change(run.axis, over="year").itertuples()
    assert (whole.start, whole.end, round(whole.net, 2)) == (1826, 2004, 0.04)
    assert whole.net_low < 0 and "from 1826 to 2004" in " ".join(run.curve.attrs["notes"])


def test_the_net_fall_just_reaches_zero(run):
    (change,) = run.change.itertuples()
    assert round(change.change, 2) == -0.11 and change.high < 0
    assert 0.2 < change.control_change / change.change < 0.3
    assert abs(change.net_high) < 0.003
    assert run.curve.score.max() / -change.change == pytest.approx(1 / 3, abs=0.03)


def test_the_passages(run):
    counts = run.phrases.groupby(run.phrases.printed.str.lower())["count"].sum()
    assert counts.idxmax() == "atlantic community" and counts["world community"] > 1
    lines = (run.typical.before + " community " + run.typical.after).str.lower()
    jobs = ["the community", "business community", "local community", "north atlantic community"]
    jobs += ["community leaders", "community colleges"]
    assert [lines.str.contains(job).idxmax() for job in jobs] == [0, 4, 5, 6, 7, 8]
    dip = helpers.passages.in_context(run.speeches, run.TERM, 8, where={"year": run.years})
    of_nations = (dip.before + dip.after).str.contains("nations|the free|Atlantic|a real")
    assert of_nations.sum() == 5


def test_the_parties_differ_only_until_presidents_are_counted(run):
    alone = run.party_alone.set_index("word")
    assert alone.p["immigra*"] < 0.01 and alone.p["community"] > 0.05
    party, year = (run.with_year[at::2].set_index("word") for at in (0, 1))
    assert (party.p < 0.05).all() and (year.difference > 3 * party.difference).all()
    assert 0.7 < party.difference["immigra*"] / alone.difference["immigra*"] < 0.8
    assert year.controls_above.between(10, 14).all()
    assert (run.by_president.p[::2] > 0.5).all() and (run.by_president.p[1::2] < 0.01).all()
    assert list(run.by_president.controls_above[1::2]) == [11, 20]


def test_who_spoke_when(run):
    speeches = run.speeches.paragraphs.drop_duplicates("document")
    assert (speeches.president.nunique(), speeches.president.value_counts().max()) == (43, 12)
    assert (speeches.party[speeches.year.between(1861, 1932)] == "Republican").mean() > 0.7
    assert set(speeches.party[speeches.year.between(1933, 1952)]) == {"Democratic"}


def test_by_president_the_dip_is_shallow_and_not_sure(run):
    assert run.careful.thin.iloc[[0, -1]].all()
    lowest = run.careful.loc[run.careful.score[~run.careful.thin].idxmin()]
    assert 1950 <= lowest.year < 1965 and lowest.high > 0 and abs(lowest.net) < 0.01
    assert run.curve.score.min() < 2 * lowest.score


def test_the_answers(run):
    influence = run.usage.influence(run.axis, "year")
    most = influence.loc[influence["count"].idxmax()]
    assert "Carter" in most.document and (most["count"], influence["count"].sum()) == (20, 552)
    assert influence.without.between(-0.01, 0).all()
    both = groups.usage(run.speeches, {"both": ["community", "communities"]}, unit="document")
    assert (both.trend(run.axis).high > 0).all() and both.change(run.axis).net_low[0] > 0
    lexical = helpers.axis(run.usage.base, "community-society")
    slopes = groups.usage(run.speeches, ["community", "society"]).regress("year", lexical)
    assert (slopes.low > 0).all() and slopes.control_estimate.between(0, slopes.estimate).all()


def test_another_term_axis_and_time(lesson):
    settings = {"BETWEEN": (1850, 1900), "YEARS_TO_READ": (1850, 1870), "PARTY_TERM": "tax*"}
    run = lesson("12", TERM="the people", AXIS="morality", **settings)
    assert set(run.by_president.word) == {"the people", "tax*"}
    assert run.change.start[0] == 1850 and run.careful.attrs["axis"] == "morality"
