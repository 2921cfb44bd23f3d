"""95% intervals of estimates on an axis. docs/methods/axes.md has the formulas and sources."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.special import stdtr

from helpers._vectors.replicates import t_value
from helpers._vectors.search import COSINE_RANGE, unit
from helpers._vectors.vectors import Vectors

# The explorer page reads these two.
PRIOR_FREEDOM = 8  # the degrees of freedom of the prior in the moderated variance
LEAST_RELIABILITY = 0.2  # from a few pairs, the estimate may be 0 or less

_AMONG, _TYPICAL_WORDS, _FEWEST_TYPICAL = 20_000, 2000, 200
_TINY = 1e-30


def typical_rows(model: Vectors) -> np.ndarray:
    """Some 2,000 of the common words, evenly spaced."""
    rows = model.common_rows[:_AMONG]
    return rows[:: max(1, len(rows) // _TYPICAL_WORDS)]


def typical_vectors(model: Vectors) -> np.ndarray:
    """Those words at length 1. A handful of words is not typical, so all directions stand in."""
    vectors = model.unit(typical_rows(model))
    vectors = vectors[np.isfinite(vectors[:, 0])]
    return vectors if len(vectors) >= _FEWEST_TYPICAL else np.eye(model.ndim)


def jackknife_errors(left_out: np.ndarray) -> np.ndarray:
    """From the estimates without each member: rows whose squares sum to the variance."""
    return (left_out - left_out.mean(axis=0)) * np.sqrt(1 - 1 / len(left_out))


def _squares(vectors: np.ndarray, rows: np.ndarray) -> np.ndarray:
    products = vectors @ rows.T
    return np.vecdot(products, products)


@dataclass(frozen=True)
class Spread:
    """The sampling error of a direction.

    The variance of a vector x's score is |`rows` @ x|² + `floor` |x|², which is one matrix
    product for a whole vocabulary.
    """

    rows: np.ndarray
    floor: float
    freedom: float
    reliability: float  # the share of the direction's squared length that is not error
    shrinkage: float = 1.0  # the slope of true scores on estimated ones, where it is known

    @classmethod
    def of_pairs(
        cls, offset: np.ndarray, left_out: list[np.ndarray], words: np.ndarray, typical: np.ndarray
    ) -> "Spread":
        """From the mean offset, and the same without each member of each independent list.

        Each word's jackknife variance is moderated (Smyth 2004) toward a prior that rises with
        its nearness to the axis' `words`, whose quirks touch their neighbours most.
        """
        direction = unit(offset)
        errors = np.vstack([jackknife_errors(each) for each in left_out]) / np.linalg.norm(offset)
        reliability = max(1 - np.sum(errors**2), LEAST_RELIABILITY)
        # An error along the axis changes its length, and no cosine.
        errors -= np.outer(errors @ direction, direction)
        level, slope = _prior(errors, words, typical)
        freedom = len(errors) - len(left_out) + PRIOR_FREEDOM
        prior = PRIOR_FREEDOM / freedom
        rows = np.vstack([errors * np.sqrt(1 - prior), words * np.sqrt(prior * slope)])
        # The errors lie in the span of the words, so fewer rows give the same variances.
        _, sizes, basis = np.linalg.svd(rows, full_matrices=False)
        rows = (sizes[:, None] * basis)[sizes >= 1e-6 * sizes[0]]
        return cls(rows, prior * level, freedom, reliability)

    @classmethod
    def of_fit(
        cls, weights: np.ndarray, covariance: np.ndarray, left_out: np.ndarray, typical: np.ndarray
    ) -> "Spread":
        """From a regression's weights, their posterior, and the weights without each rating.

        The SD of the typical words' scores is held fixed. More ratings would shrink every cosine
        alike, which says nothing about any word.
        """
        scatter, jackknife = np.cov(typical.T), jackknife_errors(left_out)
        fitted, unknown = weights @ scatter @ weights, np.sum(scatter * covariance)
        # The share of the scores' variance that is error. The posterior understates it where the
        # ratings hold no signal, so the jackknife's estimate is taken where it is larger.
        noise = max(unknown / (fitted + unknown), np.sum(jackknife @ scatter * jackknife) / fitted)
        errors = np.linalg.cholesky(covariance).T * np.sqrt(min(noise, 1) * fitted / unknown)
        errors -= np.outer(errors @ scatter @ weights / fitted, weights)
        reliability = max(1 - noise, LEAST_RELIABILITY)
        rows = errors / np.linalg.norm(weights)
        return cls(rows, 0.0, len(left_out) - 1, reliability, np.sqrt(reliability))

    def uncertainty(self, source: str, variance: np.ndarray) -> "Uncertainty":
        return Uncertainty({source: (variance, self.freedom)}, self.reliability, self.shrinkage)

    def variance(self, vectors: np.ndarray) -> np.ndarray:
        return _squares(vectors, self.rows) + self.floor * np.vecdot(vectors, vectors)


def _prior(errors: np.ndarray, words: np.ndarray, typical: np.ndarray) -> tuple[float, float]:
    """Intercept and slope, neither below 0, of the typical words' variances on their nearness."""
    nearness, variances = _squares(typical, words), _squares(typical, errors)
    if np.ptp(nearness) < 1e-9 or np.array_equal(typical, np.eye(typical.shape[1])):
        return variances.mean(), 0.0
    slope = np.cov(nearness, variances)[0, 1] / nearness.var(ddof=1)
    slope = np.clip(slope, 0, variances.mean() / nearness.mean())
    return max(variances.mean() - slope * nearness.mean(), 0), slope


@dataclass(frozen=True)
class Uncertainty:
    """Independent sources of error in some estimates, under the words that a caption uses.

    Variances add, and their degrees of freedom combine by Welch and Satterthwaite's rule.
    """

    sources: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # variance, freedom
    reliability: float = 1.0
    shrinkage: float = 1.0

    @classmethod
    def joined(cls, parts: list["Uncertainty"]) -> "Uncertainty":
        """The uncertainty of consecutive blocks of estimates, as one."""
        whole = replace(parts[0], sources={})
        for name in parts[0].sources:
            variances, freedoms = zip(*(part.sources[name] for part in parts), strict=True)
            freedom = np.concatenate(freedoms) if np.ndim(freedoms[0]) else freedoms[0]
            whole = whole.plus(name, np.concatenate(variances), freedom)
        return whole

    def plus(self, source: str, variance: Any, freedom: Any) -> "Uncertainty":
        """With one more independent error. Errors that share a name are one source."""
        if source in self.sources:
            variance, freedom = _summed([self.sources[source], (variance, freedom)])
        return replace(self, sources=self.sources | {source: (variance, freedom)})

    @property
    def over(self) -> list[str]:
        return list(self.sources)

    @property
    def error(self) -> Any:
        """The standard error; NaN where there is no source."""
        return np.sqrt(_summed(list(self.sources.values()))[0])

    @property
    def freedom(self) -> Any:
        return _summed(list(self.sources.values()))[1]

    def bounds(self, estimates: np.ndarray, cosines: bool = False) -> dict[str, np.ndarray]:
        """The columns `low` and `high`. Those of `cosines` stay within −1 and 1.

        Error in a direction attenuates every score, so an end that points away from zero gets
        Spearman's correction. The other end does not, since the reliability is an estimate too;
        it allows for `shrinkage` toward zero. Neither changes whether zero is covered.
        """
        margin, reach = self.error * t_value(self.freedom), self.reliability**-0.5
        low, high = estimates - margin, estimates + margin
        ends = {
            "low": np.minimum(low * self.shrinkage, low * reach),
            "high": np.maximum(high * self.shrinkage, high * reach),
        }
        return (
            {name: np.clip(end, *COSINE_RANGE) for name, end in ends.items()} if cosines else ends
        )

    def p(self, estimates: np.ndarray) -> np.ndarray:
        """Two-sided, and below 0.05 exactly where the interval excludes zero."""
        return 2 * stdtr(self.freedom, -np.abs(estimates) / np.maximum(self.error, _TINY))

    def notes(self) -> list[str]:
        return [] if self.over else ["No intervals, because one pair leaves nothing to resample."]


def _summed(parts: list[tuple[Any, Any]]) -> tuple[Any, Any]:
    """The sum of independent variances, with Welch and Satterthwaite's degrees of freedom."""
    if len(parts) < 2:
        return parts[0] if parts else (np.nan, np.nan)
    total = sum(variance for variance, _ in parts)
    shares = [((variance + _TINY) / (total + _TINY), freedom) for variance, freedom in parts]
    return total, 1 / np.maximum(sum(share**2 / freedom for share, freedom in shares), _TINY)
