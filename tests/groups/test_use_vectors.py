import numpy as np
import pytest

from helpers import Corpus
from helpers._text.terms import find_terms
from helpers._training.windows import radii
from helpers.groups import use_vectors
from helpers.groups.use_vectors import UseVectors


@pytest.fixture
def text():
    random = np.random.default_rng(0)
    words = [*"abcdefghijkl", "unknown"]
    paragraphs = [[random.choice(words, size).tolist()] for size in random.integers(1, 90, 60)]
    corpus = Corpus.from_sentences([*paragraphs, [["a", "unknown", "a"]]])
    places = np.array([0 if w == "unknown" else at + 1 for at, w in enumerate(corpus.vocabulary)])
    rows = np.r_[np.zeros((1, 5)), random.normal(size=(len(places), 5))].astype(np.float32)
    terms = find_terms(corpus, ["a", "b c", {"set": ["a", "d"]}])
    return UseVectors(corpus, 32, places, rows), list(terms.values())


def word_by_word(vectors, uses):
    corpus = vectors.corpus
    for start, length in zip(uses.starts, uses.lengths, strict=True):
        paragraph, total = corpus.paragraph_of(start), np.zeros(5)
        for at in np.setdiff1d(range(*corpus.paragraph_starts[paragraph:][:2]), uses.covered):
            distance = start - at if at < start else at - start - length + 1
            weight = sum(1 / width for width in radii(32) if distance <= width)
            total += weight * vectors.words[vectors.place_of_id[corpus.tokens[at]]]
        yield total / np.linalg.norm(total) if total.any() else total * np.nan


def test_a_use_is_its_weighted_context_without_the_term_itself(text, monkeypatch):
    monkeypatch.setattr(use_vectors, "_PIECE", 500)
    vectors, terms = text
    expected = np.array([row for uses in terms for row in word_by_word(vectors, uses)])
    found = np.full(expected.shape, np.nan)
    for numbers, rows in vectors.each(terms):
        found[numbers] = rows
    assert np.isnan(expected).any()
    np.testing.assert_allclose(found, expected, atol=1e-4)


@pytest.mark.parametrize("cells_at_once", [3, 1000])
def test_means_are_the_same_in_any_batches(text, monkeypatch, cells_at_once):
    monkeypatch.setattr(use_vectors.UseVectors, "cells_at_once", cells_at_once)
    vectors, terms = text
    cell_of = np.arange(61) % 4 - 1
    for uses, means in zip(terms, vectors.means(terms, cell_of), strict=True):
        rows = np.array(list(word_by_word(vectors, uses)))
        cells = cell_of[vectors.corpus.paragraph_of(uses.starts)]
        expected = [np.nanmean(rows[cells == cell], axis=0) for cell in cell_of[means.paragraphs]]
        assert sorted(cell_of[means.paragraphs]) == [0, 1, 2]
        np.testing.assert_allclose(means.values, expected, atol=1e-3)
