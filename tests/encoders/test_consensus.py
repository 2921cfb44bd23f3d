import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import charts, compare
from helpers.compare.consensus import gain_margins
from tests.planted import first_pairs, random_model


@pytest.fixture(scope="module")
def gender(english):
    return helpers.axis(english, "gender")


def test_the_consensus_is_the_mean_of_the_models_that_have_the_word(gender):
    table = compare.consensus(gender, ["nurse", "civil society", "he"])
    models = table[table.attrs["method"]["models"]]
    assert models.shape == (3, 3)
    assert table.score.to_numpy() == pytest.approx(models.mean(axis=1))
    assert table["range"].to_numpy() == pytest.approx(models.max(axis=1) - models.min(axis=1))
    assert ((table.low < table.score) & (table.score < table.high)).all()
    assert list(table.in_pairs) == [False, False, True]
    assert "Not in glove-common-crawl: civil society." in table.attrs["notes"]
    assert "Lowest: nurse" in charts.consensus(table).to_dict()["description"]


def test_a_score_does_not_depend_on_the_other_words(gender):
    alone, among = (compare.consensus(gender, words) for words in ("nurse", ["nurse", "plumber"]))
    assert alone.low[0] == pytest.approx(among.low[0])


def test_it_names_the_models_that_disagree(english, gender):
    words = english.words[:20_000]
    matrix = np.array(english.matrix[:20_000])
    matrix[words.index("nurse")] = gender.vector
    other = helpers.Vectors.from_matrix(words, matrix, name="altered", language="en")
    table = compare.consensus(gender, ["nurse", "town"], other)
    assert list(table.apart) == ["altered > glove-common-crawl", ""]


def test_a_copy_of_a_model_adds_no_certainty_and_an_unrelated_model_does():
    def ends(seed):
        other = helpers.Vectors.from_matrix(model.words, random_model(seed=seed).matrix, name="b")
        return compare.consensus(axis, words, other)

    model, words = random_model(), [f"w{at}" for at in range(20, 60)]
    axis = helpers.axis(model, first_pairs(10))
    copy, unrelated = ends(0), ends(1)
    alone = compare.scores(axis, axis, words)[0]
    assert copy[["low", "high"]].to_numpy() == pytest.approx(alone[["low", "high"]].to_numpy())
    assert np.mean(unrelated.high - unrelated.low) < 0.9 * np.mean(copy.high - copy.low)


def test_a_corrected_axis_is_corrected_in_every_model(english, gender):
    words = ["nurse", "plumber", "jazz", "golf", "wine", "beer", "family", "market", "law", "city"]
    ratings = pd.DataFrame({"word": words, "rating": [5, 6, 1, 9, 2, 8, 1, 9, 7, 3]})
    corrected = helpers.axis(english, "gender", ratings=ratings)
    before, after = (compare.consensus(axis, "market") for axis in (gender, corrected))
    assert all(after[name][0] > before[name][0] for name in after.attrs["method"]["models"])
    with pytest.raises(helpers.InputError, match="judged by what it has seen"):
        compare.with_ratings(corrected, ratings)


def test_the_gain_s_margin_is_the_jackknife_s():
    *scores, people = np.random.default_rng(0).normal(size=(3, 12))
    left_out = [np.corrcoef(np.delete([*scores, people], at, axis=1))[2] for at in range(12)]
    error = np.sqrt(11 * np.var([r[1] - r[0] for r in left_out]))
    assert gain_margins(np.array(scores).T, people) == pytest.approx([0, 2.201 * error], abs=1e-3)


def test_bad_input(english, german, gender):
    for words, models, message in [
        ([], None, "empty"),
        ("town", [], "two or more"),
        ("town", english, "different names"),
        ("town", german, "different languages"),
        ("tonwxq", helpers.load_vectors("wikipedia-small"), "not in glove"),
    ]:
        with pytest.raises(helpers.InputError, match=message):
            compare.consensus(gender, words, models)
