"""Ratings as a linear function of words' vectors, with the pairs' direction as the prior.

It is a Gaussian process with a linear kernel, after Erk and Apidianaki (2024), solved in the
space of the vectors so that thousands of ratings cost little more than forty.
"""

from dataclasses import dataclass

import numpy as np

# Prior variances of a rating: along the pairs' direction, along all others, and noise. Only their
# ratios are fixed. Their common scale is estimated, as in conjugate Bayesian regression.
_ALONG, _ACROSS, _NOISE = 0.3, 0.5, 0.5
_LEVEL = 100.0  # the prior SD of the intercept: nearly flat


@dataclass(frozen=True)
class Prior:
    """A vector's features are `(vector - center) @ basis`. Their weights are standard normal."""

    center: np.ndarray
    basis: np.ndarray

    @classmethod
    def of(cls, direction: np.ndarray, typical: np.ndarray) -> "Prior":
        """`typical` holds vectors like those that are rated, of words or of texts."""
        center, scatter = typical.mean(axis=0), np.cov(typical.T)
        along = direction * np.sqrt(_ALONG / np.var(typical @ direction))
        # Half is a ridge prior, and half favours the principal directions, where meanings lie.
        across = np.eye(len(center)) / np.trace(scatter) + scatter / np.sum(scatter**2)
        return cls(center, np.column_stack([along, np.linalg.cholesky(across * _ACROSS / 2)]))

    def features(self, vectors: np.ndarray) -> np.ndarray:
        return (vectors - self.center) @ self.basis

    def most_informative(self, vectors: np.ndarray, n: int) -> list[int]:
        """A greedy I-optimal design: each word most lowers the mean variance of all predictions."""
        features = self.features(vectors)
        # With X the features, Σ the weights' posterior covariance and S that of X: XΣ and XΣS.
        # Each chosen word updates both by rank one (Sherman–Morrison).
        covariances = features.copy()
        weighted = features @ np.cov(features.T)
        chosen: list[int] = []
        for _ in range(n):
            variances = np.vecdot(covariances, features) + _NOISE
            gains = np.vecdot(weighted, covariances) / variances
            gains[chosen] = -1
            chosen.append(best := int(gains.round(12).argmax()))
            pull = features @ covariances[best] / variances[best]
            weighted -= np.outer(pull, weighted[best])
            covariances -= np.outer(pull, covariances[best])
        return chosen


@dataclass(frozen=True)
class Fit:
    weights: np.ndarray  # the fitted direction, at its own length
    along: float  # how much of it the pairs' direction gave
    covariance: np.ndarray  # of the weights' posterior
    left_out: np.ndarray  # each rated word's score, had its own rating been left out
    without_each: np.ndarray  # the weights of those fits

    @classmethod
    def of(cls, prior: Prior, vectors: np.ndarray, ratings: np.ndarray) -> "Fit":
        features = np.column_stack([prior.features(vectors), np.full(len(vectors), _LEVEL)])
        basis = np.column_stack([prior.basis, np.zeros(len(prior.basis))])
        values = (ratings - ratings.mean()) / ratings.std()
        inverse = np.linalg.inv(features.T @ features + _NOISE * np.eye(features.shape[1]))
        pulls = features @ inverse
        fitted = values @ pulls
        weights = basis @ fitted
        # Leave-one-out residuals, from the leverages.
        misses = (values - features @ fitted) / (1 - np.vecdot(pulls, features))
        without_each = weights - (pulls * misses[:, None]) @ basis.T
        # Leave-one-out predictions. All take the full fit's value at the centre as their intercept.
        scores = np.vecdot(vectors - prior.center, without_each) + prior.center @ weights
        along = fitted[0] * np.linalg.norm(basis[:, 0])
        noise = values @ (values - features @ fitted) / (len(values) - 1)
        covariance = noise * basis @ inverse @ basis.T
        return cls(
            weights, float(along), covariance, scores / np.linalg.norm(weights), without_each
        )
