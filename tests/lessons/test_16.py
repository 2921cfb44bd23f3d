import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import groups, ratings


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("16")


def test_the_axis_looks_sensible_and_cannot_tell_the_parties_apart(run):
    labels = run.sentences.paragraphs
    assert round(len(labels), -2) == 9200 and labels.manifesto.nunique() == 18
    assert labels.coders.min() == 5
    poles = {"competitors", "profitable", "welfare", "solidarity", "protest"}
    assert poles < set(run.axis.poles(8).word)
    gaps = run.by_axis.gaps(run.axis)
    assert 0 < gaps.gap[0] < 0.005 and (gaps.low < 0).all() and (gaps.high > 0).all()


def test_the_order_of_the_manifestos_is_mixed(run):
    score = run.each.set_index("manifesto").score.sort_values(ascending=False)
    assert list(score.index[[0, 1, -1]]) == ["Con 1997", "Con 1992", "Lab 1987"]
    assert score["Lab 2010"] > score["Con 1987"]
    assert (score.filter(like="Lab") > score["Con 2001"]).sum() == 5


def test_the_quoted_sentences(run):
    text = run.ends.text
    assert "deregulated" in text[0] and "enterprises and small businesses" in text[2]
    assert "council tax" in text[4] and "reform" in text[3] and "reform" in text[5]


def test_the_taught_model_is_poor_and_would_shrink_the_gap(run):
    table = run.rated.agreement(run.axis)
    assert list(table.r.round(2)) == [0.21, 0.36]
    assert table.attrs["method"]["ratings"]["worth"] == 219
    measure = run.rated._reading.on(run.axis)[0].measure
    party = run.sentences.paragraphs.party.to_numpy()[measure.subject.paragraphs]
    guessed = pd.Series(measure.predicted[:, 0]).groupby(party).mean()
    assert guessed["Con"] - guessed["Lab"] < run.truth / 3


def test_two_hundred_ratings_find_the_gap(run):
    first, second, third = run.corrected.itertuples()
    assert (first.first, first.second, round(first.in_sds, 1)) == ("Con", "Lab", 0.8)
    assert np.round([first.gap, first.low, first.high], 2).tolist() == [0.63, 0.38, 0.89]
    assert second.low > 0 and third.low < 0 < third.high and round(run.truth, 2) == 0.66
    sampled, everyone = run.sampled, run.everyone.scores()
    assert list(sampled.rating.rank()) == list(everyone.rating.rank())
    assert everyone.rating.between(sampled.low, sampled.high).all()


def test_all_twenty_other_samples_cover_and_one_finds_no_gap(run):
    errors, worst = run.errors, run.again.loc[run.again.gap.idxmin()]
    assert len(errors) == 20 and (errors.low < 0).all() and (errors.high > 0).all()
    assert 5 < (errors.gap > 0).sum() < 15 and (run.again.low < 0).sum() == 1
    assert (
        round(worst.gap / run.truth, 1) == 0.5 and worst.low < 0 and worst.high < run.truth + 0.03
    )


def test_the_answers_to_the_exercises(run):
    few = groups.texts(run.sentences, by="party", ratings=run.answers.head(50)).gaps(run.axis)
    assert round(few.gap[0], 1) == 1.2 and 0 < few.low[0] < run.truth
    assert few.high[0] - few.low[0] > 2 * (run.corrected.high[0] - run.corrected.low[0])
    gender = run.rated.gaps(helpers.axis(run.english, "gender"))
    assert gender.gap[0] == pytest.approx(run.corrected.gap[0], abs=0.05)
    labour = run.sentences.where(party="Lab")
    some, every = (
        groups.texts(labour, by="year", ratings=given).scores()
        for given in (run.answers, "position")
    )
    assert list(every.rating[:3].round(1)) == [-0.5, -0.5, -0.2] and every.low[2] > every.high[1]
    assert some.rating[2] > some.rating[:2].max() and some.low[2] < some.rating[:2].min()
    recent = ratings.sheet(run.sentences.where(year=2010), 200, show="position")
    with pytest.raises(helpers.InputError, match="in their year"):
        groups.texts(run.sentences, by="party", ratings=recent[["id", "position"]])


def test_a_reader_s_own_texts_and_answers(student, run, tmp_path):
    labels = run.sentences.paragraphs[::30]
    own = pd.DataFrame({"text": map(run.sentences.text, labels.index), "side": labels.party})
    own.to_csv(tmp_path / "posts.csv", index=False)
    sheet = ratings.sheet(helpers.load_corpus(tmp_path / "posts.csv"), 40)
    sheet.assign(rating=np.arange(40) % 7).to_csv(tmp_path / "sheet.csv", index=False)
    # Ten ratings are too few for the manifestos, and the lesson goes on to the reader's own.
    settings = {"YOUR_TEXTS": "posts.csv", "YOUR_GROUPS": "side", "SHEET_SIZE": 10}
    found = student("16", SAVE_SHEET_AS="sheet.csv", YOUR_ANSWERS="sheet.csv", **settings)
    assert "20 or more ratings" in found.said[0] and "SHEET_SIZE" in found.said[0]
    assert len(found.variables["by_your_raters"].gaps()) == 3
