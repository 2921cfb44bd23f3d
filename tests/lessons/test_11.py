import pytest

import helpers
from helpers import count_tables, evaluation, sweeps

RELATED, ALIKE, STABLE = "related (WordSim-353)", "alike (SimLex-999)", "stable (two texts agree)"


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("11")


def curve(run, varied, measure):
    part = run.results.query("varied == @varied and measure == @measure")
    return part.pivot(index=varied, columns="method", values="value")


def test_the_tables_of_counts(run):
    assert list(run.by_article.neighbors(["community", "society"], 1).word) == ["church", "market"]
    assert run.counts.community.sum() == 10
    assert run.surprise["the"].max() - run.surprise["the"].min() < 0.4
    assert list(run.surprise.idxmax(axis=1)) == [
        "near",
        "small",
        "catholic",
        "anglican",
        "stock",
        "stock",
    ]


def test_a_narrow_window_gives_stand_ins_and_a_wide_one_topics(run):
    narrow, _, wide = run.near.groupby("query", sort=False).word.agg(list)
    assert narrow[:3] == ["community", "culture", "tradition"]
    assert {"social", "political", "anarchist"} < set(wide)
    assert "community" not in wide


def test_the_curves_over_windows(run):
    related, stable = curve(run, "window", RELATED), curve(run, "window", STABLE)
    gains = related.loc[20] - related.loc[2]
    assert gains.min() > 0
    assert gains.idxmax() == "word2vec"
    assert list(related.word2vec[[2, 20]]) == pytest.approx([0.44, 0.63], abs=0.02)
    assert list(stable.word2vec[[2, 20]]) == pytest.approx([0.73, 0.57], abs=0.02)
    assert curve(run, "window", ALIKE).to_numpy() == pytest.approx(0.2, abs=0.07)
    assert stable.alc.loc[5:].std() < 0.01
    assert set(run.results.n[run.results.measure == RELATED]) == {158}
    assert 2 * len(run.results.groupby(["method", "size", "window"])) == 42


def test_the_curves_over_sizes(run):
    stable = curve(run, "size", STABLE)
    assert (stable.diff().dropna() > 0).all(axis=None)
    assert (curve(run, "size", RELATED).diff().dropna() > 0).all(axis=None)
    from_scratch = stable[["ppmi-svd", "word2vec"]]
    assert list(from_scratch.iloc[0]) == pytest.approx([0.28, 0.46], abs=0.02)
    assert list(from_scratch.iloc[-1]) == pytest.approx([0.85, 0.85], abs=0.02)
    assert (stable.idxmax(axis=1) == "alc").all()
    assert stable.alc[500_000] > from_scratch.loc[1_000_000].max()


def test_the_stored_table_is_what_the_code_gives(run, monkeypatch):
    monkeypatch.setattr(sweeps, "_METHODS", ["alc", "ppmi-svd"])
    fresh = sweeps.window_and_size(run.corpus, sizes=(250_000,), windows=())
    stored = run.results.query("size == 250_000 and method != 'word2vec'")
    assert list(fresh.value) == pytest.approx(list(stored.value), abs=0.001)


def test_it_runs_on_the_novels_with_one_window(lesson):
    other = lesson(
        "11",
        CORPUS="novels",
        WORD="church",
        WINDOWS=[2],
        WORDS_OF_TEXT=150_000,
        ARTICLES=["austen_emma", "eliot_middlemarch"],
        TERMS=["church", "money", "village", "town"],
        ROWS=["town", "church"],
        CONTEXTS=["the", "old"],
        SENTENCE="a quiet town",
    )
    assert set(other.near["query"]) == {"ppmi-svd, window 2"}
    assert list(other.counts.index) == other.ARTICLES


def test_the_answers(run, english):
    narrow, *wider = run.across_windows("village").groupby("query", sort=False).word.agg(set)
    assert {"house", "valley", "town"} < narrow
    assert all({"near", "situated", "located"} < words for words in wider)
    sentence = "every village had its own small church"
    assert [len(count_tables.training_examples(sentence, 2, c)) for c in (False, True)] == [22, 7]
    rated = helpers.results.stack(
        evaluation.similarity(english, f) for f in (sweeps.WORDSIM, sweeps.SIMLEX)
    )
    assert list(rated.rho.round(2)) == [0.71, 0.41]
    assert (rated.asked == rated.pairs).all()
    solved = evaluation.analogies(run.middle, sweeps.ANALOGIES).set_index("type")
    assert round(solved.accuracy["all"], 2) == 0.22
    assert solved.asked["all"] < solved.analogies["all"] / 5
    assert list(solved.accuracy.nlargest(2).index) == ["capital-common-countries", "family"]
    assert solved.accuracy["gram1-adjective-to-adverb"] < 0.05
