import pytest

import helpers
from helpers import checks


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("03")


def test_community_resembles_local_beyond_chance(run):
    row = run.lexical.cosine(run.local).iloc[0]
    assert [round(row[name], 2) for name in ("low", "cosine", "high")] == [0.30, 0.42, 0.75]
    assert run.chance.p[0] == 0.001 and round(run.chance.random_high[0], 2) == 0.15
    assert round(run.padded.cosine(run.local).cosine[0], 2) == 0.58


def test_no_concept_is_clearly_communal_and_global(run):
    assert not (
        (run.lexical.project(run.shown).low > 0) & (run.local.project(run.shown).high < 0)
    ).any()


def test_three_places_are_communal_and_local_and_most_crosses_are_wide(run):
    across, up = (axis.project(run.shown).set_index("word") for axis in (run.lexical, run.local))
    assert ((across.low > 0) & (up.low > 0))[["neighborhood", "village", "town"]].all()
    assert ((across.high < 0) & (up.high < 0))[["capitalism", "civilization"]].all()
    assert (across.high - across.low > up.high - up.low).mean() > 0.8


def test_which_contrasts_are_clear_of_zero(run):
    clear = run.angles[run.angles.low > 0].groupby("axis").other.agg(set)
    assert clear["community-society"] == {"local-global", "morality", "valence", "sacred-profane"}
    assert clear.toennies == {"local-global", "morality", "sacred-profane"}
    assert (run.angles.high > 0).all()
    cosines = run.angles.pivot(index="other", columns="axis", values="cosine").round(2)
    assert set(cosines.loc[list(clear.toennies)].idxmin()) == {"morality"}
    assert list(cosines["community-society"][["valence", "morality"]]) == [0.24, 0.13]
    assert (cosines.toennies.idxmax(), cosines.toennies.max()) == ("sacred-profane", 0.36)
    assert run.angles.set_index(["axis", "other"]).high["toennies", "sacred-profane"] == 1


def test_community_is_more_local_and_more_approved_than_society(run):
    clear = run.gaps[run.gaps.low > 0].set_index("axis").gap.round()
    assert clear.to_dict() == {"local-global": 4, "morality": 2, "valence": 2, "sacred-profane": 2}


def test_the_answers(run):
    assert round(checks.against_random(run.lexical, run.others[3]).p[0], 2) == 0.08
    grid = checks.grid(run.others)
    assert grid.morality.valence == pytest.approx(grid[grid < 0.99].max(axis=None))
    assert round(grid.morality.valence, 2) == 0.61
    rest = run.english.neighbors(helpers.concepts.without("community", run.local))
    assert list(rest.word[:2]) == ["community", "communities"]


@pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")
def test_other_axes_in_another_model(lesson):
    pairs = [("rural", "urban"), ("village", "city"), ("farm", "factory")]
    settings = {"AXIS": pairs, "COMPARED_WITH": "affluence", "OTHER_AXES": ["gender"]}
    other = lesson("03", MODEL="wikipedia-small", **settings)
    assert list(other.gaps.axis) == ["affluence", "gender"] and other.gaps["first"][0] == "rural"
    assert other.title == "“rural”, its neighbours and “urban” on 2 axes"
