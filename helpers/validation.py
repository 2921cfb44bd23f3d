"""An axis' scores against outside evidence: human ratings, or another model's scores."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from helpers._base.errors import InputError, listed
from helpers._vectors.search import COSINE_RANGE
from helpers.axes import Axis
from helpers.axes.rated.rated_axis import rated_words
from helpers.axes.rated.raters import mean_ratings
from helpers.axes.scoring import require_axis
from helpers.results import Table, result_table, stack

__all__ = ["beside_ratings", "correlation", "rank_agreement"]

_FEWEST_WORDS = 4


def beside_ratings(axis: Axis, ratings: Any, rating: str | None = None, **reading: Any) -> Table:
    """Each rated word's score and rating; Pearson's r and its 95% interval are in the caption.

    The arguments are those of `helpers.ratings.read`. A word rated twice gets its mean.
    """
    require_axis(axis)
    rated, lost = rated_words(axis.model, mean_ratings(ratings, rating, **reading))
    table = axis.project(rated.word)
    table.insert(1, "rating", rated.rating.to_numpy())
    notes = table.attrs["notes"]
    notes += [f"Not in the model: {listed(lost)}."] if lost else []
    if seen := axis.share_fitted(rated.index.to_numpy()):
        change = axis.unseen_scores(rated.index.to_numpy()) - table.score
        for column in ("score", "low", "high"):
            table[column] = (table[column] + change).clip(*COSINE_RANGE)
        notes.append("No word's own rating went into its score.")
    r, low, high = pearson_interval(table.score.to_numpy(), table.rating.to_numpy(), seen)
    table.attrs["missing"] = lost
    table.attrs.update(rating=rating or axis.name, r=r, low=low, high=high)
    notes.append(f"r = {r:.2f} ({low:.2f} to {high:.2f}) over {len(table)} words.")
    return table


def correlation(axis: Axis, ratings: Any, rating: str | None = None, **reading: Any) -> Table:
    """One row: Pearson's r between scores and ratings, with its 95% interval over the words."""
    table = beside_ratings(axis, ratings, rating, **reading)
    row = {"axis": axis.name, "pairs": len(axis.pairs), "words": len(table)}
    row |= {name: table.attrs[name] for name in ("r", "low", "high")}
    return result_table(
        [row],
        axis.model.name,
        missing=table.attrs["missing"],
        over=["the rated words"],
        meanings={"r": "Pearson's correlation between the words' scores and their ratings"},
    )


def pearson_interval(
    scores: np.ndarray, ratings: np.ndarray, share_fitted: float = 0
) -> tuple[float, float, float]:
    """Pearson's r, and the ends of its 95% interval over the words.

    A word that the axis was fitted to also helps to score the others, which doubles its variance.
    """
    if len(ratings) < _FEWEST_WORDS or np.ptp(ratings) == 0:
        raise InputError(
            f"A correlation needs {_FEWEST_WORDS} or more words whose ratings differ. The model "
            f"has {len(ratings)} of them, with {len(set(ratings))} ratings."
        )
    r = float(np.corrcoef(scores, ratings)[0, 1])
    return r, *_fisher_interval(r, (1 + share_fitted) / (len(ratings) - 3))


def rank_agreement(one: pd.DataFrame, other: pd.DataFrame | None = None) -> Table:
    """Spearman's ρ between two tables of scores on the words they share, with its 95% interval.

    One table will do if its column `model` names two models.
    """
    if other is None and _scored(one) and "model" in one and one.model.nunique() == 2:
        one, other = (part for _, part in one.groupby("model", sort=False))
    if other is None or not (_scored(one) and _scored(other)):
        raise InputError("rank_agreement compares two tables from axis.project(words).")
    first, second = (
        table.drop_duplicates("word").set_index("word").score.dropna() for table in (one, other)
    )
    first, second = first.align(second, join="inner")
    if (n := len(first)) < _FEWEST_WORDS:
        raise InputError(f"The tables share {n} words, and a correlation needs {_FEWEST_WORDS}.")
    rho = first.corr(second, method="spearman")
    low, high = rank_interval(rho, n)
    row = {"words": n, "rho": rho, "low": low, "high": high}
    meanings = {"rho": "Spearman's correlation between the two sets of scores"}
    models = stack([one, other]).attrs["model"]
    return result_table([row], models, over=["the words"], meanings=meanings)


def _scored(table: object) -> bool:
    return {"word", "score"} <= set(getattr(table, "columns", ()))


def rank_interval(rho: float, n: int) -> tuple[float, float]:
    """Spearman's 95% interval: Fisher's z with the variance of Fieller et al. (1957)."""
    # At ρ = ±1 Fisher's z is infinite, so ρ is held half a step (one swap of neighbours) inside.
    nearest = 1 - 6 / (n**3 - n)
    low, high = _fisher_interval(float(np.clip(rho, -nearest, nearest)), 1.06 / (n - 3))
    return min(low, float(rho)), max(high, float(rho))


def _fisher_interval(r: float, variance: float) -> tuple[float, float]:
    with np.errstate(divide="ignore"):
        low, high = np.tanh(np.arctanh(r) + ndtri([0.025, 0.975]) * np.sqrt(variance))
    return float(low), float(high)
