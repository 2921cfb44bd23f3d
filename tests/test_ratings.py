import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import InputError, Vectors, checks, ratings, validation
from helpers._base.errors import InputWarning
from helpers.charts.estimates import labelled
from tests.planted import first_pairs, random_model

PAIRS = first_pairs(3)


@pytest.fixture
def model():
    return random_model(400)


def rated(model, rows, noise=0.1):
    """Made-up ratings that follow the pairs' direction and the first dimension."""
    truth = helpers.axis(model, PAIRS).vector + 2 * np.eye(model.ndim)[0]
    values = model.unit(rows) @ truth + np.random.default_rng(0).normal(0, noise, len(rows))
    return pd.DataFrame({"word": [model.words[row] for row in rows], "rating": values})


def test_ratings_correct_the_axis_for_other_words(model):
    axis = helpers.axis(model, PAIRS, ratings=rated(model, range(10, 50)))
    plain, corrected = ratings.agreement(axis, rated(model, range(50, 400))).r
    assert plain < 0.88 < 0.93 < corrected
    table = axis.project(["w10", "w60"])
    assert list(table.rated) == [True, False] and (table.low < table.score).all()
    assert labelled(table).tolist() == ["w10 *", "w60"]
    assert "intervals over 3 pairs with 40 rated words" in repr(table)
    assert checks.pairs(axis).equals(checks.pairs(helpers.axis(model, PAIRS)))


def test_a_left_out_score_is_that_of_an_axis_without_the_rating(model):
    table = rated(model, range(10, 40))
    axis = helpers.axis(model, PAIRS, ratings=table)
    again = [
        helpers.axis(model, PAIRS, ratings=table.drop(at)).scores([10 + at])[0]
        for at in table.index
    ]
    np.testing.assert_allclose(validation.beside_ratings(axis, table).score, again, atol=0.03)


def test_ratings_of_nothing_get_no_credit():
    model, random = random_model(400, 100), np.random.default_rng(0)
    noise = [pd.Series(random.normal(size=40), model.words[10:50]) for _ in range(20)]
    with pytest.warns(InputWarning, match="turned round"):
        axes = [helpers.axis(model, PAIRS, ratings=each) for each in noise + [-x for x in noise]]
    fitted = [np.corrcoef(axis.scores(range(10, 50)), axis.ratings)[0, 1] for axis in axes]
    reported = [ratings.agreement(axis).r[1] for axis in axes]
    assert np.mean(fitted) > 0.7 and abs(np.mean(reported)) < 0.12


def test_the_scale_its_direction_and_case_twins_change_nothing(model):
    table = rated(model, range(10, 50))
    expected = helpers.axis(model, PAIRS, ratings=table)
    turned = table.assign(rating=50 - 20 * table.rating)
    with pytest.warns(InputWarning, match="High ratings go with w1"):
        twice = pd.concat([turned, turned.assign(word=turned.word.str.upper())])
        axis = helpers.axis(model, PAIRS, ratings=twice)
    np.testing.assert_allclose(axis.vector, expected.vector)
    np.testing.assert_allclose(ratings.agreement(axis).r, ratings.agreement(expected).r)
    assert validation.correlation(axis, twice).words[0] == 40


def test_too_few_ratings_are_refused(model):
    with pytest.raises(InputError, match="has 5 of the rated words"):
        helpers.axis(model, PAIRS, ratings=rated(model, range(10, 15)))
    with pytest.raises(InputError, match="has no ratings"):
        ratings.agreement(helpers.axis(model, PAIRS))


def test_a_sheet_goes_out_and_comes_back_and_is_never_overwritten(model, tmp_path):
    axis, path = helpers.axis(model, PAIRS), tmp_path / "sheet.csv"
    words = list(ratings.sheet(axis, 12, leave_out="w100", save=path).word)
    assert len(set(words) - {"w100", *axis.first_words, *axis.second_words}) == 12
    ratings.sheet(axis, 12, leave_out="w100", save=path)
    text = path.read_text(encoding="utf-8-sig")
    assert "from 1 (w1) to 7 (w0)" in text
    for at, word in enumerate(words):
        text = text.replace(f"{word},,", f"{word},{at % 7},{at % 7 + at % 2}")
    path.write_text(text, encoding="utf-8")
    ratings.sheet(axis, 12, leave_out="w100", save=path)
    with pytest.raises(InputError, match="may hold answers"):
        ratings.sheet(axis, 13, leave_out="w100", save=path)
    assert path.read_text(encoding="utf-8") == text
    table = ratings.agreement(axis, path)
    assert list(table.measure) == ["pairs alone", "ceiling"] and table.r[1] > 0.95


def test_a_sheet_holds_no_formula(model, tmp_path):
    named = Vectors.from_names_X([*model.words[:6], "=1+1", "@x"], model.matrix[:8])
    ratings.sheet(helpers.axis(named, PAIRS), 2, among=["=1+1", "@x"], save=tmp_path / "s.csv")
    assert "\n'=1+1,,\n'@x,," in (tmp_path / "s.csv").read_text(encoding="utf-8-sig")


def test_a_sheet_suits_a_class(english):
    among = ["village", "villages", "shitty", "bullshit", "peter", "market", "lol", "community"]
    axis = helpers.axis(english, "community-society")
    assert list(ratings.sheet(axis, 2, among=among).word) == ["market", "village"]


def test_a_corrected_axis_of_a_trained_model_also_varies_with_the_text():
    trained = helpers.load_vectors("twitter-small")
    words = [trained.words[row] for row in trained.common_rows[100:140]]
    lengths = pd.Series([len(word) for word in words], words)
    axis = helpers.axis(trained, [("man", "woman"), ("boy", "girl")], ratings=lengths)
    table, angle = axis.project("friend"), axis.cosine(helpers.axis(trained, axis.pairs))
    alone = 1.96 * np.sqrt(axis.spread.variance(trained.unit(trained.row("friend"))))
    assert table.high[0] - table.score[0] > alone and "resampled text" in angle.attrs["over"]


def test_a_sheet_with_no_word_left_says_so(english):
    with pytest.raises(InputError, match="Only 0 of the words"):
        ratings.sheet(helpers.axis(english, "community-society"), among=["community"])


@pytest.mark.filterwarnings("ignore:Perhaps misspelt")
def test_most_poles_of_a_corrected_axis_are_clear_of_zero(english, shared):
    norms = helpers.load_table("concreteness-norms")[["Word", "Conc.M"]]
    norms = norms[norms.Word.isin(english.words[:20_000])]
    axis = helpers.axis(english, "concreteness", ratings=norms.sample(40, random_state=0))
    table = axis.project(list(axis.poles(10).word))
    assert ((table.low > 0) | (table.high < 0)).mean() > 0.5


def test_a_scale_that_the_model_knows_gets_narrow_intervals_and_noise_does_not(english, shared):
    words = [english.words[row] for row in english.common_rows[:5000]]
    norms = ratings.read("concreteness-norms", "Conc.M").set_index("word").rating
    norms = norms[norms.index.isin(words)]

    def clear(asked):
        table = helpers.axis(english, "concreteness", ratings=asked).project(words[::10])
        return np.mean(table.low * table.high > 0)

    drawn = [norms.sample(40, random_state=seed) for seed in range(5)]
    shuffled = [each.sample(frac=1, random_state=0).set_axis(each.index) for each in drawn]
    assert np.mean([*map(clear, drawn)]) > 0.15 and np.mean([*map(clear, shuffled)]) < 0.09
