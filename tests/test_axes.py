import copy

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ortho_group, t, ttest_ind
from whatlies import Embedding

import helpers
from helpers import InputError, Vectors
from helpers._base.errors import InputWarning
from helpers._vectors.replicates import Replicates
from helpers.axes import library
from helpers.axes.directions import METHODS
from helpers.axes.intervals import Uncertainty
from tests.planted import first_pairs, planted_model, random_model

PAIRS = first_pairs(5)
WORDS = [f"w{i}" for i in range(20, 30)]
NUMBERS = ["score", "low", "high"]


def unit(x):
    return x / np.linalg.norm(x, axis=-1, keepdims=True)


def test_the_four_methods_follow_their_definitions():
    model = random_model()
    a, b = model.matrix[0:10:2], model.matrix[1:10:2]
    steps = unit(a) - unit(b)
    component = np.linalg.svd(steps)[2][0]
    expected = {
        "kozlowski": unit(steps).mean(0),
        "paired": (a - b).mean(0),
        "pooled": a.mean(0) - b.mean(0),
        "pca": component * np.sign(component @ steps.mean(0)),
    }
    for method, vector in expected.items():
        np.testing.assert_allclose(helpers.axis(model, PAIRS, method).vector, unit(vector))


def test_the_interval_follows_the_formula_of_the_manual():
    model, n = planted_model(np.random.default_rng(0), 5, words=300, noise=0.8), 5
    words = unit(model.matrix)
    a, b = words[0:10:2], words[1:10:2]
    mean = unit(a - b).mean(0)
    errors = (unit(a - b) - mean) / np.linalg.norm(mean) / np.sqrt(n * (n - 1))
    d, reliability = unit(mean), 1 - np.sum(errors**2)
    own = np.sum((words @ (errors - np.outer(errors @ d, d)).T) ** 2, axis=1)
    near = np.mean((words @ words[:10].T) ** 2, axis=1)
    prior = np.polyval(line := np.polyfit(near, own, 1), near)
    assert min(line) > 0 and reliability > 0.2
    margin = t.ppf(0.975, n + 7) * np.sqrt(((n - 1) * own + 8 * prior) / (n + 7))
    low, high = words @ d - margin, words @ d + margin
    low[low < 0] /= np.sqrt(reliability)
    high[high > 0] /= np.sqrt(reliability)
    table = helpers.axis(model, PAIRS).project()
    np.testing.assert_allclose([table.low, table.high], np.clip([low, high], -1, 1))


def test_sources_combine_as_in_welchs_test():
    one, other = np.random.default_rng(0).normal(size=(2, 9)) * [[1], [3]]
    one, found = one[:4], Uncertainty()
    for name, sample in {"one": one, "other": other}.items():
        found = found.plus(name, sample.var(ddof=1) / len(sample), len(sample) - 1)
    gap, welch = one.mean() - other.mean(), ttest_ind(one, other, equal_var=False)
    assert [*found.bounds(gap).values()] == pytest.approx(welch.confidence_interval())
    assert found.p(gap) == pytest.approx(welch.pvalue)


def test_the_noise_of_an_estimate_is_not_counted_twice():
    axis = helpers.axis(with_replicates(random_model()), PAIRS)
    vectors = axis.model.unit([20, 21])
    halved = axis.uncertainty(vectors, noise=np.stack([vectors, 0 * vectors], axis=1))
    np.testing.assert_allclose(halved.error**2, axis.uncertainty(vectors).error ** 2 / 2)


def test_a_reversed_pair_is_named(english):
    pairs = [("rich", "poor"), ("destitute", "wealthy"), ("affluent", "impoverished")]
    with pytest.warns(InputWarning, match="Did you mean wealthy/destitute"):
        axis = helpers.axis(english, pairs)
    assert len(axis.remarks) == 1 and "points against" in repr(axis.project("yacht"))
    pairs[1] = pairs[1][::-1]
    assert not helpers.axis(english, pairs).remarks


def test_an_axis_without_each_pair():
    axis = helpers.axis(random_model(), PAIRS, "pca", ends=("up", "down"))
    less = axis.without_each_pair()["w2/w3"]
    expected = helpers.axis(axis.model, PAIRS[:1] + PAIRS[2:], "pca")
    np.testing.assert_allclose(less.vector, expected.vector)
    assert less.ends == axis.ends and not helpers.axis(axis.model, PAIRS[:1]).without_each_pair()


def test_the_interval_of_a_cosine_stays_within_one():
    axis = helpers.axis(random_model(), PAIRS[:2])
    table = axis.project([axis, -axis])
    assert (table.high[0], table.low[1], axis.cosine(axis).high[0]) == (1, -1, 1)


@pytest.mark.parametrize("pairs", [5, 10, 30])
def test_intervals_cover_the_planted_truth(pairs):
    random, words_covered, cosines_covered = np.random.default_rng(pairs), [], []
    for _ in range(200):
        model = planted_model(random, pairs)
        axis = helpers.axis(model, first_pairs(pairs))
        table = axis.project(model.words[2 * pairs :])
        truth = unit(model.matrix[2 * pairs :])[:, 0]
        words_covered.append(np.mean((table.low <= truth) & (truth <= table.high)))

        # A second axis, planted at right angles to the first.
        turned = np.roll(planted_model(random, pairs).matrix, 1, axis=1)
        beside = Vectors.from_matrix(model.words, turned, name="turned", space=model.space)
        other = helpers.axis(beside, first_pairs(pairs))
        cosine = axis.cosine(other).iloc[0]
        cosines_covered.append(cosine.low <= 0 <= cosine.high)
    assert 0.92 <= np.mean(words_covered) <= 0.98
    assert 0.92 <= np.mean(cosines_covered) <= 0.985


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(5))
def test_order_and_rotation_change_nothing_and_swapping_flips(method, seed):
    model = random_model(seed=seed)
    turned = Vectors.from_names_X(
        model.words, model.matrix @ ortho_group.rvs(12, random_state=seed)
    )

    def scores(model, pairs):
        return helpers.axis(model, pairs, method).project(WORDS)[NUMBERS].to_numpy()

    expected = scores(model, PAIRS)
    shuffled = np.random.default_rng(seed).permutation(PAIRS)
    np.testing.assert_allclose(scores(model, shuffled), expected, atol=1e-9)
    np.testing.assert_allclose(scores(turned, PAIRS), expected, atol=1e-9)
    swapped = scores(model, [pair[::-1] for pair in PAIRS])
    np.testing.assert_allclose(swapped, -expected[:, [0, 2, 1]], atol=1e-9)


def test_the_whole_vocabulary_scores_as_single_words_do():
    axis = helpers.axis(random_model(70_000), PAIRS)
    whole = axis.project().set_index("word")
    np.testing.assert_allclose(whole.loc[WORDS, NUMBERS], axis.project(WORDS)[NUMBERS])
    assert whole.in_pairs.sum() == 10


def test_one_pair_has_no_interval_and_says_so():
    axis = helpers.axis(random_model(), ("w0", "w1"))
    table = axis.project(" W0")
    assert (table.word[0], table.in_pairs[0]) == (" W0", True)
    assert table[["low", "high"]].isna().all(axis=None) and "No intervals" in repr(table)
    assert np.isnan(axis.cosine(helpers.axis(axis.model, PAIRS)).low[0])


def with_replicates(model, kept=100):
    noise = np.random.default_rng(0).normal(scale=0.1, size=(8, kept, model.ndim))
    units = np.full(kept, 1e9)
    model.replicates = Replicates(model.matrix[:kept] + noise, np.arange(kept), "paragraphs", units)
    model.counts = np.full(len(model), 50)
    return model


def test_text_and_pairs_combine():
    model = with_replicates(random_model())
    again = [
        helpers.axis(Vectors.from_names_X(model.words[:100], m), PAIRS).project(WORDS).score
        for m in model.replicates.matrices
    ]
    plain = helpers.axis(random_model(), PAIRS).uncertainty(model.unit(model.rows(WORDS)))
    both = plain.plus("text", np.var(again, axis=0, ddof=1), 7)
    table = helpers.axis(model, PAIRS).project([*WORDS, "w150"])
    np.testing.assert_allclose(
        table.low[:10], both.bounds(table.score[:10], True)["low"], atol=0.02
    )
    assert (table.low[:10] <= plain.bounds(table.score[:10], True)["low"]).all()
    assert np.isnan(table.low[10]) and list(table["count"]) == [50] * 11
    assert "5 pairs and 8 resamples of the paragraphs" in repr(table)


def test_an_axis_is_held_fixed_only_within_its_space():
    axis = helpers.axis(random_model(), PAIRS[:1])
    other = with_replicates(random_model(seed=1, space=axis.model.space))
    table = axis.project(WORDS, model=other)
    np.testing.assert_allclose(table.score, unit(other.matrix[20:30]) @ axis.vector)
    assert (table.low < table.score).all()
    with pytest.raises(InputError, match="means nothing in random-2"):
        axis.project(WORDS, model=random_model(seed=2))


def test_a_rare_pole_is_refused_with_its_count():
    model = with_replicates(random_model())
    model.counts[1] = 6
    with pytest.raises(InputError, match="'w1' occurs only 6 times"):
        helpers.axis(model, PAIRS[:1])


def test_poles_gaps_and_middle_follow_the_scores():
    axis = helpers.axis(random_model(), PAIRS)
    scores = axis.project().set_index("word").score
    assert list(axis.poles(3).word) == [*scores.nlargest(3).index, *scores.nsmallest(3).index]
    gap = axis.gaps([("w20", "w21")]).gap[0]
    assert gap == pytest.approx((scores.w20 - scores.w21) / scores.std())
    related = axis.model.neighbors(axis.center, 30).word
    assert list(axis.middle(4, related=30).word) == list(scores[related].abs().nsmallest(4).index)


def test_no_word_stands_at_both_poles():
    axis = helpers.axis(random_model(), PAIRS)
    table = axis.poles(15, among=WORDS)
    assert sorted(table.word) == WORDS and list(table.pole == "w0") == list(table.score > 0)


def test_embeddings_score_as_their_words_do():
    axis = helpers.axis(random_model(), PAIRS)
    expected = axis.project(WORDS)
    pd.testing.assert_frame_equal(axis.project(axis.model[WORDS]), expected)
    assert axis.project(-axis.model["w20"]).low[0] == pytest.approx(-expected.high[0])


def test_unpaired_lists_pool():
    model = random_model()
    axis = helpers.axis(model, sides=(["w0", "w1", "w2"], ["w3", "w4"]))
    expected = model.matrix[:3].mean(0) - model.matrix[3:5].mean(0)
    np.testing.assert_allclose(axis.vector, unit(expected))
    assert axis.project(WORDS).low.notna().all()


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([], "no pairs"),
        (None, "Expected pairs"),
        ([("w0", "w1"), ("w0 ", "w1")], "twice"),
        ([("w0", "w1"), ("w1", "w0")], "both orders"),
        ([("w0", "w1"), ("w2",)], "not a pair"),
        ([("w0", "")], "not a pair"),
        (["w0", "w1", "w2"], "not a pair"),
        ({"w0", "w1"}, "needs an order"),
        ([("W0", "w0")], "no direction"),
        ([("w0", "nowhere")], "'nowhere' is not in random-0"),
        ("afluence", "Did you mean 'affluence'"),
    ],
)
def test_bad_pairs_get_a_clear_error(pairs, message):
    with pytest.raises(InputError, match=message):
        helpers.axis(random_model(), pairs)


def test_pairs_come_in_many_forms(tmp_path):
    model, path = random_model(), tmp_path / "pairs.csv"
    path.write_text("w0;w1\nw2;w3\n")
    table = pd.DataFrame({"why": ["", ""], "first": ["w0", "w2"], "second": ["w1", "w3"]})
    for pairs in (path, str(path), table, dict(PAIRS[:2]), iter(PAIRS[:2])):
        assert helpers.axis(model, pairs).pairs == PAIRS[:2]


def test_a_library_file_survives_a_spreadsheet(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "FOLDER", tmp_path)
    (path := tmp_path / "de" / "mine.csv").parent.mkdir()
    text = '"# Source: Müller, 1900";\r\n# Ends: nah / fern;\r\nfirst;second\r\nDorf;Großstadt\r\n'
    path.write_bytes(text.encode("utf-8-sig"))
    expected = library.Entry("mine", "de", [("Dorf", "Großstadt")], "Müller, 1900", ("nah", "fern"))
    assert library.entry("mine", "de") == expected
    path.write_bytes(text.encode("cp1252"))
    with pytest.raises(InputError, match="mine.csv.*UTF-8"):
        library.entry("mine", "de")


def test_losses_are_reported():
    with pytest.warns(InputWarning, match="w0–w1 lost 1 of 2 pairs in random-0: w2/nowhere"):
        axis = helpers.axis(random_model(), [("w0", "w1"), ("w2", "nowhere")])
    with pytest.warns(InputWarning, match="'never'"):
        table = axis.project(["w5", "never"])
    assert table.attrs["missing"] == ["never"] and "w2/nowhere" in repr(table)


def test_an_axis_is_an_embedding_and_arithmetic_forgets_the_pairs():
    model = random_model()
    axis, word = helpers.axis(model, PAIRS), model["w20"]
    results = [axis + word, axis - word, -axis, axis | word, axis >> word, word | axis]
    assert {type(result) for result in results} == {Embedding}
    assert np.shares_memory(copy.deepcopy(axis).model.matrix, model.matrix)
    drawn = model[WORDS].plot_interactive(x_axis=axis, y_axis=word).data
    np.testing.assert_allclose(drawn.x_axis, model.matrix[20:30] @ axis.vector)


def test_raw_differences_give_the_reference_cosine(english):
    first, second = (
        helpers.axis(english, p, "paired") for p in (["community", "society"], ["local", "global"])
    )
    assert first.cosine(second).cosine[0] == pytest.approx(0.2456, abs=5e-5)


def test_the_wrong_language_is_named(english, german):
    with pytest.warns(InputWarning, match="look English.*is German"):
        helpers.axis(german, [("community", "society"), ("village", "market")])
    with pytest.warns(InputWarning, match="look English.*is German"):
        german.neighbors(["community", "village"])
    with pytest.raises(InputError, match="look German.*is English"):
        helpers.axis(english, [("gemeinschaftlich", "gesellschaftlich")])
    with pytest.raises(InputError, match="English words.*German"):
        helpers.axis(german, "race")


def test_every_library_axis_builds_and_has_a_source(english, german):
    for row in library.contents().query("language != 'fr'").itertuples():
        axis = helpers.axis({"en": english, "de": german}[row.language], row.name)
        assert len(axis.pairs) >= 0.7 * row.pairs, row.name
        assert any(mark in row.source for mark in ("Model-written", "2019", "text2map"))


def test_the_library_departs_from_its_source_only_where_it_says_so(shared):
    theirs = pd.read_csv(shared / "reference/word-lists/text2map-pairs.csv")
    for relation, listed in theirs.groupby("relation"):
        ours = library.entry(relation + "-text2map" * (relation in ("affluence", "gender")))
        pairs = set(zip(listed["add"], listed["subtract"], strict=True))
        changed = pairs - set(ours.pairs)
        assert all("/".join(pair) in ours.source for pair in changed), relation
        assert len(set(ours.pairs) - pairs) <= len(changed)


def test_library_axes_are_named_by_their_subject(english):
    ends = {name: helpers.axis(english, name).ends for name in ("health", "activity")}
    assert ends == {"health": ("healthy", "ill"), "activity": ("activity", "inactivity")}
    assert ("estimate", "lowly") not in library.entry("status").pairs
    assert not helpers.axis(english, library.entry("sexuality").pairs).remarks
    lacking = english[[word for pair in library.entry("age").pairs[3:] for word in pair]]
    assert helpers.axis(lacking, "age").ends == ("young", "old")


def test_one_pair_does_not_make_a_cosine_look_surer():
    model = with_replicates(random_model())
    one, few, other = (helpers.axis(model, p) for p in (PAIRS[:1], PAIRS[:3], first_pairs(9)[5:]))
    for table in (one.cosine(other), other.cosine(one)):
        assert table[["low", "high"]].isna().all(axis=None) and not table.attrs["over"]
    assert few.cosine(other).attrs["over"] == ["the pairs of both axes", "resampled text"]
    assert "No interval allows for the choice of pairs" in repr(one.project(WORDS))


def test_a_caption_names_only_what_every_cosine_counted():
    plain = random_model()
    trained = with_replicates(random_model(seed=1, space=plain.space))
    table = helpers.axis(plain, PAIRS).cosine(
        [helpers.axis(m, PAIRS[1:]) for m in (plain, trained)]
    )
    assert table.attrs["over"] == ["the pairs of both axes"]
    assert "Some intervals are also over resampled text." in table.attrs["notes"]


def test_words_without_replicates_do_not_take_the_text_out_of_an_interval():
    model = with_replicates(random_model())
    rare = [("w150", "w151"), ("w152", "w153")]
    for pairs in (rare, PAIRS + rare):
        table, plain = (helpers.axis(m, pairs).project(WORDS) for m in (model, random_model()))
        assert table.attrs["over"][1] == "8 resamples of the paragraphs"
        assert (table.high - table.low).mean() > (plain.high - plain.low).mean()


def test_case_twins_do_not_narrow_an_interval():
    model = random_model()
    with pytest.warns(InputWarning, match="once in its intervals"):
        assert helpers.axis(model, [("w0", "w1"), ("W0", "W1")]).project("w9").low.isna().all()
    with pytest.warns(InputWarning, match="W0 .the model counts it as a form of w0"):
        twice = helpers.axis(model, sides=(["w0", "W0", "w1"], ["w2", "w3"]))
    once = helpers.axis(model, sides=(["w0", "w1"], ["w2", "w3"]))
    assert twice.project(WORDS).equals(once.project(WORDS))
    with pytest.raises(InputError, match="opposite ends"):
        helpers.axis(model, sides=(["w0", "w1"], ["W0", "w3"]))
