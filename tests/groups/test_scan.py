import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import false_discovery_control

from helpers import InputError, groups
from helpers._base.errors import InputWarning
from helpers.charts.scanning import scan as chart
from helpers.groups import permutation, scanning
from helpers.groups.layout import Layout
from helpers.groups.scan_question import Question


@pytest.fixture(scope="module")
def corpus(write):
    """Only "share" goes with the party, the year and the genre."""
    rows = [
        {"farm": at < 15, "party": "ab"[at >= 15], "year": 1900 + at, "dice": "xyz"[at % 3]}
        | {"genre": "pq"[at >= 15], "uses": 6}
        for at in range(30)
    ]
    return write(rows)


@pytest.fixture(scope="module")
def found(corpus, base):
    return groups.scan(corpus, by="party", base=base)


def test_the_one_word_that_differs_is_first_and_a_discovery(found):
    assert list(found) == ["word", "difference", "p", "q", "count", "documents"]
    assert found.word[0] == "share" and found["count"][0] == 180
    clear = found.q < 0.05
    assert clear.is_monotonic_decreasing and found.difference[~clear].is_monotonic_decreasing
    assert np.allclose(found.q, false_discovery_control(found.p))
    # Among 101 words, the least p of 999 permutations would give q = 0.1.
    assert len(found) == 101 and found.p[0] < 0.0005 and found.q[0] < 0.05
    assert found.attrs["method"]["discoveries"] == np.sum(found.q < 0.05) <= 3


def test_the_difference_is_that_of_usage(corpus, base, found):
    usage = groups.usage(corpus, "share", by="party", base=base, controls=0).test()
    assert found.difference[0] == pytest.approx(usage.difference[0], rel=0.05)


def test_labels_that_mean_nothing_give_no_discovery(corpus, base):
    table = groups.scan(corpus, by="dice", base=base)
    assert table.q.min() > 0.05 and "may be chance" in table.attrs["notes"][0]


def test_over_time_with_passages_from_early_and_late(corpus, base):
    table = groups.scan(corpus, over="year", base=base)
    assert table.word[0] == "share" and table.q[0] < 0.05
    read = table.head(1).passages()
    assert list(read.group) == ["1900–1909", "1920–1929"]
    assert "farm" in read.before[0] and "bank" in read.before[1] and set(read.use) == {"share"}


def test_a_change_that_is_only_one_of_genre_goes_when_that_is_held(corpus, base):
    table = groups.scan(corpus, over="year", holding="genre", words=["share"], base=base)
    assert abs(table.difference[0]) < 0.05 and table.p[0] > 0.05
    with pytest.raises(InputError, match="follows from what is held fixed"):
        groups.scan(corpus, by="party", holding="genre", base=base)


def test_four_against_four_are_said_to_be_too_few(corpus, base):
    with pytest.warns(InputWarning, match=r"too few for a scan: p cannot be below 0\.029"):
        table = groups.scan(corpus.where(year=slice(1911, 1918)), by="party", base=base)
    assert table.word[0] == "share" and table.p[0] == pytest.approx(1 / 35)


def test_words_are_the_commonest_or_a_list(corpus, base):
    assert len(groups.scan(corpus, by="party", words=7, base=base)) == 7
    table = groups.scan(corpus, by="party", words=["share", "farma", "absent"], base=base)
    assert set(table.word) == {"share", "farma"} and "absent" in str(table)


def test_texts_without_a_group_play_no_part(corpus, base):
    party = corpus.paragraphs.party.where(corpus.paragraphs.year != 1900)
    table = groups.scan(
        replace(corpus, paragraphs=corpus.paragraphs.assign(party=party)), by="party", base=base
    )
    assert table.documents[0] == 29


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "has no groups"),
        ({"by": "party", "over": "year"}, "not both"),
        ({"over": "party"}, "must hold numbers or dates"),
        ({"by": "year"}, "two groups of 2 documents"),
        ({"by": "party", "holding": "party"}, "both compared and held"),
        ({"by": "party", "words": 0}, "words"),
        ({"by": "party", "words": ["absent"]}, "No word is in 4 documents"),
    ],
)
def test_bad_questions_are_refused(corpus, base, options, message):
    with pytest.raises(InputError, match=message):
        groups.scan(corpus, base=base, **options)


def test_a_pickle_holds_the_table_and_not_the_corpus(found):
    again = pickle.loads(stored := pickle.dumps(found))
    assert again.equals(found) and again.attrs == found.attrs and b"Corpus" not in stored


def test_every_labelling_is_listed_once():
    labels = pd.DataFrame(permutation._labellings((2, 3, 1)))
    assert len(labels.drop_duplicates()) == len(labels) == 60
    assert (np.sort(labels, axis=1) == [0, 0, 1, 1, 1, 2]).all()


def test_the_chart_puts_discoveries_first(found):
    table = found.head(3).assign(q=[0.5, 0.01, 0.5])
    points = chart(table, n=2).to_dict()
    (rows,) = points.get("datasets", {}).values() or [points["data"]["values"]]
    assert [row["word"] for row in rows] == [found.word[1], "share"]


def test_fewer_dimensions_keep_the_word_and_most_of_its_difference(
    corpus, base, found, monkeypatch
):
    monkeypatch.setattr(scanning, "_DIMENSIONS", 4)
    table = groups.scan(corpus, by="party", words=["share", "farma", "thingaa"], base=base)
    assert table.word[0] == "share" and table.difference[0] > 0.8 * found.difference[0]


def test_reading_in_small_batches_and_again_changes_nothing(corpus, base, monkeypatch):
    options = {"by": "party", "words": ["share", *corpus.vocabulary[:40]], "base": base}
    whole = groups.scan(corpus, **options)
    monkeypatch.setattr(scanning.UseVectors, "cells_at_once", 25)
    again = groups.scan(corpus, **options)
    assert whole.attrs["method"]["draws"] > 499 and again.word[0] == "share"
    assert again.p[0] == whole.p[0] and again.difference[0] == pytest.approx(
        whole.difference[0], 0.01
    )


def test_a_line_through_groups_of_one_writer_each_takes_the_writers_as_units(write, base):
    rows = [
        {"farm": 0.5, "group": f"w{at // 5}", "author": f"w{at // 5}", "year": 1900 + at}
        for at in range(40)
    ]
    corpus, options = write(rows), {"words": ["share"], "base": base}
    method = groups.scan(corpus, over="year", **options).attrs["method"]
    assert (method["unit"], method["units"]) == ("author", 8)
    for own in ({}, {"over": "year", "holding": "group"}, {"over": "year", "unit": "document"}):
        assert groups.scan(corpus, **own, **options).attrs["method"]["units"] == 40


@pytest.mark.filterwarnings("ignore::helpers._base.errors.InputWarning")
def test_a_group_of_one_writer_is_left_out_whatever_is_held(write, base):
    rows = [
        {"farm": party == "c", "party": party, "author": f"{party}{at}", "year": 1900 + year}
        for party, size in zip("abc", (5, 5, 1), strict=True)
        for at in range(size)
        for year in range(3)
    ]
    table = groups.scan(write(rows), by="party", holding="year", words=["share"], base=base)
    assert table.authors[0] == 10 and table.difference[0] < 0.05


@pytest.mark.parametrize(
    ("years", "least"),
    [([1] * 4 + [9] * 4, 2 / 70), ([1] * 4 + [9] * 5, 1 / 126), ([1, 1, 2, 3, 3], 2 / 30)],
)
def test_the_least_p_over_time_allows_for_ties_and_copies(write, base, years, least):
    corpus = write([{"farm": year > 2, "year": 1900 + year} for year in years])
    layout = Layout.of(corpus, None, None)
    assert Question.of(layout, "year", ()).least_p() == pytest.approx(least)
    # A paragraph that is left out is no further unit.
    fewer = replace(layout, unit_of=np.r_[-1, layout.unit_of[1:]])
    assert Question.of(fewer, "year", ()).least_p() == pytest.approx(least)
    if len(set(years)) == 2:
        table = groups.scan(corpus, over="year", words=["share"], base=base)
        assert table.p[0] == pytest.approx(least)
