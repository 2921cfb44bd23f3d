import pandas as pd
import pytest

import helpers
from helpers import compare, passages, stored, validation
from helpers.results import caption_of
from helpers.stored import check_ins


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("04")


def words_of(table, **where):
    ((column, value),) = where.items()
    return set(table.word[table[column] == value])


def test_the_small_models_rest_on_little(run):
    twitter = run.sizes.iloc[0]
    assert (twitter.community, twitter.society, twitter.societies, twitter.societal) == (
        221,
        58,
        2,
        2,
    )
    assert run.twitter.counts[run.twitter.row("society")] == 58
    assert run.twitter_axis.pairs == run.wikipedia_axis.pairs == [("community", "society")]


def test_the_neighbours_differ(run):
    assert not set(run.on_twitter.word) & set(run.on_wikipedia.word)
    assert {"baptist", "lutheran", "methodist"} <= words_of(run.on_twitter, query="community")
    assert {"government", "rights", "abortion"} <= words_of(run.on_twitter, query="society")
    assert {"jewish", "immigrant", "minority"} <= words_of(run.on_wikipedia, query="community")


def test_ranks_agree_loosely_on_concepts_and_hardly_on_all_words(run):
    assert round(run.agreement.rho[0], 2) == 0.43 and run.agreement.low[0] > 0
    for table in run.ranks:
        rank = table.set_index("word").percentile
        assert rank[["neighborhood", "village", "church"]].min() > 90
        assert rank[["democracy", "socialism"]].max() < 10
    everything = compare.scores(run.wikipedia_axis, run.twitter_axis)
    assert round(validation.rank_agreement(*everything).rho[0], 2) == 0.14


def test_both_angles_are_positive_and_have_no_interval(run):
    twitter, wikipedia = run.angles.itertuples()
    assert 0 < wikipedia.cosine < twitter.cosine
    assert run.angles[["low", "high"]].isna().all(axis=None)


def test_the_finding_goes_with_the_check_ins(run):
    twitter, wikipedia = run.everything[:2].itertuples()
    assert (round(twitter.score, 2), round(wikipedia.score, 2)) == (0.04, -0.01)
    assert twitter.low > wikipedia.high
    uses = run.places.uses
    assert (uses.sum(), uses[run.places.place.str.contains("place's name")].sum()) == (221, 111)
    assert uses[run.places.place.str.contains("no check-in")].sum() == 97
    before, after = run.net.round(2).itertuples()
    assert before.gap == 0.05 and before.low > 0.02
    assert (after.low, after.gap, after.control_gap, after.net_high) == (0, 0.02, 0.01, 0.04)
    assert run.gaps.low[2] < 0 and -0.01 < run.gaps.net_low[2] < 0


def test_every_control_word_is_significant_and_most_differ_more(run):
    assert (run.controls.p == 0.001).all() and run.controls.word[0] == "kingdom"
    roles = run.controls.role[run.controls.tweets == "no check-ins"].tolist()
    assert len(roles) == 31 and roles.index("tested") > 20


def test_society_is_a_complaint_or_a_subject(run):
    without = run.society[run.society.tweets == "no check-ins"]
    assert {"stupid", "worse"} <= words_of(without, group="Twitter")
    assert {"anthropology", "sociology"} <= words_of(without, group="Wikipedia")
    assert "spca" in words_of(run.society, tweets="all") - set(without.word)
    assert run.scores["count"].iloc[-2] == 41


def test_what_the_lesson_says_of_tweets_that_it_does_not_show(shared):
    tweets = helpers.load_corpus("tweets")
    kingdoms = passages.in_context(tweets, "kingdom", n=None, width=1)
    assert kingdoms.before.str.contains("magic|animal", case=False).mean() > 0.5
    assert passages.containing(tweets, "humane society").sum() > 5
    for made_up in ("Maple Hill Community", "Lakeside Community College"):
        assert not passages.containing(tweets, made_up).any()


def test_the_stored_tables_are_what_the_texts_give(shared):
    """One test, since four of the tables share their reading of the texts."""
    for name in check_ins.TABLES:
        kept, fresh = stored.table(name), stored.table(name, recompute=True)
        pd.testing.assert_frame_equal(kept, fresh, check_dtype=False, atol=1e-4)
        assert caption_of(kept) == caption_of(fresh)
        assert "(1 use)" not in str(kept.attrs)  # it would point to one tweet


def test_other_words_and_another_axis(lesson):
    run = lesson("04", WORDS=["city", "home"], AXIS="local-global")
    assert set(run.on_twitter["query"]) == {"city", "home"}
    assert run.wikipedia_axis.ends == run.ranks[0].attrs["ends"] == ("local", "global")
