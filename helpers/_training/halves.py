"""How well models of two halves of a text agree: the words that are scored, and their mean r."""

import numpy as np

from helpers._base.errors import InputError, listed
from helpers._languages.records import RECORDS, language_of
from helpers._text.corpus import Corpus
from helpers._vectors.search import unit

_FEWEST_IN_A_HALF = 8
_FEWEST_WORDS = 20
_POLE_WORDS = 100
_AXES = 200


def nouns(corpus: Corpus) -> np.ndarray:
    """A mask over the vocabulary. Over all words, the measure would reward parts of speech.

    A German noun has a capital. Elsewhere a noun follows a determiner a quarter of the time, and
    half of the time stands before a stop word or a sentence's end, as adjectives seldom do.
    """
    language = language_of(corpus.language)
    if language.capital_nouns:
        return np.array([word[0].isupper() for word in corpus.vocabulary])
    if not language.determiners:
        known = [one.name for one in RECORDS.values() if one.capital_nouns or one.determiners]
        raise InputError(f"Nouns can be told in {listed(known)} only, not in {corpus.name}.")
    tokens, size = np.asarray(corpus.tokens), len(corpus.vocabulary)
    stops = language.stop_words
    is_stop = np.array([word in stops for word in corpus.vocabulary])
    is_determiner = np.array([word in language.determiners for word in corpus.vocabulary])
    closed = np.r_[is_stop[tokens[1:]], True]
    closed[corpus.sentence_starts[1:] - 1] = True
    after_determiner = np.bincount(tokens[1:][is_determiner[tokens[:-1]]], minlength=size)
    before_stop = np.bincount(tokens[closed], minlength=size)
    return ~is_stop & (4 * after_determiner >= corpus.counts) & (2 * before_stop >= corpus.counts)


def scored_words(halves: tuple[Corpus, Corpus], allowed: np.ndarray) -> list[str]:
    """The allowed words that occur 8 times in each half, the most frequent first."""
    first, second = (half.counts for half in halves)
    ids = np.flatnonzero(allowed & (np.minimum(first, second) >= _FEWEST_IN_A_HALF))
    if len(ids) < _FEWEST_WORDS:
        raise InputError(
            f"Only {len(ids)} nouns occur {_FEWEST_IN_A_HALF} times in each half, and the measure "
            f"needs {_FEWEST_WORDS}. Add text."
        )
    ids = ids[np.argsort(-(first + second)[ids], kind="stable")]
    return [halves[0].vocabulary[i] for i in ids]


def agreement(first: np.ndarray, second: np.ndarray) -> float:
    """The mean r between two models' scores. Both hold the same words, the most frequent first.

    >>> vectors = np.random.default_rng(1).normal(size=(30, 5))
    >>> round(agreement(vectors, vectors[:, ::-1]), 6)
    1.0
    """
    random = np.random.default_rng(0)
    poles = min(_POLE_WORDS, len(first))
    pairs = np.array([random.choice(poles, 2, replace=False) for _ in range(_AXES)])
    others = (np.arange(len(first)) != pairs[:, :, None]).all(axis=1)
    standard = []
    for matrix in (first, second):
        vectors = unit(matrix - matrix.mean(axis=0, dtype=np.float64))
        scores = (vectors[pairs[:, 0]] - vectors[pairs[:, 1]]) @ vectors.T
        scores = scores[others].reshape(_AXES, -1)
        standard.append(unit(scores - scores.mean(axis=1, keepdims=True)))
    return float(np.vecdot(*standard).mean())
