"""The relative difference 1 − B / W of some groups' vectors, and its interval.

B is the mean product of two units' vectors from different groups, and W that from one group. No
unit is paired with itself, so noise adds nothing to either, and both are U-statistics. Two groups
of equal spread get their cosine distance, corrected for attenuation.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from helpers._vectors.replicates import t_value
from helpers.groups.cells import Cells

FEWEST_IN_A_GROUP = 3  # units: W needs two, and its variance a third
_CANDIDATES = np.linspace(-1, 2, 3001)


class RelativeDifference(NamedTuple):
    change: float
    low: float
    high: float
    distance: float  # 1 − B


def relative_difference(cells: Cells, groups: np.ndarray) -> RelativeDifference:
    """`groups` has a number for each cell. The interval is Fieller's, cut to −1 and 2."""
    groups, units = pd.factorize(groups)[0], pd.factorize(cells.units)[0]
    count, rows = groups.max() + 1, np.arange(len(groups))
    shares = cells.weights / np.bincount(groups, cells.weights)[groups]
    averaging = np.eye(count)[groups] * shares[:, None]
    others = units[:, None] != units
    products = cells.values @ cells.values.T * others

    # Cells × groups, and groups × groups: the mean product with other units, and its total weight.
    cell_sums, cell_weights = products @ averaging, others @ averaging
    pair_weights = averaging.T @ cell_weights
    cell_means, means = cell_sums / cell_weights, averaging.T @ cell_sums / pair_weights
    # W and B as weighted sums of `means`.
    parts = np.array([np.eye(count) / count, (1 - np.eye(count)) / (count * (count - 1))])
    within, between = np.sum(parts * means, axis=(1, 2))

    # Hoeffding's decomposition: the errors of single units, and those of pairs of units. A cell's
    # residual is too small by what it adds to its group's mean, as in HC3.
    adding, inflated = sparse.csr_array((1.0 + 0 * rows, (units, rows))), shares / (1 - shares)
    of_cells = (cell_means - means[groups]) * cell_weights * inflated[:, None]
    of_units = [adding @ (2 * np.vecdot(of_cells, part[groups])) for part in parts / pair_weights]
    residuals = products - cell_means[:, groups] - cell_means[:, groups].T
    residuals += means[np.ix_(groups, groups)]
    residuals *= others * np.outer(inflated, inflated)
    of_pairs = [
        (adding @ (adding @ (residuals * part[np.ix_(groups, groups)])).T).ravel()
        for part in parts / pair_weights
    ]
    singles, pairs = np.inner(of_units, of_units), 2 * np.inner(of_pairs, of_pairs)

    def variance(combinations: np.ndarray, linear: np.ndarray | float = 1) -> np.ndarray:
        """The units' errors count the pairs' part twice (Efron and Stein 1981)."""
        first, second = (np.vecdot(combinations @ each, combinations) for each in (singles, pairs))
        return second + linear * np.maximum(first - 2 * second, 0)

    # Where W is lost in its own noise, dividing by it would give any number at all.
    floor = max(np.sqrt(variance(np.array([1.0, 0]))), 1e-12)
    change = np.clip((within - between) / max(within, floor), *_CANDIDATES[[0, -1]])
    tested = np.c_[1 - _CANDIDATES, -np.ones(len(_CANDIDATES))]
    # The first-order Hoeffding term vanishes under no change. So, as in a score test, a candidate
    # below the estimate has that term scaled by candidate / estimate.
    linear = np.clip(_CANDIDATES / max(change, 1e-12), 0, 1)
    margins = t_value(cells.size - count) * np.sqrt(variance(tested, linear))
    kept = np.r_[change, _CANDIDATES[np.abs(tested @ [within, between]) <= margins]]
    return RelativeDifference(float(change), kept.min(), kept.max(), 1 - between)
