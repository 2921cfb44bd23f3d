import pytest

import helpers


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("02")


def test_the_derivation_by_hand_matches_the_helper(run):
    assert run.one_pair.project("village").score[0] == pytest.approx(run.by_hand, abs=1e-6)


def test_which_of_the_nine_words_take_a_side(run):
    table = run.lexical.project(run.WORDS)
    assert set(table.word[table.low > 0]) == {"neighborhood", "village", "city"}
    assert set(table.word[table.high < 0]) == {"religion", "capitalism"}
    assert table.set_index("word").score.kinship < 0 < table.set_index("word").score.family
    assert -0.01 < table.set_index("word").low.family < 0


def test_a_bar_reaches_further_on_the_side_away_from_zero(run):
    above, below = run.chosen.high - run.chosen.score, run.chosen.score - run.chosen.low
    assert ((above > below) == (run.chosen.score > 0)).all()


def test_the_two_axes_differ(run):
    row = run.lexical.cosine(run.toennies).iloc[0]
    assert (round(row.low, 1), round(row.cosine, 2), round(row.high, 1)) == (0.1, 0.28, 0.8)


def test_the_poles_are_housing_and_criticism_and_family_and_business(run):
    assert {"waterfront", "patio", "condos", "tyranny", "patriarchy"} < set(
        run.lexical.poles().word
    )
    assert list(run.toennies.poles(1).word) == ["grandparents", "arbitrage"]


def test_the_spread_of_scores(run):
    scores = run.lexical.scores()
    assert (round(scores.mean(), 2), round(scores.std(), 2)) == (-0.04, 0.08)
    assert 0.7 < (run.lexical.related().score < 0).mean() < 0.75
    assert 0.7 < (run.lexical.project(run.common).score < 0).mean() < 0.75


def test_few_concepts_take_a_side_and_the_warm_ones_do_not(run):
    assert ((run.scores.low > 0).sum(), (run.scores.high < 0).sum()) == (7, 20)
    warm = run.lexical.project(["solidarity", "belonging", "trust", *run.more.word])
    assert ((warm.low < 0) & (warm.high > 0)).all()


def test_a_longer_vector_casts_a_longer_shadow(run):
    community, waterfront = (run.english[word] for word in run.table.word[:2])
    assert (community.name, waterfront.name) == ("community", "waterfront")
    assert (waterfront > run.lexical) == pytest.approx(community > run.lexical, abs=0.01)


def test_the_answers(run):
    assert run.toennies.project("kinship").score[0] > 0.3
    isms = helpers.axis(run.english, [("community", "individualism")]).poles(10)
    assert {"residents", "outreach", "volunteer", "egoism", "collectivism"} < set(isms.word)
    gap = run.lexical.gaps([("family", "religion")]).iloc[0]
    assert round(gap.gap) == 5 and gap.low > 0


@pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")
def test_other_pairs_bring_their_own_labels(lesson, capsys):
    pairs = [("rural", "urban"), ("village", "city"), ("farm", "factory")]
    words = ["church", "bank", "cattle", "railway", "school"]
    other = lesson("02", MODEL="wikipedia-small", PAIRS=pairs, WORDS=words)
    printed = capsys.readouterr().out
    assert "Toward rural:" in printed and "community" not in printed.split("Toward rural")[0]
    assert list(other.chosen.word) == words and other.chosen.attrs["ends"] == ("rural", "urban")
    fields = other.concepts.set_index("english").field
    assert list(other.scores.field) == list(fields[other.scores.word])
