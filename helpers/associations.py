"""Two published measures of how groups of words are associated."""

from collections.abc import Iterable
from itertools import combinations
from math import comb

import numpy as np

from helpers._base.errors import InputError, listed, require_count
from helpers._vectors.replicates import t_value
from helpers._vectors.vectors import Vectors, as_vectors
from helpers.axes.distinct import distinct_words
from helpers.results import Table, result_table

__all__ = ["relative_norm_distance", "weat"]

_Words = str | Iterable[str]
_TIE = 1e-12


def _rows_of(model: Vectors, *lists: _Words) -> tuple[list[np.ndarray], list[str]]:
    """The rows of each list's distinct words, and notes on the words that do not count."""
    _, rows, notes = zip(*(distinct_words(model, words) for words in lists), strict=True)
    return list(rows), [note for each in notes for note in each]


def _permutation_p(scores: np.ndarray, size: int, draws: int, seed: int) -> tuple[float, str]:
    """The share of partitions whose first group scores at least as high as the real one."""
    threshold = scores[:size].sum() - _TIE
    if (count := comb(len(scores), size)) <= draws:
        sums = np.array(list(combinations(scores, size))).sum(axis=1)
        return float((sums >= threshold).mean()), f"all {count:,} partitions"
    shuffled = np.random.default_rng(seed).permuted(np.tile(scores, (draws, 1)), axis=1)
    hits = (shuffled[:, :size].sum(axis=1) >= threshold).sum()
    return float((hits + 1) / (draws + 1)), f"{draws:,} random partitions"


def weat(
    model: Vectors, x: _Words, y: _Words, a: _Words, b: _Words, draws: int = 49_999, seed: int = 0
) -> Table:
    """Is `x` nearer `a`, and `y` nearer `b`? The test of Caliskan, Bryson and Narayanan (2017)."""
    require_count(draws, "draws")
    model = as_vectors(model)
    rows, notes = _rows_of(model, x, y, a, b)
    if both := [model.words[row] for row in np.intersect1d(rows[0], rows[1])]:
        raise InputError(f"x and y both have {listed(both)}. Keep each word in one of them.")
    xs, ys, attributes_a, attributes_b = map(model.unit, rows)
    scores = np.vstack([xs, ys]) @ (attributes_a.mean(axis=0) - attributes_b.mean(axis=0))
    if np.ptp(scores) < _TIE:
        raise InputError("Every word has the same association. Check that a and b differ.")
    effect = (scores[: len(xs)].mean() - scores[len(xs) :].mean()) / scores.std(ddof=1)
    p, counted = _permutation_p(scores, len(xs), draws, seed)
    # Three decimals would show a very small p as 0.
    notes.insert(0, f"One-sided p = {p:.2g}, from {counted}.")
    row = {"effect": effect, "p": p, "x_words": len(xs), "y_words": len(ys)}
    meanings = {
        "effect": "how much nearer x lies to a than to b, less the same for y, in SDs of the words",
        "x_words": "the number of distinct words in x",
        "y_words": "the number of distinct words in y",
    }
    return result_table([row], model.name, notes, meanings=meanings, method={"p_from": counted})


def relative_norm_distance(model: Vectors, words: _Words, first: _Words, second: _Words) -> Table:
    """The measure of Garg et al. (2018): negative where the words lie nearer the first group."""
    model = as_vectors(model)
    rows, notes = _rows_of(model, words, first, second)
    targets, *groups = map(model.unit, rows)
    to_first, to_second = (np.linalg.norm(targets - g.mean(axis=0), axis=1) for g in groups)
    differences, n = to_first - to_second, len(targets)
    mean = differences.mean()
    margin = t_value(n - 1) * differences.std(ddof=1) / np.sqrt(n) if n > 1 else np.nan
    row = {"distance": mean, "low": mean - margin, "high": mean + margin, "words": n}
    meaning = "the words' mean distance from the first group, less that from the second"
    notes = ["Negative is nearer the first group.", *notes]
    over = ["the words"] * (n > 1)
    return result_table([row], model.name, notes, over=over, meanings={"distance": meaning})
