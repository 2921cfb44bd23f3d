"""Several raters' answers as one rating for each word, and how far the raters agree."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.linalg import lsqr
from scipy.special import fdtri

from helpers._vectors.replicates import t_value
from helpers.axes.rated.answers import read_answers
from helpers.results import Table, result_table

_FEWEST_WORDS = 4


def mean_ratings(source: Any, rating: str | None = None, **reading: Any) -> Table:
    """Each word's mean rating. With several raters, `attrs["raters"]` says how far they agree."""
    if rating is None and isinstance(source, Table) and "raters" in source.attrs:
        return source
    return averaged(*read_answers(source, rating, **reading))


def averaged(answers: pd.DataFrame, notes: list[str]) -> Table:
    """The same from a line for each answer, as `read_answers` gives them."""
    answers = answers.groupby(["word", "rater"], sort=False).rating.mean().reset_index()
    words, raters = pd.factorize(answers.word)[0], pd.factorize(answers.rater)[0]
    values = answers.rating.to_numpy() - _leniency(words, raters, answers.rating.to_numpy())[raters]
    counts = np.bincount(words)
    means = np.bincount(words, values) / counts
    columns = {"word": answers.word.unique(), "rating": means}
    freedom = len(values) - len(means) - raters.max()
    if freedom < 1 or len(means) < _FEWEST_WORDS or np.ptp(means) == 0:
        return result_table(columns, None, notes, raters=None)

    noise = np.sum((values - means[words]) ** 2) / freedom
    margin = t_value(freedom) * np.sqrt(noise / counts)
    columns |= {"low": means - margin, "high": means + margin, "raters": counts}
    # The share of the means' variance that is the raters' noise, with Feldt's (1965) interval.
    share = noise * np.mean(1 / counts) / means.var(ddof=1)
    shares = share * np.array([1, *fdtri(len(means) - 1, freedom, [0.975, 0.025])])
    ceiling, low, high = np.sqrt((1 - shares).clip(min=0)).tolist()
    between = max(ceiling**2 / (ceiling**2 + share / np.mean(1 / counts)), 0)
    agreement = {"count": int(raters.max()) + 1, "between": float(between)}
    agreement |= {"ceiling": ceiling, "low": low, "high": high}
    notes.append(
        f"{agreement['count']} raters. Any two agree at about r = {between:.2f}, so no axis can be "
        f"expected to agree with their mean above {ceiling:.2f} ({low:.2f} to {high:.2f})."
    )
    meanings = {"rating": "the raters' mean", "raters": "how many rated the word"}
    return result_table(
        columns, None, notes, raters=agreement, over=["the raters"], meanings=meanings
    )


def _leniency(words: np.ndarray, raters: np.ndarray, values: np.ndarray) -> np.ndarray:
    """How far above the others each rater rates. It matters where cells are empty."""
    if not raters.any():
        return np.zeros(1)
    lines, ones = np.arange(len(values)), np.ones(len(values))
    by_word, by_rater = (sparse.csr_array((ones, (lines, each))) for each in (words, raters))
    rest = values - (np.bincount(words, values) / np.bincount(words))[words]
    effects = lsqr(sparse.hstack([by_word, by_rater]), rest, atol=1e-12, btol=1e-12)[0]
    leniency = effects[by_word.shape[1] :]
    return leniency - leniency.mean()


def raters_note(raters: dict[str, Any]) -> str:
    return f"{raters['count']} raters. Any two agree at about r = {raters['between']:.2f}."
