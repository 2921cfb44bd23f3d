import re

import numpy as np
import pandas as pd
import pytest

import helpers
from helpers import Corpus, InputError, Vectors, charts, documents, passages
from helpers._apps.display import rendering
from helpers._base.errors import InputWarning

VECTORS = {
    "near": (1, 0, 0),
    "far": (-1, 0, 0),
    "here": (2, 0, 1),
    "there": (-2, 0, -1),
    "home": (3, 4, 0),
    "stone": (0, 5, 0),
    "world": (-3, 4, 0),
}


@pytest.fixture
def model():
    matrix = np.array(list(VECTORS.values()), float)
    return Vectors.from_matrix(list(VECTORS), matrix, name="toy", language="en")


@pytest.fixture
def axis(model):
    return helpers.axis(model, [("near", "far")])


def corpus_of(*texts, **labels):
    paragraphs = [[sentence.split() for sentence in text.split(".")] for text in texts]
    return Corpus.from_sentences(paragraphs, **labels)


def test_a_score_is_the_weighted_mean_cosine_in_sds(axis):
    table = documents.scores(corpus_of("home home near unknown", "stone", "world far"), axis)
    cosines = np.array([2.2 / 3, 0, -0.8])
    assert table.cosine.tolist() == pytest.approx(cosines)
    assert table.score.tolist() == pytest.approx((cosines - cosines.mean()) / cosines.std(ddof=1))
    assert table.words.tolist() == [3, 1, 2]
    assert table.low.isna().all()


def test_the_interval_over_pairs_is_that_of_the_mean_vector(model):
    axis = helpers.axis(model, [("near", "far"), ("here", "there"), ("home", "stone")])
    texts = ["home here", "stone there", "world far"]
    table = documents.scores(corpus_of(*texts), axis)
    means = np.array([model.unit(model.rows(text.split())).mean(axis=0) for text in texts])
    means -= means.mean(axis=0)
    high = axis.uncertainty(means).bounds(means @ axis.vector)["high"]
    assert table.high.tolist() == pytest.approx(high / table.cosine.std(), rel=1e-5)


def test_chapter_intervals_cover_the_truth(axis):
    """Each paragraph leans its own way, and their lengths differ tenfold. The truth is 0."""
    random = np.random.default_rng(1)
    texts = [
        " ".join(np.where(random.random(random.integers(10, 100)) < lean, "near", "far"))
        for lean in random.uniform(0.2, 0.8, 4000)
    ]
    corpus = corpus_of(*texts, documents="b" * 4000, chapters=np.arange(4000) // 10)
    table = documents.scores(corpus, axis, "chapter")
    assert 0.92 <= ((table.low < 0) & (table.high > 0)).mean() <= 0.98


def test_chapters_of_one_name_stay_apart_and_words_can_be_left_out(axis):
    corpus = corpus_of("near home", "far", "stone", documents="bbb", chapters=["I", "II", "I"])
    table = documents.scores(corpus, axis, "chapter", min_words=1, leave_out="near")
    assert table.chapter.tolist() == ["I", "II", "I"]
    assert table.cosine.tolist() == pytest.approx([0.6, -1, 0])


def test_groups_are_measured_in_the_sds_of_documents(axis):
    corpus = corpus_of("near", "home", "world", "far", groups="aabb")
    single, grouped = (documents.scores(corpus, axis, by).score for by in ("document", "group"))
    assert grouped.tolist() == pytest.approx([single[:2].mean(), single[2:].mean()])


def test_a_long_document_counts_as_much_as_a_short_one(axis):
    corpus = corpus_of("far " * 500, "near", "home", "stone", "world", groups="aaabb")
    single, grouped = (documents.scores(corpus, axis, by) for by in ("document", "groups"))
    assert grouped.score.tolist() == pytest.approx(single.groupby("group").score.mean().tolist())
    margin = 4.302653 * single.score[:3].sem()
    assert (grouped.high[0] - grouped.score[0], grouped.units[0]) == pytest.approx((margin, 3))


def test_any_column_makes_groups_in_which_writers_and_copies_count_once(axis):
    texts = ["near", "near near", "near near near", *["far " * 5] * 2, "stone", "world", "home"]
    columns = {"year": [1900] * 5 + [1950, 1950, None], "author": list("aaabcdef")}
    corpus = corpus_of(*texts, columns=columns)
    table = documents.scores(corpus, axis, "Year")
    assert (table.year.tolist(), table.units.tolist()) == (["1900", "1950"], [2, 2])
    assert table.cosine.tolist() == pytest.approx([0, -0.3], abs=1e-6)
    assert "Copies of an earlier text are left out: 1." in repr(table)
    assert documents.scores(corpus, axis, "year", unit="document").cosine[0] > 0.49


def test_a_column_may_divide_a_document(axis):
    columns = {"role": ["Faust", "Gretchen", "Faust"]}
    play = corpus_of("near near", "world", "far", documents="bbb", columns=columns)
    assert documents.scores(play, axis, "role").cosine.tolist() == pytest.approx([1 / 3, -0.6])


@pytest.mark.parametrize(
    "corpus, by, message",
    [
        (corpus_of("near", "far"), "colour", "colour"),
        (corpus_of("near", "far"), "chapter", "no chapters"),
        (corpus_of("near", "far"), "group", "group="),
        (corpus_of("near"), "document", "has 1 with"),
        (corpus_of("near", "near"), "document", "score the same"),
        (corpus_of("x", "y"), "document", "none of the words"),
        (corpus_of("near", "far", language="de"), "document", "German.*English"),
        ("novels", "document", "load_corpus"),
    ],
)
def test_what_cannot_be_scored_says_why(axis, corpus, by, message):
    with pytest.raises(InputError, match=message):
        documents.scores(corpus, axis, by)


@pytest.mark.parametrize("chapters", [3, 40])
def test_the_chart_follows_the_order_of_the_book(axis, chapters):
    texts = [f"{'near ' * (at % 5)}far" for at in range(2 * chapters)]
    names = [f"<b>{99 - at // 2}" for at in range(len(texts))]
    corpus = corpus_of(*texts, documents="b" * len(texts), chapters=names)
    chart = charts.through_book(documents.scores(corpus, axis, "chapter", min_words=1))
    drawn = re.findall(r'"(?:label|chapter)": "[^"]*<b>(\d+)"', chart.to_json())
    assert list(map(int, drawn[:chapters])) == list(range(99, 99 - chapters, -1))
    assert "← far · near →" in chart.to_dict()["description"]
    assert rendering.png(chart).startswith(b"\x89PNG")


def test_toennies_two_theories_lie_at_the_two_ends(shared, german):
    book = helpers.load_corpus("toennies-1887")
    table = documents.scores(book, helpers.axis(german, "toennies"), "chapter")
    assert table.chapter[table.score.idxmax()].endswith("THEORIE DER GEMEINSCHAFT")
    assert table.chapter[table.score.idxmin()].endswith("THEORIE DER GESELLSCHAFT")


def test_the_ends_quote_the_stretch_that_leans_furthest(axis):
    corpus = corpus_of("far", "stone stone.near home.stone stone", "stone home", "world stone")
    table = passages.at_ends(corpus, axis, 1, min_words=2, length=2, leave_out="unknown")
    assert table.pole.tolist() == ["near", "far"]
    scores = documents.scores(corpus, axis, "paragraph", min_words=2).set_index("paragraph").score
    assert table.score.tolist() == pytest.approx(scores[table.paragraph].tolist())
    assert table.text.tolist() == ["stone home", "world stone"]
    table = passages.at_ends(corpus, axis, 1, min_words=2, length=2, leave_out="home")
    assert table.text[0] == "… near home …"


@pytest.fixture
def posts():
    texts = ["home near", "world far", "stone home", "here world", "there stone", "near stone"]
    columns = {"author": [*"aabb", "", ""], "wave": [10, 2, 10, 2, 2, None]}
    return helpers.load_corpus(pd.DataFrame({"text": texts, **columns}), language="en")


def test_an_empty_cell_makes_no_group_and_is_counted(axis, posts):
    table = documents.scores(posts, axis, by="author")
    assert table.author.tolist() == ["a", "b"]
    assert "Texts with no author are left out: 2." in repr(table)


def test_numbered_groups_are_in_order(axis, posts):
    table = documents.scores(posts, axis, by="wave")
    assert (table.wave.tolist(), table.words.tolist()) == (["2", "10"], [6, 4])
    assert "Texts with no wave are left out: 1." in repr(table)


def test_leave_out_takes_terms(axis, posts):
    expected = documents.scores(posts, axis, leave_out=["here", "there"])
    assert expected.words.sum() == 10
    for terms in ("*here", {"places": ["here", "th*"]}):
        assert documents.scores(posts, axis, leave_out=terms).equals(expected)
    with pytest.warns(InputWarning, match="still count: stone home"):
        documents.scores(posts, axis, leave_out="stone home")
