"""An axis whose direction people's ratings have corrected."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import pearsonr

from helpers._base.errors import InputError, listed, warn
from helpers._vectors.search import unit
from helpers._vectors.vectors import Vectors
from helpers.axes.intervals import Spread
from helpers.axes.pairs import FoundPairs
from helpers.axes.rated.regression import Fit, Prior
from helpers.axes.scoring import Axis
from helpers.results import Table

_FEWEST_RATED = 10
_SIGNIFICANT = 0.05


def rated_words(model: Vectors, ratings: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """`word` and `rating` by the model's rows, and the words lost. Case twins get their mean."""
    found, rows, lost = model.look_up(list(ratings.word))
    values = ratings.groupby("word").rating.mean()[found].to_numpy()
    table = pd.DataFrame({"word": found, "rating": values}, index=rows)
    table = table[model.matrix[rows].any(axis=1)]
    return table.groupby(level=0, sort=False).agg({"word": "first", "rating": "mean"}), lost


class RatedAxis(Axis):
    """`ratings` holds the ratings that it was fitted to, and `answers` all that were read."""

    ratings: pd.Series
    vector: np.ndarray

    def __init__(
        self, model: Vectors, found: FoundPairs, method: str, answers: Table, **labels: Any
    ) -> None:
        super().__init__(model, found, method, **labels)
        rated, self.unrated = rated_words(model, answers)
        if len(rated) < _FEWEST_RATED or np.ptp(rated.rating) == 0:
            raise InputError(
                f"To correct an axis takes {_FEWEST_RATED} or more words whose ratings differ. "
                f"{model.name} has {len(rated)} of the rated words. helpers.ratings.sheet picks 40."
            )
        self.answers, self.rated_rows = answers, rated.index.to_numpy()
        vectors = model.unit(self.rated_rows)
        # The ends keep their names, whichever way round the raters' scale ran.
        lean = pearsonr(vectors @ self.vector, rated.rating, alternative="less")
        self.reversed = bool(lean.pvalue < _SIGNIFICANT)
        self.ratings = rated.set_index("word").rating * (-1 if self.reversed else 1)
        prior = Prior.of(self.vector, self.typical)
        self.fit = Fit.of(prior, vectors, self.ratings.to_numpy())
        self.vector = unit(self.fit.weights)
        if self.reversed:
            warn(self._turned())

    @property
    def words(self) -> list[str]:
        return [*super().words, *self.answers.word]

    def _from(self, model: Vectors, found: FoundPairs) -> Axis:
        with warnings.catch_warnings(action="ignore"):  # this axis gave them, and notes() has them
            return RatedAxis(model, found, self.method, self.answers, **self._labels)

    def _turned(self) -> str:
        return f"High ratings go with {self.ends[1]}, so their scale is turned round."

    @cached_property
    def spread(self) -> Spread:
        fit = self.fit
        return Spread.of_fit(fit.weights, fit.covariance, fit.without_each, self.typical)

    @cached_property
    def replicate_directions(self) -> np.ndarray | None:
        """The pairs' part is rebuilt. The rated words' noise is already part of the fit's."""
        rebuilt = self._rebuilt_from_pairs()
        if rebuilt is None:
            return None
        return unit(self.fit.weights + self.fit.along * (rebuilt - self.pair_direction))

    def share_fitted(self, rows: np.ndarray) -> float:
        return float(np.isin(rows, self.rated_rows).mean())

    def unseen_scores(self, rows: np.ndarray) -> np.ndarray:
        scores, places = self.scores(rows), pd.Index(self.rated_rows).get_indexer(rows)
        return np.where(places < 0, scores, self.fit.left_out[places])

    def describe_pairs(self) -> str:
        return f"{super().describe_pairs()} with {len(self.ratings):,} rated words"

    def notes(self) -> list[str]:
        lost = f"Rated, but not in the model: {listed(self.unrated, 4)}."
        return super().notes() + [lost] * bool(self.unrated) + [self._turned()] * self.reversed

    def _marks(self, model: Vectors, rows: np.ndarray) -> dict[str, np.ndarray]:
        rated = model.rows(model.known(list(self.ratings.index)))
        return super()._marks(model, rows) | {"rated": np.isin(rows, rated)}
