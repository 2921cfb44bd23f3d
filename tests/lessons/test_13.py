import numpy as np
import pytest

import helpers
from helpers import ratings


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("13")


def test_forty_ratings_mend_concreteness_on_words_that_it_never_saw(run):
    assert not set(run.sheet.word) & set(run.held_back) and len(run.corrected.ratings) == 40
    assert [round(table.attrs["r"], 2) for table in (run.before, run.after)] == [0.17, 0.80]
    assert {"needed", "first", "unfalsifiable"} < set(run.plain.poles(10).word)
    unrated = set(run.corrected.poles(10).word) - set(run.sheet.word)
    assert {"wood", "steel", "plastic", "individualistic", "idealistic"} < unrated
    assert "abstract" in run.words[::10] and not run.after.in_pairs.any()


def test_only_a_few_words_far_out_are_clear_of_zero(run):
    clear = run.after.query("low > 0 or high < 0")
    assert (len(clear), len(run.after)) == (75, 500)
    assert clear.score.abs().min() > run.after.score.abs().quantile(0.7)


def test_the_ceiling_of_arousal(run):
    table = ratings.agreement(helpers.axis(run.english, "arousal"), run.two_groups)
    assert list(table.r.round(2)) == [0.23, 0.85] and "r = 0.57" in repr(table)


def test_cross_validation_is_less_flattering(run):
    table = ratings.agreement(run.corrected)
    assert run.flattering > 0.9 and list(table.r) == pytest.approx([0.35, 0.65], abs=0.006)
    assert table.low[1] < table.high[0]


def test_the_gain_is_uneven(run):
    r = run.four.pivot(index="scale", columns="measure", values="r")
    gain = r["pairs and ratings"] - r["pairs alone"]
    assert abs(gain.valence) < 0.01 and 0.05 < gain.dominance < 0.1 < gain.arousal < 0.2
    assert (
        gain.idxmax() == "concreteness" and round(r["pairs and ratings"].arousal / 0.85, 1) == 0.5
    )
    assert list(r.mean().round(2)) == [0.39, 0.62]
    assert gain.concreteness / gain.sum() > 2 / 3
    assert list(r.drop("concreteness").mean().round(2)) == [0.47, 0.56]


def test_the_answers(run):
    asked = ratings.sheet(helpers.axis(run.english, "arousal"), 200, among=run.offered).word
    patient = helpers.axis(run.english, "arousal", ratings=run.ratings_of("arousal", asked))
    assert 0.47 < ratings.agreement(patient, run.ratings_of("arousal", run.held_back)).r[1] < 0.6
    given = run.corrected.ratings
    shuffled = given.sample(frac=1, random_state=0).set_axis(given.index)
    fooled = helpers.axis(run.english, "concreteness", ratings=shuffled)
    assert np.corrcoef(fooled.project(given.index).score, fooled.ratings)[0, 1] > 0.7
    honest = ratings.agreement(fooled).iloc[1]
    gaps = run.corrected.gaps([("community", "society"), ("frog", "interpretation")])
    assert honest.low < 0 < honest.high and gaps.low[0] < 0 < gaps.low[1]
    assert (round(gaps.gap[0], 1), round(gaps.gap[1] / gaps.gap[0])) == (0.6, 7)


@pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")
def test_another_scale_and_a_class_that_answers(run, lesson, tmp_path):
    """The men's and the women's ratings of valence stand in for a class."""
    answers = run.warriner.set_index("Word").loc[run.held_back[:60], ["V.Mean.M", "V.Mean.F"]]
    answers.round().to_csv(tmp_path / "answers.csv")
    files = {"SAVE_SHEET_AS": tmp_path / "sheet.csv", "OUR_ANSWERS": tmp_path / "answers.csv"}
    settings = {"SCALE": "valence", "SHEET_SIZE": 20, "OUR_AXIS": [("good", "bad")]}
    other = lesson("13", MODEL="wikipedia-small", **files, **settings)
    assert other.after.attrs["axis"] == "valence" and len(other.sheet) == 20
    assert "1 (bad) to 7 (good)" in (tmp_path / "sheet.csv").read_text(encoding="utf-8")
    assert list(ratings.agreement(other.by_the_class).measure)[-1] == "ceiling"
