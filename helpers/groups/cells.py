"""The rows of the regression: a mean for each unit and value of the covariates, and its weight.

Weights are inverse variances in a random-effects model. The mean of a unit's n uses has the
variance τ² + σ²/n, where τ² is the variance between units and σ² that within them.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

# Of σ²/τ². However much text a unit has, it then weighs at most 51 times as much as a single use.
LARGEST_VARIANCE_RATIO = 50


@dataclass(frozen=True)
class Means:
    """The mean values of sets of uses or texts that share their unit and covariates."""

    paragraphs: np.ndarray  # one of each set, in which to look these up
    counts: np.ndarray  # of uses or texts; a part of a text counts as that fraction
    values: np.ndarray  # sets × dimensions
    words: np.ndarray | None = None  # of texts: the effective number behind each mean

    @property
    def sizes(self) -> np.ndarray:
        """The n of σ²/n."""
        return self.counts if self.words is None else self.words

    def merged(self, keys: np.ndarray) -> "Means":
        """One mean for each key. Sets with the key -1 are left out."""
        rows = np.flatnonzero(keys >= 0)
        _, firsts, places = np.unique(keys[rows], return_index=True, return_inverse=True)
        if len(firsts) == len(keys):
            return self
        counts = np.bincount(places, self.counts[rows])
        shares = self.counts[rows] / counts[places]
        kind = np.promote_types(self.values.dtype, np.float32)
        averaging = sparse.csr_array(
            (shares.astype(kind), (places, rows)), (len(firsts), len(keys))
        )
        words = (
            None if self.words is None else 1 / np.bincount(places, shares**2 / self.words[rows])
        )
        return Means(self.paragraphs[rows[firsts]], counts, averaging @ self.values, words)


@dataclass(frozen=True)
class Cells:
    """Means with their units and weights."""

    paragraphs: np.ndarray
    counts: np.ndarray
    values: np.ndarray
    units: np.ndarray
    weights: np.ndarray

    def only(self, kept: np.ndarray) -> "Cells":
        return self if kept.all() else Cells(*(part[kept] for part in vars(self).values()))

    def along(self, direction: np.ndarray) -> np.ndarray:
        """Each cell's score. Summed in float64, so that it is the same on every CPU."""
        return np.einsum("ij,j->i", self.values, direction, dtype=float)

    def sd(self, direction: np.ndarray) -> float:
        """The weighted SD of the cells' scores."""
        return float(np.sqrt(np.cov(self.along(direction), aweights=self.weights)))

    @property
    def size(self) -> int:
        """The number of units."""
        return int(np.count_nonzero(np.bincount(self.units)))

    @property
    def count(self) -> int:
        """The number of uses or texts."""
        return round(self.counts.sum())


def variance_ratio(by_unit: Means) -> float:
    """σ²/τ², from all directions at once and without the groups' labels.

    A unit's squared distance from the mean is τ² + σ²/n on average: a line in 1/n.
    """
    inverse_sizes = 1 / by_unit.sizes
    if len(inverse_sizes) < 3 or np.ptp(inverse_sizes) < 1e-9:
        return 0.0
    departures = by_unit.values - by_unit.values.mean(axis=0, dtype=float)
    within, between = np.polyfit(inverse_sizes, np.vecdot(departures, departures), 1)
    return float(within / max(between, within / LARGEST_VARIANCE_RATIO)) if within > 1e-12 else 0.0


def precision_weights(
    means: Means, units: np.ndarray, groups: np.ndarray, ratio: float
) -> np.ndarray:
    """Each unit weighs 1 / (1 + `ratio` / n) in each of its groups, and its cells share that.

    No unit weighs more than the rest of its group together, so none decides alone.
    """
    keys = units * (groups.max(initial=0) + 1) + groups
    _, firsts, member = np.unique(keys, return_index=True, return_inverse=True)
    shares = means.counts / np.bincount(member, means.counts)[member]
    whole = 1 / (1 + ratio * np.bincount(member, shares**2 / means.sizes))
    rest = np.bincount(groups[firsts], whole)[groups[firsts]] - whole
    whole = np.where(rest > 1e-12, np.minimum(whole, rest), whole)
    own = 1 / (1 + ratio / means.sizes)
    return whole[member] * own / np.bincount(member, own)[member]
