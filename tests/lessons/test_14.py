import re

import numpy as np
import pytest

import helpers
from helpers import passages, senses
from helpers._apps.course.lessons import find_lessons
from helpers.encoders import sources


@pytest.fixture(scope="module")
def run(lesson):
    return lesson("14")


def between(table, first, last):
    return table[table.year.between(first, last)]


def test_two_senses_that_are_nearly_the_two_centuries(run):
    summary = run.found.summary()
    assert len(summary) == 2 and summary.apart.between(1, 1.01).all()
    assert summary.stability.min() > 0.9
    later = run.found.shares("year", period=100).set_index("group").share.iloc[:4]
    assert later["1800–1899"] < 0.1 and later["2000–2026"] > 0.9


def test_three_groups_and_the_phrases(run):
    stability = run.finer.summary().stability
    assert stability.idxmin() == 2 and 0.5 < stability.min() < 0.6
    assert run.finer.names[1] == "2: large, afford"
    read = run.finer.passages(3, width=9)
    local, public, nations = (read.before + " | " + read.after).groupby(read.sense).sum()
    assert all(word in local for word in ("centers", "colleges", "development"))
    assert "business |" in public and "whole |" in public
    assert "| of nations" in nations and "Atlantic" in nations
    phrases = run.finer.of(run.PHRASES).set_index("phrase").to_numpy()
    assert phrases[:2].tolist() == [[1, 0, 7], [10, 1, 1]]
    assert phrases[3].argmax() == 1 and phrases[3].min() > 10


def test_the_shares_through_time(run):
    local, public, nations = (part for _, part in run.shares.groupby("sense"))
    assert between(public, 1790, 1860).share.between(0.75, 0.87).all()
    assert between(public, 1980, 1989).share.mean() == pytest.approx(0.1, abs=0.04)
    assert (
        between(local, 1790, 1860).share.max() < 0.05 < 0.5 < between(local, 1996, 2004).share.min()
    )
    assert between(public, 1980, 1989).high.max() < between(public, 1830, 1860).low.min()
    assert between(local, 1980, 1989).low.min() > between(local, 1830, 1860).high.max()
    assert nations.share.iloc[-1] > nations.share.iloc[0] and nations.low.max() < nations.high.min()
    assert run.shares.attrs["over"] == ["41 presidents"]


def test_without_the_nations_the_word_turns_local(run):
    whole, rest = (part for _, part in run.curves.groupby("word", sort=False))
    assert (whole.low * whole.high < 0).all()
    assert rest.score.is_monotonic_increasing and between(rest, 1920, 2026).low.min() > 0
    every = passages.in_context(run.speeches, "community", None, where=run.cold_war)
    assert (len(run.remaining), len(every)) == (4, 39)
    taken = passages.in_context(run.speeches, run.finer.only(3), None, 8, where=run.cold_war)
    text = taken.before + taken.after
    assert text.str.contains("free|world|Atlantic|nations|Europe").mean() > 0.6
    assert text.str.contains("the State and federal").any()


def test_the_check_ins(run):
    assert run.check_ins["in a place's name"].tolist() == [30, 81]
    assert run.check_ins["count"][1] == 82
    assert run.check_ins["typical words"][1].startswith("college, center, church")


def test_word_vectors_alone_miss_the_check_ins(shared, english):
    tweets = helpers.load_corpus("tweets")
    found = senses.find(tweets, "community", n=2, base=english)
    paragraphs, starts, _ = tweets.spans(found.uses.starts)
    named = ["@ " in tweets.text(at)[:start] for at, start in zip(paragraphs, starts, strict=True)]
    assert abs(np.corrcoef(named, found.labels)[0, 1]) < 0.3


def test_which_words_changed(run):
    assert run.changes.change.min() > 0.6 and run.changes.net_low.min() > 0
    order = list(run.changes.sort_values("net", ascending=False).word)
    assert set(order[:2]) == {"energy", "community"} and order[2:4] == ["union", "security"]
    assert set(order[-2:]) == {"society", "Congress"}


def test_the_answers(run):
    four = senses.find(run.speeches, "community", n=4, base=run.english)
    stability = four.summary().stability
    assert stability[3] < 0.4 and stability[2] > 0.7 and four.of(run.PHRASES).iloc[0, 3] == 8
    assert np.mean(run.finer.labels[four.labels == 4] == 2) > 0.6
    shares = run.finer.shares("party").set_index(["group", "sense"])
    assert (shares.share["Democratic"] - shares.share["Republican"]).abs().max() < 0.08
    assert len(senses.find(run.speeches, "society", base=run.english)) == 1
    third = senses.find(run.speeches, "society", n=3, base=run.english).summary().iloc[2]
    assert third.share < 0.1 and third.stability < 0.6


def test_the_examples_of_its_answer_find_the_same_groups(run):
    (found,) = find_lessons(["14"])
    code = re.search(r"(examples = .*?)\nsenses", found.read().cells[-1].source, re.DOTALL)[1]
    exec(code, variables := {})
    named = senses.find(run.speeches, "community", examples=variables["examples"], base=run.english)
    assert np.mean(named.labels == run.finer.labels) == pytest.approx(0.9, abs=0.04)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"GROUPS": 2, "PHRASES": "great society", "WORDS": "peace"}, "TAKE_OUT"),
        ({"TERM": "terroris*", "GROUPS": 1, "PERIODS": [(1990, 2000)]}, "GROUPS"),
        ({"TERM": "zebra", "WORDS": ["zebra"]}, "TERM"),
    ],
)
def test_other_settings_run_to_the_end_without_transformers(student, monkeypatch, settings, named):
    monkeypatch.setattr(sources, "installed", lambda: False)
    assert any(named in said for said in student("14", **settings).said)
