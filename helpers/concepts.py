"""Growing a concept or an axis from a few words, and taking an axis out of a word."""

from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from whatlies import Embedding

from helpers._base.errors import InputError, listed, require_count
from helpers._base.progress import progress
from helpers._languages.records import language_of
from helpers._vectors.search import Pool, unit
from helpers._vectors.vectors import Vectors, as_vectors
from helpers._vectors.word_matrix import Among, Query
from helpers.axes import Axis, axis
from helpers.axes.distinct import distinct_words
from helpers.axes.scoring import require_axis
from helpers.results import Table, result_table

__all__ = ["centroid", "merge_lemmas", "more_like", "suggest_pairs", "without"]

_PAIR_VOCABULARY = 20_000
_NEIGHBORS = 10
_candidate_pairs: WeakKeyDictionary[Vectors, np.ndarray] = WeakKeyDictionary()


def centroid(model: Vectors, words: str | Iterable[str], name: str | None = None) -> Embedding:
    """A concept as the mean of its words, each at length 1 so that all count equally."""
    model = as_vectors(model)
    found, rows, _ = distinct_words(model, words)
    return Embedding(name or f"centroid of {listed(found, 3)}", model.unit(rows).mean(axis=0))


def more_like(
    model: Vectors, words: str | Iterable[str], n: int = 15, among: Among = "common"
) -> Table:
    """The words nearest a concept's centroid, without the words that define it."""
    require_count(n, "n")
    model = as_vectors(model)
    found, rows, _ = distinct_words(model, words)
    near = model.neighbors(centroid(model, found), n + len(found), among)
    return near[~np.isin(model.rows(near.word), rows)].head(n).reset_index(drop=True)


def without(word: Query, direction: Axis) -> Embedding:
    """What is left of a word when its part along an axis is taken away. It then scores 0."""
    require_axis(direction)
    remainder = Embedding(str(word), direction.model.vector_of(word)) | direction
    return Embedding(f"{word} without {direction.name}", remainder.vector)


def merge_lemmas(model: Vectors) -> Vectors:
    """The common words with their inflected forms averaged into one entry, in the same space."""
    model = as_vectors(model)
    if model.language is None:
        raise InputError(
            f'{model.name} has no language. Load it with language="German" or the like.'
        )
    rows = model.common_rows
    lemmas = [_lemma(model, model.words[row]) for row in rows]
    places, words = pd.factorize(np.array(lemmas, dtype=object))
    members = csr_array((np.ones(len(rows)), (places, np.arange(len(rows)))))
    merged = model.derive(
        f"{model.name} by lemma",
        rows=rows[np.unique(places, return_index=True)[1]],
        words=list(words),
        matrix=unit(members @ np.nan_to_num(model.unit(rows))),
    )
    forms = csr_array((np.ones(len(rows), int), (places, rows)), (len(words), len(model)))
    if model.counts is not None:
        merged.counts = forms @ model.counts
    if model.replicates is not None:
        merged.replicates = model.replicates.averaged(forms)
    return merged


def _lemma(model: Vectors, word: str) -> str:
    """A lemma in another letter case is another word: Glieder is no form of gliedern."""
    lemma = language_of(model.language).lemma(word)
    return lemma if lemma[:1].isupper() == word[:1].isupper() else word


def _candidates(model: Vectors) -> np.ndarray:
    """Each frequent common word with each of its nearest neighbours, as pairs of rows."""
    if model not in _candidate_pairs:
        rows = model.common_rows[:_PAIR_VOCABULARY]
        rows = rows[model.matrix[rows].any(axis=1)]
        searches = Pool.of(model.matrix, rows).nearest(model.unit(rows), _NEIGHBORS + 1)
        near = np.array([found for found, _ in progress(searches, "Neighbours", total=len(rows))])
        _candidate_pairs[model] = np.column_stack([rows.repeat(near.shape[1]), near.ravel()])
    return _candidate_pairs[model]


def _misspelt(model: Vectors, *rows: int) -> bool:
    return any(model.correction(model.words[row]) for row in rows)


def suggest_pairs(model: Vectors, seed: Any, n: int = 10) -> Table:
    """Pairs of similar words that differ as the seed pair does (Waller and Anderson 2021).

    They are parallel to the seed by construction, so only a reader can judge them.
    """
    require_count(n, "n")
    start = axis(model, seed)
    model = start.model
    rows, places = np.unique(_candidates(model), return_inverse=True)
    scores = start.scores(rows)[places]
    alignments = np.abs(scores[:, 0] - scores[:, 1])
    used, chosen = set(start.own_rows), list[dict[str, Any]]()
    for index in np.argsort(-alignments.round(12), kind="stable"):
        second, first = rows[places[index]][np.argsort(scores[index])]
        if len(chosen) == n or alignments[index] == 0:
            break
        if used.isdisjoint((first, second)) and not _misspelt(model, first, second):
            used.update((first, second))
            words = {"first": model.words[first], "second": model.words[second]}
            chosen.append({**words, "alignment": alignments[index]})
    notes = [f"Suggested from {start.name}. Keep only the pairs that mean what you mean."]
    table = pd.DataFrame(chosen, columns=["first", "second", "alignment"])
    meanings = {"alignment": "the first word's score on the seed's axis, less the second's"}
    return result_table(table, model.name, notes, meanings=meanings)
