"""The two controls without which reliability could be had by copying the pretrained vectors."""

import numpy as np
import pytest

import helpers
from helpers._training.halves import agreement, nouns, scored_words
from helpers._vectors.search import unit
from helpers.reliability import split_half, train_halves


@pytest.fixture(scope="module", params=["Tönnies", "Natorp", "Dilthey"])
def book(request, shared):
    if request.param == "Tönnies":
        return helpers.load_corpus("toennies-1887")
    books = helpers.load_corpus("toennies-contemporaries")
    return books.select(books.paragraphs.group == request.param, request.param)


def test_the_default_beats_the_best_word2vec_by_a_quarter(book, german):
    # What tests/benchmarks/reliability.py measures for word2vec, which takes minutes.
    word2vec = {"toennies-1887": 0.357, "Natorp": 0.316, "Dilthey": 0.495}
    assert split_half(book, base=german).r[0] > 1.25 * word2vec[book.name]


@pytest.mark.parametrize(
    ("collection", "author", "word2vec", "today"),
    [
        ("novels", "hardy", 0.566, 0.641),  # the narrowest leads
        ("novels", "dickens", 0.539, 0.654),
        ("toennies-contemporaries", "simmel", 0.094, 0.297),  # the lowest figure
    ],
)
def test_the_default_still_leads_where_it_does_least_well(
    shared, collection, author, word2vec, today
):
    books = helpers.load_corpus(collection)
    book = books.select(books.paragraphs.document.str.startswith(author))
    assert split_half(book).r[0] > max(today - 0.01, 1.1 * word2vec)
    assert abs(split_half(book, shuffled=True).r[0]) < 0.05


def test_shuffled_text_is_not_reliable_unless_vectors_are_copied(book, german):
    assert abs(split_half(book, shuffled=True, base=german).r[0]) < 0.05
    words = german.known(scored_words(book.halves(), nouns(book)))
    copied = german.matrix[german.rows(words)]
    assert agreement(copied, copied) == pytest.approx(1)


def test_swapped_words_swap_their_vectors(book, german):
    words = scored_words(book.halves(), nouns(book))
    pairs = [(words[place], words[-place]) for place in (1, 10, 50)]
    new_ids = np.arange(len(book.vocabulary))
    for pair in pairs:
        ids = [book.id_of(word) for word in pair]
        new_ids[ids] = ids[::-1]
    before = helpers.train(book, base=german)
    after = helpers.train(book.with_tokens(new_ids[book.tokens]), base=german)
    for pair in pairs:
        cosines = unit(after.matrix[after.rows(pair)]) @ before.unit(before.rows(pair)).T
        assert min(cosines[0, 1], cosines[1, 0]) > 0.9 > max(cosines[0, 0], cosines[1, 1])


def test_models_that_are_at_hand_must_be_those_of_the_halves(shared):
    book = helpers.load_corpus("toennies-1887")
    models = train_halves(book, "ppmi-svd", dimensions=10)
    table = split_half(book, models=models)
    assert table.equals(split_half(book, "ppmi-svd", dimensions=10))
    with pytest.raises(helpers.InputError, match="train_halves"):
        split_half(book, models=models[:1] * 2)


def test_unrelated_vectors_do_not_agree():
    assert abs(agreement(*np.random.default_rng(0).normal(size=(2, 300, 50)))) < 0.02


def test_english_nouns_are_told_by_their_company():
    corpus = helpers.Corpus.from_sentences([[["the", "old", "town", "is", "a", "town"]] * 2])
    assert [word for word, noun in zip(corpus.vocabulary, nouns(corpus), strict=True) if noun] == [
        "town"
    ]


def test_too_few_nouns_are_counted(corpus):
    with pytest.raises(helpers.InputError, match="Only 0 nouns"):
        split_half(corpus)
