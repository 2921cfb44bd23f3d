"""How well a model solves analogies and matches human ratings of similarity."""

import os

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.stats import binomtest, pearsonr, spearmanr

from helpers import validation
from helpers._base.errors import InputError, require_count
from helpers._base.progress import progress
from helpers._tables.evaluation_files import read_analogies, read_similarities
from helpers._tables.loading import locate
from helpers._vectors.search import Pool, inverse_lengths
from helpers._vectors.vectors import Vectors, as_vectors
from helpers.results import Table, result_table

__all__ = ["analogies", "similarity"]

Place = str | os.PathLike[str]
_FEWEST_PAIRS = 5


def analogies(
    model: Vectors, file: Place, most_frequent: int = 30_000, *, encoding: str = "utf-8"
) -> Table:
    """The share of analogies solved, by type and in all, with its 95% interval.

    Answers are sought among the `most_frequent` words, and an analogy is asked only if all four
    of its words are among them. The answers are gensim's.
    """
    model, path = as_vectors(model), locate(file)
    require_count(most_frequent, "most_frequent", least=4)
    most_frequent = min(most_frequent, len(model)) if model.lexicon.by_frequency else len(model)
    table = read_analogies(path, encoding)
    rows = _rows(model, table[["a", "b", "c", "d"]])
    asked = ((rows >= 0) & (rows < most_frequent)).all(axis=1)
    if not asked.any():
        raise InputError(
            f"None of the {len(table):,} analogies in {path.name} has all four words among the "
            f"{most_frequent:,} most frequent of {model.name}. Check the "
            "language, or raise most_frequent."
        )
    correct = np.zeros(len(table), bool)
    correct[asked] = _answers(model, rows[asked, :3], most_frequent) == rows[asked, 3]
    counted = [
        (kind, len(part), asked[part.index].sum(), correct[part.index].sum())
        for kind, part in table.groupby("type", sort=False)
    ]
    counted.append(("all", len(table), int(asked.sum()), sum(row[3] for row in counted)))
    result = pd.DataFrame(counted, columns=["type", "analogies", "asked", "correct"])
    result[["accuracy", "low", "high"]] = [_share(hits, n) for *_, n, hits in counted]
    searched = f"Answers among the {most_frequent:,} most frequent words."
    notes = [f"File: {path.name}.", searched]
    return result_table(result, model.name, notes, over=["the analogies"])


def _answers(model: Vectors, questions: np.ndarray, most_frequent: int) -> list[int]:
    """For the rows a, b and c of each question, the row nearest b − a + c but for those three."""
    used, places = np.unique(questions, return_inverse=True)
    words, starts = model.unit(used), np.arange(0, questions.size + 1, 3)
    signs = sparse.csr_array((np.tile([-1.0, 1, 1], len(questions)), places.ravel(), starts))
    weights = sparse.diags_array(inverse_lengths(signs @ words)) @ signs
    found = Pool.of(model.matrix[:most_frequent]).nearest(words, 4, weights)
    return [
        next((row for row in rows.tolist() if row not in question), -1)
        for question, (rows, _) in zip(
            progress(questions.tolist(), "Analogies"), found, strict=True
        )
    ]


def similarity(
    model: Vectors,
    file: Place,
    rating: str | None = None,
    *,
    decimal: str | None = None,
    encoding: str = "utf-8",
) -> Table:
    """Spearman's ρ, with its 95% interval, between cosines and the ratings of word pairs."""
    model, path = as_vectors(model), locate(file)
    table = read_similarities(path, rating, decimal, encoding)
    rows = _rows(model, table[["first", "second"]])
    asked = (rows >= 0).all(axis=1) & table.rating.notna().to_numpy()
    if asked.sum() < _FEWEST_PAIRS or table.rating[asked].nunique() < 2:
        raise InputError(
            f"{model.name} has both words of {asked.sum()} rated pairs in {path.name}. A "
            f"correlation needs {_FEWEST_PAIRS}, with ratings that differ. Check the language."
        )
    cosines, ratings = np.vecdot(*model.unit(rows[asked].T)).round(12), table.rating[asked]
    rho = spearmanr(cosines, ratings).statistic
    low, high = validation.rank_interval(rho, len(cosines))
    row = {"pairs": len(table), "asked": len(cosines), "rho": rho, "low": low, "high": high}
    row["pearson"] = pearsonr(cosines, ratings).statistic
    return result_table([row], model.name, [f"File: {path.name}."], over=["the pairs"])


def _rows(model: Vectors, words: pd.DataFrame) -> np.ndarray:
    """-1 for a word that the model lacks."""
    found = {word: model.find(word) for word in set(words.to_numpy().ravel())}
    return words.map(found.get).fillna(-1).to_numpy(dtype=np.intp)


def _share(hits: int, n: int) -> tuple[float, ...]:
    if n == 0:
        return (np.nan,) * 3
    return hits / n, *binomtest(hits, n).proportion_ci(method="wilson")
