import numpy as np
import pytest

import helpers
from helpers import groups


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("12")


def test_the_line_is_flat(run):
    (line,) = run.line.itertuples()
    assert round(line.estimate, 3) == 0.001 and line.low < 0 < line.high
    assert line.effect == "year: per 100" and run.line.attrs["over"][-1] == "151 documents"


def test_a_speech_with_many_uses_weighs_more_but_not_in_proportion(run):
    cells = run.usage._reading.on(run.axis)[0].unit_means("community")
    most, once = (cells.weights[cells.counts == count].mean() for count in (20, 1))
    assert 1.5 < most / once < 10


def test_the_curve_sags_within_its_band_and_the_controls_sink_too(run):
    curve = run.curve.set_index("year")
    assert curve.score.loc[:1910].abs().max() < 0.005 and curve.score.idxmin() // 10 == 195
    assert (curve.low < -0.02).all() and (curve.high > 0.02).all()
    assert curve.control_score.loc[1930:2000].max() < curve.control_score.loc[:1900].min()
    width = curve.high - curve.low
    assert width[1790] > width[1954] < width[2026] and width.loc[1800:2010].idxmax() // 10 == 195


def test_the_long_run_change_in_the_caption(run):
    (whole,) = run.usage.change(run.axis, over="year").itertuples()
    assert (whole.start, whole.end, round(whole.net, 3)) == (1826, 2004, 0.035)
    assert whole.net_low < 0 and "from 1826 to 2004" in " ".join(run.curve.attrs["notes"])


def test_even_the_largest_change_is_not_clear_of_zero(run):
    (change,) = run.change.itertuples()
    assert (change.start, change.end, round(change.change, 2)) == (1954, 2026, 0.04)
    assert 0.2 < change.control_change / change.change < 0.3
    assert change.net_low < 0 < change.net_high


def test_the_passages(run):
    counts = run.phrases[:6].groupby(run.phrases.printed.str.lower())["count"].sum()
    assert counts["atlantic community"] == counts["the community"] and counts["world community"] > 1
    lines = run.typical.before.str.cat([run.typical.word, run.typical.after], " ").str.lower()
    jobs = ["the community", "business community", "community development"]
    jobs += ["community leaders", "community colleges"]
    assert [lines.str.contains(job).idxmax() for job in jobs] == [0, 4, 6, 7, 8]
    of_nations = run.uses[
        (run.uses.before + run.uses.after).str.contains("nations|world|Europe|Atl")
    ]
    assert len(of_nations) == 6 and "8 of 44 uses" in repr(run.uses)
    assert {name.split("-")[1] for name in of_nations.document} == {
        "Truman",
        "Eisenhower",
        "Kennedy",
    }


def test_the_parties_differ_only_until_presidents_are_counted(run):
    alone = run.party_alone.set_index("word")
    assert (alone.p < 0.05).all() and alone.difference.idxmax() == "immigra*"
    party, year = (run.with_year[at::2].set_index("word") for at in (0, 1))
    assert (party.p < 0.02).all() and (year.difference > 3 * party.difference).all()
    assert 0.7 < party.difference["immigra*"] / alone.difference["immigra*"] < 0.8
    assert year.controls_above.between(13, 17).all()
    assert (run.by_president.p[::2] > 0.2).all() and (run.by_president.p[1::2] < 0.01).all()
    assert list(run.by_president.controls_above[1::2]) == [12, 14]


def test_who_spoke_when(run):
    speeches = run.speeches.paragraphs.drop_duplicates("document")
    assert (speeches.president.nunique(), speeches.president.value_counts().max()) == (43, 12)
    assert (speeches.party[speeches.year.between(1861, 1932)] == "Republican").mean() > 0.7
    assert set(speeches.party[speeches.year.between(1933, 1952)]) == {"Democratic"}


def test_by_president_the_curve_is_nearly_flat(run):
    assert np.ptp(run.careful.score) < np.ptp(run.curve.score) / 3
    assert run.careful.net.abs().max() < 0.012 and "41 presidents" in run.careful.attrs["over"]


def test_no_other_choice_is_clear_of_zero_and_the_unit_matters_most(run):
    reported, others = run.choices.estimate[0], run.choices[1:]
    assert len(others) == 14 and (others.estimate > 0).all() and (run.choices.low < 0).all()
    furthest = others.loc[(others.estimate - reported).abs().idxmax()]
    assert furthest.detail == "president" and furthest.estimate < reported / 2


def test_the_answers(run):
    influence = run.usage.influence(run.axis, "year")
    most = influence.loc[influence["count"].idxmax()]
    assert "Carter" in most.document and (most["count"], influence["count"].sum()) == (20, 552)
    assert influence.without.between(-0.01, 0.01).all()
    both = groups.usage(run.speeches, {"both": ["community", "communities"]}, unit="document")
    assert both.trend(run.axis).score.is_monotonic_increasing
    assert both.change(run.axis).net_low[0] > 0
    lexical = helpers.axis(run.usage.base, "community-society")
    slopes = groups.usage(run.speeches, ["community", "society"]).regress("year", lexical)
    assert (slopes.low > 0).all() and slopes.control_estimate.between(0, slopes.estimate).all()
    supple = run.usage.trend(run.axis, over="year", bends=7).set_index("year")
    assert round(supple.score.min() / run.curve.score.min()) == 3
    assert (supple.high.loc[1950:1959] < 0).all() and supple.control_score[1954] < -0.02


def test_another_term_axis_and_time(lesson):
    settings = {"BETWEEN": (1850, 1900), "YEARS_TO_READ": (1850, 1870), "PARTY_TERM": "tax*"}
    run = lesson("12", TERM="the people", AXIS="morality", **settings)
    assert set(run.by_president.word) == {"the people", "tax*"}
    assert run.change.start[0] == 1850 and run.careful.attrs["axis"] == "morality"
